"""Carries a character between the GM and its player, in files that may be late or repeated."""
