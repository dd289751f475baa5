"""Odds and rehearsal tactics under 1001 Nights."""
