"""Keeps the notebook: its pages and folders, links, clues, and what players may read."""
