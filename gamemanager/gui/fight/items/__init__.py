"""Builds the parts of the encounter window that pass items on, in a fight and after it."""
