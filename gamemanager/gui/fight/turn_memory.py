"""Remembers what the action area showed in each turn, which the fight itself does not record."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.commands import Join, Next, Remark
from gamemanager.core.combat.conditions import Impose, Lift
from gamemanager.core.combat.group_commands import Hide, Several, Together
from gamemanager.core.combat.state import Command, FightState
from gamemanager.gui.actions.move_page import MoveDraft

ASIDES = (Remark, Hide, Join, Impose, Lift, Several)  # these take away nothing that a draft names
STEPS_KEPT = 50


@dataclass
class PanelState:
    """Holds the state of the action area as it was after one step of the fight."""

    state: FightState
    drafts: dict[int, MoveDraft | None] = field(default_factory=dict)  # by whose they are
    outsider: int | None = None  # who is being let act out of turn
    mover: int | None = None  # who made this step as a move in their turn
    acted: int | None = None  # the same, or an earlier step of this turn


class _Begun(NamedTuple):
    step: int
    command: Command
    mover: int | None


class TurnMemory:
    def __init__(self, fight: LiveFight) -> None:
        self._fight = fight
        self._begun: _Begun | None = None
        self.now = PanelState(fight.state)
        self._moments = {fight.row.cursor: self.now}

    def begin(self, command: Command, mover: int | None) -> None:
        self._begun = _Begun(self._fight.row.cursor + 1, command, mover)

    def abandon(self) -> None:
        self._begun = None

    def catch_up(self, acting: int | None) -> None:
        """Brings `now` up to date with the fight, after a step, an undo or a redo."""
        step, state, begun = self._fight.row.cursor, self._fight.state, self._begun
        if self._fight.action:
            return
        self._begun, known = None, self._moments.get(step)
        if begun and begun.step == step:
            self.now = self._after(begun, acting)
            self._moments = {n: m for n, m in self._moments.items() if 0 < step - n < STEPS_KEPT}
        elif known and known.state == state:
            self.now = known
        else:
            self.now = PanelState(state)
        self._moments[step] = self.now

    def _after(self, begun: _Begun, acting: int | None) -> PanelState:
        was, now = self.now, PanelState(self._fight.state, mover=begun.mover, acted=begun.mover)
        if was.acted == acting and not isinstance(begun.command, Next | Together):
            now.acted = acting
        if isinstance(begun.command, ASIDES):
            now.drafts, now.outsider = dict(was.drafts), was.outsider
        else:
            was.outsider = None  # undoing their move goes back to the turn
        return now
