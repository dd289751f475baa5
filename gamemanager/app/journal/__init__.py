"""Keeps the journal of each evening of play."""
