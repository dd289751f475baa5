"""The procedures that the commands of 1001 Nights share: rolls, harm and turns."""
