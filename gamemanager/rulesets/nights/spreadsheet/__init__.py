"""The spreadsheet columns of 1001 Nights."""
