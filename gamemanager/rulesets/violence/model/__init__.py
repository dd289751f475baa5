"""Defines the rules, sheets, gear and fight state of Violence."""
