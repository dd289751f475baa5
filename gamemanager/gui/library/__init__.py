"""This package holds the main window and its parts."""
