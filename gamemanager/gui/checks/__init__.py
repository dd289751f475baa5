"""This package holds the form that asks several characters for the same check."""
