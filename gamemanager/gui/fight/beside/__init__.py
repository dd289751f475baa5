"""Shows the notes, the stat block and the log beside a fight."""
