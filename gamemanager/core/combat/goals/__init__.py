"""Judges, describes and changes the goals of a fight. All of them are house rules."""
