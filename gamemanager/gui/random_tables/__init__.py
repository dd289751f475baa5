"""Shows, edits and rolls the GM’s random tables."""
