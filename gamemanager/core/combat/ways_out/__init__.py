"""Takes combatants out of a fight, or out of its first round, without harming them."""
