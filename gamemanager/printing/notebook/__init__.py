"""This package lays out notebook pages, handouts, the journal and booklets on paper."""
