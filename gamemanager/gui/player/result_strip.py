"""Shows a player's last roll at the foot of the window, where its modifiers can still change."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame

from gamemanager.app.player import own_log
from gamemanager.app.player.own_roll import OwnRoll
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments
from gamemanager.core.combat.rolls.prompts import DECLINE, Picks
from gamemanager.core.text import shortened
from gamemanager.gui import theme
from gamemanager.gui.actions.modifier_chips import ModifierChips
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import Button, Callback, restyle, set_shown, tipped
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.layout import column, row, stack
from gamemanager.gui.widgets.painting.log_lines import LogLinesView
from gamemanager.gui.widgets.widget_pools import ButtonPool, ButtonSpec

MOST_LINES = 7
SAME_DICE = "Changes this roll. The dice that you have rolled stay as they are."
NOTHING_YET = LogLine("Click a skill or a weapon to roll it.", tone="muted")


class ResultStrip(QFrame):
    def __init__(self, play: OwnRoll, undo: Callback) -> None:
        super().__init__()
        self._play, self._said = play, ""
        restyle(self, look="strip").setAccessibleName("Result of the roll")
        self.headline, self.details = LogLinesView(), LogLinesView()
        self.headline.setFont(theme.styled(self.font(), 1.25))
        self._buttons, self._chips = ButtonPool(), ModifierChips(play)
        self._unfolded = Bound.draft(False)
        self._more = toggle(self._unfolded, "Modifiers ▴", "", "Modifiers ▾")
        self._undo = Button("Undo", undo)
        self._adjust = Bound(lambda: play.adjust or AS_OFFERED, lambda new, _: self._change(new))
        self._unfolded.on_refresh(self.refresh)
        stack(
            self,
            column(self.headline, self.details, gap=0),
            self._chips,
            row((self._buttons, 1), self._more, self._undo),
            gap=6,
            pad=(16, 8, 16, 8),
        )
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
        self._buttons.offer([*self._offers(), *(self._nudges() if can_change else ())])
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

    def _offers(self) -> list[tuple[ButtonSpec, Callback]]:
        def take_up(key: str) -> None:
            play.reopen_offer()
            play.answer(Picks((key,)))

        play = self._play
        options = play.offer.options if play.offer and play.is_latest else ()
        return [
            (ButtonSpec(each.label, "primary"), partial(take_up, each.key))
            for each in options
            if each.key != DECLINE
        ]

    def _nudges(self) -> list[tuple[ButtonSpec, Callback]]:
        """Returns the buttons that add the commonest modifiers to the roll."""
        offer, step = self._play.offers[0], self._play.own.step

        def add(value: int, unit: str) -> None:
            self._change(self._adjust.value.add(offer.roll, "Situation", value, unit))

        steps = [(f"+ {unit}", 0, unit) for unit in offer.units]
        steps = steps or [(f"+{step}", 1, ""), (f"−{step}", -1, "")]
        return [
            (ButtonSpec(text, tip=SAME_DICE), partial(add, value, unit))
            for text, value, unit in steps
            if offer.open
        ]
