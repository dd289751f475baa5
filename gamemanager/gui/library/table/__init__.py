"""Shows a list of records as a table whose cells can be edited."""
