"""Builds the window in which a character is made step by step."""
