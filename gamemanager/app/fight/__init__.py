"""Runs a fight, stores its steps, and writes its results to the sheets."""
