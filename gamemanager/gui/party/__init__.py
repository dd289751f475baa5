"""Shows the party at a glance."""
