"""Moves the main window between sections and records, and remembers the way back."""
