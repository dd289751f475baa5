"""Shows, sorts and edits records as the rows of a table."""
