"""Importing and exporting, from the main window."""
