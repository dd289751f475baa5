"""The encounter window."""
