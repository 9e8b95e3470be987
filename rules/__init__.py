"""The games themselves. Standard library only: no clock, no I/O."""
