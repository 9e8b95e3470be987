"""Kills the server during writes, and checks that nothing which it acknowledged is lost."""
