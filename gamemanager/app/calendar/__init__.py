"""Keeps the calendar’s events and the clocks of segments."""
