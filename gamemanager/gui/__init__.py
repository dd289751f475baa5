"""This package holds the program's windows and widgets."""
