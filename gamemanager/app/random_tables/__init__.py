"""Rolls the GM’s random tables."""
