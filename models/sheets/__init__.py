"""Games from a family's spreadsheet: its cells, what its columns hold, and the games in them."""
