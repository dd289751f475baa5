"""This package holds the rehearsal window."""
