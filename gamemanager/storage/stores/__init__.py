"""Reads and writes each table of a campaign file."""
