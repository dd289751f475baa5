"""Holds the tactics of rehearsals that are the same under every rule system."""
