"""Lays out character sheets and run sheets."""
