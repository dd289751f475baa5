"""Shows notes as the GM reads them, with links, clues, dice and embeds that work."""
