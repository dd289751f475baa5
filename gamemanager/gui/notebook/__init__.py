"""Shows the notebook."""
