"""Offers everybody's special actions between rounds, for a rule system that has no turns."""

from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.special import offering
from gamemanager.core.combat.special.offering import NeutralSpecial
from gamemanager.core.combat.state import Command
from gamemanager.core.records.special_actions import MOST_OFFERED
from gamemanager.core.text import shortened
from gamemanager.gui.actions.move_page import MoveDraft, MovePage, OfferedTurn
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.shell.context import Context, Move
from gamemanager.gui.special.moves import name_with_uses, special_moves
from gamemanager.gui.widgets.basics import Callback, set_shown
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import column, section, wrap
from gamemanager.gui.widgets.widget_pools import ButtonPool, ButtonSpec


class _Offered(NamedTuple):
    place: int  # in its owner's list
    command: NeutralSpecial


class _SpecialPanel(Panel):
    def __init__(
        self, parent: QWidget, context: Context, fight: LiveFight, do: RunCommand, chosen: _Offered
    ) -> None:
        self._fight, self._do, self._page = fight, do, MovePage(fight)
        actor = chosen.command.actor
        move = special_moves(fight, actor, None)[chosen.place]
        name, draft = fight.state.fighters[actor].name, MoveDraft(move.kind, move.command)
        self._page.offer(OfferedTurn(name, [move], self._make, {}, context.shows_odds, draft=draft))
        super().__init__(parent, "A special action", column((self._page, 1)), {}, (720, 640))
        fight.listeners.append(self.reject)  # what it shows is out of date
        self.finished.connect(self._stop_listening)
        self.setFocus()

    def _stop_listening(self) -> None:
        if self.reject in self._fight.listeners:
            self._fight.listeners.remove(self.reject)

    def _make(self, move: Move, command: Command, by_hand: bool, overruled: bool) -> None:
        self._do(command, by_hand, overruled)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._page.handle_key(event):
            super().keyPressEvent(event)


class SpecialButtons(QWidget):
    """Shows a button for each action. Of a crowd, it offers the first who can still use it."""

    def __init__(self, context: Context, fight: LiveFight, do: RunCommand) -> None:
        super().__init__()
        self._context, self._fight, self._do = context, fight, do
        self._buttons = ButtonPool()
        wrap(self, section("Special actions (house)", self._buttons))

    def refresh(self) -> dict[str, Callback]:
        """Brings the buttons up to date, and returns what each of their keys does."""
        fight, state, offered = self._fight, self._fight.state, dict[object, _Offered]()
        for owner in state.present:
            if not (owner.record.special_actions and fight.combat.is_standing(state, owner)):
                continue
            commands = offering.prepared(
                fight.ruleset.engine.specials, fight.combat, state, owner.id
            )
            for place, command in enumerate(commands[:MOST_OFFERED]):
                key = owner.side, owner.record.id, command.action.id
                first = offered.setdefault(key, _Offered(place, command)).command
                if not offering.is_usable(first, state) and offering.is_usable(command, state):
                    offered[key] = _Offered(place, command)
        choices: list[tuple[ButtonSpec, Callback]] = []
        for number, each in enumerate(offered.values(), 1):
            actor, digit = each.command.actor, str(number) if number <= MOST_OFFERED else ""
            action = name_with_uses(state, actor, each.command.action)
            spec = ButtonSpec(f"{shortened(state.fighters[actor].name, 24)}: {action}", key=digit)
            choices.append((spec, partial(self._open, each)))
        self._buttons.offer(choices)
        set_shown(self, choices)
        return {
            spec.key: partial(self._press, each)
            for (spec, _), each in zip(choices, offered.values(), strict=True)
            if spec.key
        }

    def _press(self, chosen: _Offered) -> None:
        """Uses an action at once, unless it has a target to choose or cannot be used."""
        move = special_moves(self._fight, chosen.command.actor, None)[chosen.place]
        if move.at_once and not self._fight.objection(move.command):
            self._do(move.command, False, False)
        else:
            self._open(chosen)

    def _open(self, chosen: _Offered) -> None:
        _SpecialPanel(self.window(), self._context, self._fight, self._do, chosen)
