"""Takes the notebook in and out: as a folder of Markdown, as an adventure, and for players."""
