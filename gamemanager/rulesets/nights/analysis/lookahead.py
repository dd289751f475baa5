"""Tries the start of an action on a copy of the fight, so that its odds can be given."""

from collections.abc import Callable
from typing import NamedTuple

from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.logs.log import LogPart
from gamemanager.core.combat.rolls.prompts import (
    Answer,
    ChoicePrompt,
    Picks,
    Prompt,
    RollPrompt,
    SuccessCount,
)
from gamemanager.core.combat.state import Scene
from gamemanager.core.errors import Problem
from gamemanager.rulesets.nights.combat.resolution import ReactionPrompt
from gamemanager.rulesets.nights.combat.strikes import Strike
from gamemanager.rulesets.nights.combat_rules import COMBAT
from gamemanager.rulesets.nights.model.state import NightsFight, NightsScene


class _NoSuccessTable(GameTable):
    """A table at which everybody takes each chance to react, and no die succeeds."""

    watched = False

    def __init__(self) -> None:
        super().__init__(overruled=True)
        self.attacks: list[Strike] = []

    def ask(self, prompt: Prompt) -> Answer:
        if isinstance(prompt, RollPrompt):
            return SuccessCount(0)
        if isinstance(prompt, ReactionPrompt) and prompt.blow and not prompt.blow.defending:
            self.attacks.append(prompt.blow)
        return Picks((prompt.options[0].key,) if isinstance(prompt, ChoicePrompt) else ())

    def say(self, template: str, *parts: LogPart, tone: str = "", by: int | None = None) -> None:
        pass


class Lookahead(NamedTuple):
    state: NightsFight  # if nothing comes of the attacks
    attacks: list[Strike]  # by those who get in first, in order


def after(state: NightsFight, steps: Callable[[NightsScene], object]) -> Lookahead:
    """Run those steps of the engine on a copy of the fight, and report what comes of them."""
    table = _NoSuccessTable()
    scene: NightsScene = Scene(COMBAT, state, table)
    try:
        steps(scene)
    except Problem:
        return Lookahead(state, [])
    return Lookahead(scene.state, table.attacks)
