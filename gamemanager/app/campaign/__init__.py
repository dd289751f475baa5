"""Opening a campaign, writing to it, and backing it up."""
