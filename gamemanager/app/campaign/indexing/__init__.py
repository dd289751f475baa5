"""Keeps records findable: their index, their search columns and their links."""
