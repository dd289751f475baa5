"""Choosing a move and answering its questions, in a fight or from a sheet."""
