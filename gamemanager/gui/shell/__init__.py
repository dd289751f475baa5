"""This package holds what every window has: its frame, shortcuts, dialogs and manual."""
