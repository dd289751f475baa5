"""Takes pictures into a campaign, shows them large, and crops portraits."""
