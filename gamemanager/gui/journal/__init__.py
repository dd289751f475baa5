"""This package holds the journal's page, and the box for free dice and notes."""
