"""Holds the spreadsheet columns of Violence."""
