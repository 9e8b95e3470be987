"""What only a computer needs: commands, the web server, addresses and background work."""

__version__ = "2.0.0"
