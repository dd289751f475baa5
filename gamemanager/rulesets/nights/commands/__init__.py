"""What a combatant or the GM can do in a fight under 1001 Nights."""
