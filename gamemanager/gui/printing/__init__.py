"""Holds the print window, and the previews of cards."""
