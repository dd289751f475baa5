"""This package says what printed pages, handouts, evenings and booklets hold."""
