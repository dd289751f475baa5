"""Shows a player's last roll at the foot of the window, where its modifiers can still change."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gamemanager.app.player import own_log
from gamemanager.app.player.own_roll import OwnRoll
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments
from gamemanager.core.combat.rolls.prompts import DECLINE, Option, Picks
from gamemanager.core.text import shortened
from gamemanager.gui import theme
from gamemanager.gui.actions.modifier_chips import ModifierChips
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import Button, Callback, restyle, set_shown, tipped
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, column, row, stack
from gamemanager.gui.widgets.painting.log_lines import LogLinesView

MOST_LINES = 7
SAME_DICE = "Changes this roll. The dice that you have rolled stay as they are."
NOTHING_YET = LogLine("Click a skill or a weapon to roll it.", tone="muted")


class _Step(NamedTuple):
    """Describes one of the commonest modifiers, which has a button of its own."""

    text: str
    value: int
    unit: str


class ResultStrip(QFrame):
    def __init__(self, play: OwnRoll, undo: Callback) -> None:
        super().__init__()
        self._play, self._said = play, ""
        restyle(self, look="strip").setAccessibleName("Result of the roll")
        self.headline, self.details = LogLinesView(), LogLinesView()
        self.headline.setFont(theme.styled(self.font(), 1.25))
        self.details.setFont(theme.styled(self.font(), 0.95))
        self._chips, self._unfolded = ModifierChips(play), Bound.draft(False)
        self._more = toggle(self._unfolded, "Modifiers ▴", "", "Modifiers ▾")
        self._undo = Button("Undo", undo)
        self._adjust = Bound(lambda: play.adjust or AS_OFFERED, lambda new, _: self._change(new))
        self._offered: Bound[list[Option]] = Bound.draft([])
        self._steps: Bound[list[_Step]] = Bound.draft([])
        self._unfolded.on_refresh(self.refresh)
        buttons = (Rebuilt(self._steps, self._step_buttons), self._more)
        # The buttons come last, so that they stay under the pointer as the words above them grow.
        stack(
            self,
            self._chips,
            row((self.headline, 1), Rebuilt(self._offered, self._offer_buttons)),
            row(
                (self.details, 1),
                column(STRETCH, row(*buttons, self._undo, gap=4), gap=0),
            ),
            gap=4,
            pad=(16, 8, 12, 8),
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.refresh()

    def _change(self, adjust: Adjustments) -> None:
        self._play.change_modifiers(adjust)

    def refresh(self) -> None:
        play, undoable = self._play, self._play.campaign.undoable()
        if play.lines and play.is_latest:
            self._show(own_log.summary(play.title, play.lines))
        else:
            latest = own_log.entries(play.campaign, 1)
            self._show(latest[0].lines if latest else [NOTHING_YET])
        can_change = play.adjust is not None
        options = play.offer.options if play.offer and play.is_latest else ()
        self._offered.set([each for each in options if each.key != DECLINE])
        self._steps.set(self._usual_steps() if can_change else [])
        if can_change and self._unfolded.value:
            self._chips.offer(self._adjust, play.offers)
        else:
            self._chips.stop_asking()
        set_shown(self._chips, can_change and self._unfolded.value)
        set_shown(self._more, can_change)
        self._undo.setEnabled(bool(undoable))
        tipped(self._undo, f"Takes back: {shortened(undoable)}" if undoable else "")

    def _show(self, lines: Sequence[LogLine]) -> None:
        first, *rest = lines
        if len(rest) > MOST_LINES:
            rest = [LogLine("The log has the rest.", tone="muted"), *rest[1 - MOST_LINES :]]
        self.headline.show_lines([first])
        self.details.show_lines(rest)
        said = f"{self.headline.accessibleName()}\n{self.details.accessibleName()}"
        if said != self._said:
            self._said = said
            announce(self, said)

    def _offer_buttons(self, options: Bound[list[Option]]) -> QWidget | None:
        def take_up(key: str) -> None:
            self._play.reopen_offer()
            self._play.answer(Picks((key,)))

        buttons = [Button(o.label, partial(take_up, o.key), "primary") for o in options.value]
        return row(*buttons, gap=4) if buttons else None

    def _usual_steps(self) -> list[_Step]:
        offer, one = self._play.offers[0], self._play.own.step
        if not offer.open or self._play.is_taking_harm:
            return []
        named = [_Step(f"+ {unit}", 0, unit) for unit in offer.units]
        return named or [_Step(f"+{one}", 1, ""), _Step(f"−{one}", -1, "")]

    def _step_buttons(self, steps: Bound[list[_Step]]) -> QWidget | None:
        def add(step: _Step) -> None:
            roll = self._play.offers[0].roll
            self._change(self._adjust.value.add(roll, "Situation", step.value, step.unit))

        buttons = [tipped(Button(s.text, partial(add, s)), SAME_DICE) for s in steps.value]
        return row(*buttons, gap=4) if buttons else None
