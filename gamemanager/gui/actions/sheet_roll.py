"""Shows the panel for making a roll from a sheet, outside any encounter."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from gamemanager.app.fight.sheet_roll import SheetRoll
from gamemanager.core.combat.state import Command, S
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import shortened
from gamemanager.gui import theme
from gamemanager.gui.actions import dice_preference, prompt_pages
from gamemanager.gui.actions.move_page import MoveDraft, MovePage, OfferedTurn
from gamemanager.gui.actions.roll_strip import RollStrip, dismiss_strips
from gamemanager.gui.shell.action_page import ActionPage, AnnouncementPage
from gamemanager.gui.shell.context import Context, Move
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import Banner, Button, Callback, attempt, hint, restyle, tipped
from gamemanager.gui.widgets.dialogs import size_up
from gamemanager.gui.widgets.layout import WidgetSlot, card, column, wrap
from gamemanager.gui.widgets.painting.log_lines import LogLinesView

WRITTEN = "This has been written to the sheet, and to the journal."
LOGGED = "This is in the journal."
SKILL_TIP = "Click to roll {}. Hold Shift to set the modifiers first."


def _sheet_roll(context: Context, ruleset: str, people: Sequence[Character]) -> SheetRoll:
    play = SheetRoll(context.campaign, ruleset, people, context.chance)
    play.whose_dice = partial(dice_preference.load, context.preferences)
    return play


class SheetRollPanel(QDialog):
    def __init__(
        self,
        parent: QWidget,
        context: Context,
        ruleset: str,
        who: Character,
        move: Callable[[Any], Move | list[Move]],
        others: Sequence[Character] = (),
        skill_roll: SheetRoll | None = None,
    ) -> None:
        """Opens on the form of `move`, or goes on with a `skill_roll` and closes on its result."""
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"A roll for {who.title}")
        self._context, self._who, self._move = context, who, move
        self._is_skill_roll = skill_roll is not None
        self._repeatable = all(each.id not in context.campaign.index for each in others)
        self._play = skill_roll or _sheet_roll(context, ruleset, [who, *others])
        self._play.listeners.append(self._refresh)
        self._slot, self._page = WidgetSlot(), ActionPage()
        self._draft: MoveDraft | None = None  # for coming back from a question
        wrap(self, column((restyle(column(self._slot), look="page"), 1), Banner(), gap=0))
        size_up(self, 660, 620)
        self.show()
        self._refresh()

    def _refresh(self) -> None:
        play, title = self._play, self._who.title
        if play.waiting:
            self._page = prompt_pages.page_for(play, self._context)
        elif play.lines and self._is_skill_roll:
            self.accept()
            return
        elif play.lines:
            self._draft = None
            lines = LogLinesView(play.lines)
            announce(self, lines.accessibleName())
            lines.setFont(theme.styled(self.font(), 1.25))  # it is all that there is to see
            result = card(lines, pad=(12, 8, 12, 8))
            self._page = AnnouncementPage(
                title,
                [result, hint(WRITTEN if play.written else LOGGED)],
                "Done",
                self.accept,
                Button("Again", self._again) if self._repeatable else None,
                Button("Take it back", play.take_back),
            )
        else:
            moves, context = self._move(play.state), self._context
            keys = context.system(play.ruleset.key).keys
            moves = moves if isinstance(moves, list) else [moves]
            self._page = MovePage(play)
            self._page.offer(
                OfferedTurn(title, moves, self._make, keys, context.shows_odds, draft=self._draft)
            )
        self._slot.hold(self._page)
        self._page.setFocus()

    def _again(self) -> None:
        self._play.lines = []
        self._refresh()

    def _make(self, move: Move, command: Command, by_hand: bool, overruled: bool) -> None:
        self._draft = MoveDraft(move.kind, command)
        self._play.do(command, by_hand, overruled)

    def done(self, result: int) -> None:
        """Closes the panel. A roll that only waited on an offer, such as a prayer, is kept."""
        if self._refresh in self._play.listeners:
            self._play.listeners.remove(self._refresh)
        if self._is_skill_roll:
            attempt(self, self._play.decline_offer)
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._page.handle_key(event):
            super().keyPressEvent(event)


def skill_button(skill: str, roll: Callback) -> Button:
    """Builds a skill's name on a sheet, as a button that rolls it."""
    button = Button("", roll, "link")
    name_skill_button(button, skill)
    return button


def name_skill_button(button: Button, skill: str) -> None:
    button.rename(shortened(skill, 36))
    tipped(button, SKILL_TIP.format(skill)).setAccessibleName(f"Roll {skill}")


def roll_skill(
    parent: QWidget, context: Context, ruleset: str, who: Character, move: Callable[[S], Move]
) -> None:
    """Rolls a skill that has been clicked on a sheet. With Shift held, its form comes first."""
    window = parent.window()

    def ask(play: SheetRoll) -> None:
        panel = SheetRollPanel(window, context, ruleset, who, move, skill_roll=play)
        panel.finished.connect(lambda: show_result(play))

    def show_result(play: SheetRoll) -> None:
        if play.lines and not play.waiting:
            dismiss_strips(window)
            RollStrip(window, play, partial(go_on, play), lambda: ask(fresh()))

    def go_on(play: SheetRoll) -> None:
        (ask if play.waiting else show_result)(play)

    def fresh() -> SheetRoll:
        now = context.campaign.get(who.id) if is_stored else None
        roller = now if isinstance(now, Character) else who
        return _sheet_roll(context, ruleset, [roller])

    is_stored = context.campaign.get(who.id) == who
    play = fresh()
    command = move(cast(S, play.state)).command
    held = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
    if held or play.objection(command):
        ask(play)
    else:
        play.do(command)
        play.decline_offer()
        go_on(play)
