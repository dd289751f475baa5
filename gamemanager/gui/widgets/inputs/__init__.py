"""This package holds the widgets that edit a `Bound` value, such as text boxes and choices."""
