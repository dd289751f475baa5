"""Keeps the characters of a player, and makes their rolls."""
