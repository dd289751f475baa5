"""Holds the procedures that the commands of Violence share: rolls, harm and turns."""
