"""The print window, and previews of cards."""
