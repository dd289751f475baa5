"""Defines the columns of spreadsheets, of tables of records and of the party."""
