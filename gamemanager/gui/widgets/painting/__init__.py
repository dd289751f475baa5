"""Draws text, icons and dice for widgets that paint themselves."""
