"""Special actions, which the GM gives to monsters and NPCs. All of this is house."""
