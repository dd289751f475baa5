"""Chooses what to print, and puts it in the words of a card or a page."""
