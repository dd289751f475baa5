"""This package lays out the fronts and backs of cards."""
