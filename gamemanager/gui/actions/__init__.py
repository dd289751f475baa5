"""These pages choose a move and answer its questions, in a fight or from a sheet."""
