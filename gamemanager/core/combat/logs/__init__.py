"""Defines a fight's log, and writes it as text."""
