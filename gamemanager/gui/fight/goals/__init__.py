"""Shows a running fight’s goals, and offers its tasks and ways out."""
