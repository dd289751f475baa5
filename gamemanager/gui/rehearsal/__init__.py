"""The rehearsal window."""
