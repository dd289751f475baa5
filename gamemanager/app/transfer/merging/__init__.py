"""Merges two people’s edits to one character."""
