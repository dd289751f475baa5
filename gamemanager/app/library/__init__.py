"""Finding and changing records, preparing encounters, and passing time."""
