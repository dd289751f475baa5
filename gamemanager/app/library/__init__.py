"""This package finds and changes records, prepares encounters, and passes time."""
