"""Counts time in the game's world, and names its dates."""
