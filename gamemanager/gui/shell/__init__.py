"""What every window has: its frame, shortcuts, dialogs and manual."""
