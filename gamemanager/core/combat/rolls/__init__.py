"""Describes a roll before it is made: its modifiers, its odds and its prompt."""
