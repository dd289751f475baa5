"""This package holds the main window's panels for importing and exporting."""
