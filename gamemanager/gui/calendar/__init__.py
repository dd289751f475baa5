"""Shows the calendar, its events and the clocks of segments."""
