"""Lets the GM write a page, or any record's notes, without knowing Markdown."""
