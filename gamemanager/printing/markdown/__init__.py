"""This package turns a Markdown tree into lines and boxes, for the screen and for paper."""
