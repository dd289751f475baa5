"""This package holds the small widgets that every screen is made of."""
