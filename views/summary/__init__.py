"""The summary of a game, on the phone and in print."""
