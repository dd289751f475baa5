"""Reads and writes files, one module to a format. Nothing here knows of a campaign."""
