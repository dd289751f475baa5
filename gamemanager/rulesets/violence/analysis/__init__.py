"""Holds the odds and the rehearsal tactics under Violence."""
