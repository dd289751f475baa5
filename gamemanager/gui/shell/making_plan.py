"""Defines the steps by which a rule system has a character made."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gamemanager.app.making.drafts import CharacterDraft
from gamemanager.core.combat.state import Badge
from gamemanager.core.records.record_types import Character
from gamemanager.gui.bound import Bound


class MakingStep(NamedTuple):
    title: str
    about: str  # what a newcomer needs to know in order to choose
    build: Callable[[Bound[CharacterDraft]], QWidget]
    roll: Callable[[CharacterDraft], CharacterDraft]
    summary: Callable[[Character], str]  # what has been decided; empty until something has
    # Sentences on where the draft departs from the rules. None of them stops it being finished.
    concerns: Callable[[CharacterDraft], Sequence[str]] = lambda draft: ()
    names: bool = False  # the character's name is typed here
    left_to_gm: str = ""  # if it is the GM's alone, what a player is told in its place
    house: bool = False  # its lists or figures are ours
    # Whether it is partly done, so that a roll would keep what is there and fill in the rest.
    has_gaps: Callable[[CharacterDraft], bool] = lambda draft: False

    def is_open(self, draft: CharacterDraft) -> bool:
        return not self.summary(draft.character) or self.has_gaps(draft)


class MakingPlan(NamedTuple):
    steps: tuple[MakingStep, ...]
    totals: Callable[[Character], Sequence[Badge]] = lambda who: ()  # in view at every step
