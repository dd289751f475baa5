"""This package holds the encounter window and its panels."""
