"""The widgets that edit a `Bound` value: text boxes, choices, steppers and tables."""
