"""Holds what the fights of every rule system have in common."""
