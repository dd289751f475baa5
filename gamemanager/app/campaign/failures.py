"""Passes on the problems with a campaign file that the interface and the commands tell apart."""

from gamemanager.storage.failures import Damaged, Foreign, Missing, NotSaved

__all__ = ["Damaged", "Foreign", "Missing", "NotSaved"]
