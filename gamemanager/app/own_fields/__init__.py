"""Manages the text fields and counters that a GM adds to sheets."""
