"""Odds and rehearsal tactics under Violence."""
