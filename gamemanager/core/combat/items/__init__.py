"""Moves items between combatants and the ground, and from a finished fight to the sheets."""
