"""Names combatants, for the GM and for the players."""
