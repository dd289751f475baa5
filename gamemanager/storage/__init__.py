"""The campaign file. No peewee object leaves this package."""
