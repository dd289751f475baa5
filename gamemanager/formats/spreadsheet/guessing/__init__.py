"""Guesses what the rows and columns of somebody else’s spreadsheet mean."""
