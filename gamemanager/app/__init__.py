"""What a GM can do, without any window."""
