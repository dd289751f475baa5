"""The rules, sheets, gear and fight state of 1001 Nights."""
