"""Looking ahead through the start of an action, for the odds."""

from collections.abc import Callable
from typing import NamedTuple

from gamemanager.core.errors import Problem
from gamemanager.core.fight import Scene
from gamemanager.core.log import Part
from gamemanager.core.prompts import Answer, Choice, Picks, Prompt, RollPrompt, Tally
from gamemanager.core.table import Table
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.exchange import Opening
from gamemanager.rulesets.nights.state import Nights, Stage
from gamemanager.rulesets.nights.strikes import Strike


class _Luckless(Table):
    """Everybody takes each opening, and no die succeeds."""

    watched = False

    def __init__(self) -> None:
        super().__init__(overruled=True)
        self.attacks: list[Strike] = []

    def ask(self, prompt: Prompt) -> Answer:
        if isinstance(prompt, RollPrompt):
            return Tally(0)
        if isinstance(prompt, Opening) and prompt.blow and not prompt.blow.defending:
            self.attacks.append(prompt.blow)
        return Picks((prompt.options[0].key,) if isinstance(prompt, Choice) else ())

    def say(self, template: str, *parts: Part, tone: str = "", by: int | None = None) -> None:
        pass


class Foreseen(NamedTuple):
    state: Nights  # if nothing comes of the attacks
    attacks: list[Strike]  # by those who get in first, in order


def after(state: Nights, steps: Callable[[Stage], object]) -> Foreseen:
    """The engine's own steps, tried on a copy."""
    assert NIGHTS.combat
    table = _Luckless()
    scene: Stage = Scene(NIGHTS.combat, state, table)
    try:
        steps(scene)
    except Problem:
        return Foreseen(state, [])
    return Foreseen(scene.state, table.attacks)
