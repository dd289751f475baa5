"""Defines what a combatant or the GM can do in a fight under Violence."""
