"""This package holds the print window and the previews of cards."""
