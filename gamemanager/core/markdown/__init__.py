"""Reads the Markdown of pages and notes. Only `parser` and `syntax` import the library."""
