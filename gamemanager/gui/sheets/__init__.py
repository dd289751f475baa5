"""The pages on which records are edited."""
