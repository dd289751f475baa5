"""This package reads and writes the campaign file. No peewee object leaves it."""
