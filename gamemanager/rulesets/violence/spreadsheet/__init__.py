"""The spreadsheet columns of Violence."""
