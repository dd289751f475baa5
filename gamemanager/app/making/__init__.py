"""Makes a character step by step: the unfinished draft, and saving the result."""
