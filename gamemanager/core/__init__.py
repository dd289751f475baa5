"""What every rule system shares: dice, records, prompts and the shape of a fight."""
