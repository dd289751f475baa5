"""The editor of special actions, and their moves in a fight."""
