"""Shows lists of things, as rows or as cards."""
