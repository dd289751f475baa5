"""Shows the panels that bring in, correct and put conditions on combatants."""
