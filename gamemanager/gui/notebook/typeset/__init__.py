"""Typesets Markdown that has been parsed. It knows nothing of a campaign."""
