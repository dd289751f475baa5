"""Shows one character's row of a check: their chips, odds, dice and result."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from gamemanager.app.fight.group_check import CheckRow, FollowUp, GroupCheck
from gamemanager.core import dice
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.modifiers import Adjustments
from gamemanager.core.combat.rolls.odds import percent
from gamemanager.core.errors import Problem
from gamemanager.gui.checks.check_chips import CheckChips
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import (
    attempt,
    caption,
    label,
    paragraph,
    restyle,
    set_shown,
    tipped,
)
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import column, row, wrap
from gamemanager.gui.widgets.painting.log_lines import LogLinesView
from gamemanager.gui.widgets.widget_pools import ButtonPool, ButtonSpec

WIDEST_NAME, ODDS_WIDTH, DICE_WIDTH = 20, 5, 12  # digits
_NOT_LEAVING = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


class FormCallbacks(NamedTuple):
    """Holds what a row asks of the form that it is in."""

    changed: Callable[[], None]
    roll_the_rest: Callable[[], None]
    focus_after: Callable[[CheckRow], None]


class DiceBox(LineEdit):
    entered, tabbed, left = Signal(), Signal(), Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Sends Tab to the next player's dice. Shift+Tab still reaches this row's chips."""
        if forward:
            self.tabbed.emit()
        return forward or super().focusNextPrevChild(forward)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _NOT_LEAVING:
            self.left.emit()


class CheckRowView(QWidget):
    def __init__(self, check: GroupCheck, part: CheckRow, form: FormCallbacks) -> None:
        super().__init__()
        self._check, self.part, self._form = check, part, form
        self._announced = ""
        digit = self.fontMetrics().horizontalAdvance("0")
        self._asked, self._chips, self._odds = QCheckBox(), ButtonPool(4), label(look="muted")
        self._asked.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._odds.setFixedWidth(digit * ODDS_WIDTH)
        self._odds.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.dice = DiceBox("Dice")
        self.dice.setFixedWidth(digit * DICE_WIDTH)
        self._verdict, self._problem = LogLinesView(), paragraph(look="hint", tone="bad")
        self._follow_ups = ButtonPool(4)
        self._follow_ups.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        told, chips = column(self._verdict, self._problem, gap=0), column(self._chips)
        result = row((told, 1), self._follow_ups, gap=4)
        for each in (chips, result):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        line = row(self._asked, (chips, 7), self._odds, self.dice, (result, 3), pad=(0, 4, 0, 4))
        for frame, part_of_it in ((line, chips), (line, result), (result, told)):
            layout = frame.layout()
            assert layout
            layout.setAlignment(part_of_it, Qt.AlignmentFlag.AlignVCenter)
        wrap(self, restyle(line, look="ruled"))
        self._asked.clicked.connect(self._ask)
        self.dice.typed.connect(self._typed)
        self.dice.entered.connect(lambda: attempt(self, form.roll_the_rest))
        self.dice.tabbed.connect(lambda: form.focus_after(part))
        self.dice.left.connect(self.keep_typed)

    def refresh(self, called: str, name_width: int, shows_odds: bool) -> None:
        check, part, name = self._check, self.part, self.part.person.title
        self._asked.setChecked(part.is_asked)
        room = min(name_width + 2, self.fontMetrics().horizontalAdvance("0") * WIDEST_NAME)
        self._asked.setFixedWidth(room + self.fontMetrics().height() * 2)
        short = self.fontMetrics().elidedText(called, Qt.TextElideMode.ElideRight, room)
        tipped(self._asked, name).setText(caption(short))
        self._asked.setAccessibleName(f"Ask {name}")
        self.setAccessibleName(f"Check for {name}")
        self.dice.setAccessibleName(f"Dice for {name}")
        state, prepared = check.prepared(part)
        explain = check.ruleset.explain
        chips = CheckChips(self, part, prepared, self._choose, lambda m: explain(m, state.rules))
        self._chips.offer(chips.choices())
        for each in (self._chips, self.dice):
            each.setEnabled(part.is_asked)
        refusal = self._show_dice()
        odds = check.odds(part) if shows_odds and part.is_asked and not refusal else None
        lead = odds.lead if odds else None
        self._odds.setText(percent(lead.chance) if lead else "")
        tipped(self._odds, f"The chance {lead.label}. {odds.remark}" if odds and lead else "")
        self._show_result((part.problem or refusal) if part.is_asked else "")

    def _show_dice(self) -> str:
        """Shows the dice that are typed or wanted, and returns why none can be rolled, if so."""
        if self.dice.text() != self.part.typed:
            self.dice.show_text(self.part.typed)
        if self.part.result and not self.part.answers:
            self.dice.forget_typing()  # so that Ctrl+Z takes back the roll
        restyle(self.dice, tone="bad" if self.part.problem and self.part.typed else "")
        try:
            prompt = self._check.next_roll(self.part)
        except Problem as refusal:
            self.dice.setPlaceholderText("")
            return str(refusal)
        self.dice.setPlaceholderText(dice.named(prompt.sides).replace(" +", "") if prompt else "")
        counts = prompt and prompt.most_successes and len(prompt.sides) > 1
        tip = "Type the number on each die" + (", or just the successes." if counts else ".")
        tipped(self.dice, tip)
        return ""

    def _show_result(self, problem: str) -> None:
        part = self.part
        told = problem or (plain(part.result.verdict) if part.result else "")
        if told and told != self._announced:
            announce(self, f"{part.person.title}: {told}")
        self._announced = told
        self._problem.setText(problem)
        self.dice.setAccessibleDescription(problem)
        set_shown(self._problem, problem)
        before = self._verdict.accessibleName()
        self._verdict.show_lines([part.result.verdict] if part.result else [])
        if self._verdict.accessibleName() != before:
            announce(self._verdict, self._verdict.accessibleName())
        set_shown(self._verdict, part.result and not problem)
        offered = part.result.follow_ups if part.result and not part.answers else ()
        buttons = self._follow_ups.offer(
            [
                (
                    ButtonSpec(label.partition(":")[0], "chip", tip=label, name=label),
                    partial(self._follow_up, each),
                )
                for each in offered
                for label in [each.option.label]
            ]
        )
        self._follow_ups.setFixedWidth(sum(button.sizeHint().width() + 4 for button in buttons))

    def _ask(self) -> None:
        self.part.is_asked = self._asked.isChecked()
        self._form.changed()

    def _choose(self, skill: str, adjust: Adjustments) -> None:
        by_key = self._chips.isAncestorOf(self.window().focusWidget() or self)
        self._check.reopen(self.part)
        self.part.skill, self.part.adjust = skill, adjust
        self._form.changed()
        if not by_key:
            self.dice.setFocus()

    def _typed(self, text: str) -> None:
        was_shown = self.part.problem or self.part.result
        if not self.part.answers:
            self._check.reopen(self.part)
        self.part.typed, self.part.problem = text, ""
        if was_shown:
            self._form.changed()

    def keep_typed(self) -> None:
        """Makes the check once its dice have been typed and left, without waiting for the rest."""
        part = self.part
        if part.typed.strip() and part in self._check.waiting and not part.problem:
            attempt(self, lambda: self._check.roll([part]))
            self._form.changed()

    def _follow_up(self, chosen: FollowUp) -> None:
        self._check.follow_up(self.part, chosen)
        self._form.changed()
        self.dice.setFocus()
