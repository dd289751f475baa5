"""This package holds the window in which a player keeps and plays a character."""
