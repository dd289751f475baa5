"""Shows the panel for making a roll from a sheet, outside any encounter."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from gamemanager.app.fight.sheet_roll import SheetRoll
from gamemanager.core.combat.prompts import DECLINE, ChoicePrompt, Picks
from gamemanager.core.combat.state import Command, S
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import shortened
from gamemanager.gui import theme
from gamemanager.gui.actions import prompt_pages
from gamemanager.gui.actions.move_page import MoveDraft, MovePage, OfferedTurn
from gamemanager.gui.shell.action_page import ActionPage, AnnouncementPage
from gamemanager.gui.shell.context import Context, Move
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import Banner, Button, Callback, attempt, hint, restyle, tipped
from gamemanager.gui.widgets.dialogs import size_up
from gamemanager.gui.widgets.layout import WidgetSlot, card, column, wrap
from gamemanager.gui.widgets.log_lines import LogLinesView

WRITTEN = "This has been written to the sheet, and to the journal."
LOGGED = "This is in the journal."
SKILL_TIP = "Click to roll {}. Hold Shift to set the modifiers first."


class SheetRollPanel(QDialog):
    def __init__(
        self,
        parent: QWidget,
        context: Context,
        ruleset: str,
        who: Character,
        move: Callable[[Any], Move | list[Move]],
        others: Sequence[Character] = (),
        at_once: bool = False,
    ) -> None:
        """Opens on the form of `move`. With `at_once`, the move is first made as it stands."""
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"A roll for {who.title}")
        self._context, self._who, self._move = context, who, move
        self._is_at_once = at_once
        self._repeatable = all(each.id not in context.campaign.index for each in others)
        self._play = SheetRoll(context.campaign, ruleset, [who, *others], context.chance)
        self._play.listeners.append(self._refresh)
        self._slot, self._page = WidgetSlot(), ActionPage()
        self._draft: MoveDraft | None = None  # for coming back from a question
        wrap(self, column((restyle(column(self._slot), look="page"), 1), Banner(), gap=0))
        size_up(self, 660, 620)
        self.show()
        first = move(self._play.state) if at_once else None
        if isinstance(first, Move) and not self._play.objection(first.command):
            attempt(self, partial(self._make, first, first.command, False, False))
        if not self._slot.content:
            self._refresh()

    def _refresh(self) -> None:
        play, title = self._play, self._who.title
        if play.waiting:
            self._page = prompt_pages.page_for(play, self._context)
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
        self._play.do(
            command, by_hand or self._context.preferences.get("own dice", False), overruled
        )

    def done(self, result: int) -> None:
        """Closes the panel. A roll that only waited on an offer, such as a prayer, is kept."""
        prompt = self._play.waiting.prompt if self._play.waiting else None
        options = prompt.options if isinstance(prompt, ChoicePrompt) else ()
        if self._is_at_once and any(option.key == DECLINE for option in options):
            attempt(self, lambda: self._play.answer(Picks((DECLINE,))))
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
    held = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
    SheetRollPanel(parent, context, ruleset, who, move, at_once=not held)
