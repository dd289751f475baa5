"""What a campaign keeps: its records, and the edits that can be made to them."""
