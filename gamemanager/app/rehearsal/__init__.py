"""Plays an encounter many times with no GM, to see how it tends to go."""
