"""The rules pages, and printouts for the table."""
