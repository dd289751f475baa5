"""Holds the command line, and the wiring that builds the whole program."""
