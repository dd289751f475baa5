"""Edits goals, on an encounter’s page and in a running fight."""
