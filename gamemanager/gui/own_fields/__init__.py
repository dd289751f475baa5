"""Shows the fields that a GM adds to sheets, and the page on which they are managed."""
