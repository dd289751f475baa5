"""Writes and reads the fillable PDF of a character sheet."""
