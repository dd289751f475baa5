"""Choosing and making a move."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from gamemanager.app.play import Play
from gamemanager.core.crowds import Together
from gamemanager.core.errors import Refusal
from gamemanager.core.fight import Command
from gamemanager.core.value import document
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight import modifiers
from gamemanager.gui.fight.outlook import Outlook
from gamemanager.gui.fight.stage import Stage, main_button
from gamemanager.gui.system import Move
from gamemanager.gui.widgets.basics import Button, finish_typing, paragraph, set_shown, tipped
from gamemanager.gui.widgets.layout import Holder, Part, Rebuilt, card, column, flow

OWN_DICE = "Enter my own dice"


class ActionStage(Stage):
    def __init__(
        self,
        fight: Play,
        title: str,
        moves: list[Move],
        usual: str,
        make: Callable[[Move, Command, bool, bool], None],  # with by_hand and overruled
        aimed: Callable[[int | None], None] = lambda target: None,
        *notices: Part,
        show_odds: bool = True,
        keys: Mapping[str, str] = {},
        group: int = 0,  # how many of the actor's group could attack together
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._show_odds = show_odds
        self._fight, self._make, self._aimed = fight, make, aimed
        self._tabs = {
            m.name: Button(m.name, partial(self.choose, m), key=keys.get(m.name, "")) for m in moves
        }
        self.keys = {keys[m.name]: partial(self.choose, m) for m in moves if keys.get(m.name)}
        self.keys |= {digit: partial(self._press, digit) for digit in "123456789"}
        for tab in self._tabs.values():
            tab.setCheckable(True)
        self._form, self._move = Holder(), moves[0]
        self._outlook = Outlook()
        self._reason = paragraph(tone="bad")
        self._overrule = Button("Overrule", partial(self._go, overruled=True))
        self._barred = card((self._reason, 1), self._overrule, tone="bad", pad=(12, 8, 8, 8))
        self._by_hand = Button(
            OWN_DICE, partial(self._go, by_hand=True), key=keys.get(OWN_DICE, "D")
        )
        self.keys[self._by_hand.key] = self._by_hand.click
        self._group = group
        self._together = Button(
            f"All {group} attack", partial(self._go, together=True), key="Shift+Enter"
        )
        self.keys["Shift+Return"] = self.keys["Shift+Enter"] = self._together.click
        self.main = main_button("", self._go)
        tipped(self._overrule, "Do it anyway. The log will say so.")
        tabs = (
            flow(*self._tabs.values(), gap=4 if len(moves) > 7 else 8) if len(moves) > 1 else None
        )
        body = [*notices, tabs, self._form]
        self.lay_out(
            title, body, [self._together], [self._by_hand], column(self._outlook, self._barred)
        )
        likely = sorted(moves, key=lambda move: move.name != usual)
        self.choose(next((m for m in likely if not fight.objection(m.command)), likely[0]))

    def choose(self, move: Move) -> None:
        keeps_aim = self._form.content and self._move.hostile
        target = getattr(self._command.value, "target", None) if keeps_aim else None
        self._move = move
        self._command: Bound[Any] = Bound.draft(move.command)
        for name, tab in self._tabs.items():
            tab.setChecked(name == move.name)
        assert self.main
        self.main.rename(move.verb)
        if target is not None and move.hostile:
            self.aim_at(target)
        chips = Rebuilt(self._command, self._chips, self._chip_shape)
        self._form.hold(column(move.form(self._command), chips, gap=16))
        self._command.watch(self._review)

    def aim_at(self, who: int) -> None:
        command = self._command.value
        if hasattr(command, "target") and who != command.actor:
            self._command.set(command.aimed_at(who))

    def point_at(self, who: int) -> None:
        """A friend who is selected, to be corrected say, does not become an attack's target."""
        if not (self._move.hostile and self._is_friend(who)):
            self.aim_at(who)

    def _is_friend(self, who: int | None) -> bool:
        state, actor = self._fight.state, getattr(self._command.value, "actor", None)
        if who is None or actor in (None, who) or len({each.side for each in state.present}) < 2:
            return False
        return bool(state.fighters[who].side == state.fighters[actor].side)

    def _press(self, key: str) -> None:
        shown = (b for b in self._form.findChildren(Button) if b.key == key and b.isVisible())
        if button := next(shown, None):
            button.click()

    def _chip_shape(self, command: Any) -> object:
        offers = list(command.offers(self._fight.state))
        return offers, command.adjust.added if offers else ()

    def _chips(self, command: Bound[Any]) -> QWidget | None:
        offers = list(command.value.offers(self._fight.state))
        return modifiers.chips(command["adjust"], offers, self._fight) if offers else None

    def _review(self, command: Command) -> None:
        objection, state = self._fight.objection(command), self._fight.state
        possible = self._show_odds and (not objection or isinstance(objection, Refusal))
        self._outlook.tell(
            *command.outlook(state),
            self._fight.ruleset.engine.odds(command, state) if possible else None,
        )
        friendly = self._move.hostile and self._is_friend(getattr(command, "target", None))
        self._reason.setText(str(objection or "The target is on the same side." * friendly))
        set_shown(self._barred, objection is not None or friendly)
        set_shown(self._overrule, isinstance(objection, Refusal))
        for button in (self.main, self._by_hand):
            assert button
            button.setEnabled(objection is None)
        set_shown(self._by_hand, self._move.rolls)
        together = self._group > 1 and self._move.hostile and hasattr(command, "target")
        set_shown(self._together, together)
        self._together.setEnabled(together and objection is None)
        self._aimed(getattr(command, "target", None))

    def _go(self, by_hand: bool = False, overruled: bool = False, together: bool = False) -> None:
        if finish_typing():
            command = self._command.value
            self._make(
                self._move, Together(document(command)) if together else command, by_hand, overruled
            )
