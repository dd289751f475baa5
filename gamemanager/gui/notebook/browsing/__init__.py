"""Lists the notebook's folders, pages and clues."""
