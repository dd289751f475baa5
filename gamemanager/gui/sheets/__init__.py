"""This package holds the pages on which records are edited."""
