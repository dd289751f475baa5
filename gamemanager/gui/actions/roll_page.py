"""Asks for real dice: one roll, or all those of a group, beside those that the program has made."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.play import CommandRunner
from gamemanager.core import dice
from gamemanager.core.combat.logs.log import LogLine, Rolled
from gamemanager.core.combat.rolls.prompts import Answer, Faces, RollPrompt, RollTerms, SuccessCount
from gamemanager.core.errors import Problem
from gamemanager.core.text import dotted
from gamemanager.gui import theme
from gamemanager.gui.actions.prompt_parts import so_far, ways_back
from gamemanager.gui.actions.roll_preview import RollPreview
from gamemanager.gui.shell.action_page import ActionPage, main_button
from gamemanager.gui.widgets.basics import Button, attempt, hint, paragraph, restyle
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import (
    STRETCH,
    LayoutPart,
    card,
    column,
    flow,
    row,
    section,
    show_focus_soon,
)
from gamemanager.gui.widgets.painting.log_lines import LogLinesView

MOST_FACE_BUTTONS = 20
MOST_CARDS = 2  # more rolls than this are listed, one to a line
MOST_LETTERS = 24  # that a box is made wide enough for
PAD = (12, 8, 12, 10)


class _DiceBox(LineEdit):
    focused = Signal()

    def __init__(self, name: str, prompt: RollPrompt) -> None:
        super().__init__(name, "formula", dice.named(prompt.sides))
        self.prompt = prompt
        self.ensurePolished()  # which gives it the larger font
        highest = " ".join(map(str, prompt.sides))[:MOST_LETTERS]
        widest = max(
            map(self.fontMetrics().horizontalAdvance, (highest, self.placeholderText(), "d20"))
        )
        self.setFixedWidth(widest + 36)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    @property
    def is_empty(self) -> bool:
        return not self.text().strip()

    def answer(self) -> Faces | SuccessCount:
        """Reads the box. If it holds no such roll, it is marked and selected for typing over."""
        try:
            return self.prompt.typed(self.prompt.spaced(self.text()))
        except Problem:
            restyle(self, tone="bad").setFocus()
            self.selectAll()
            raise

    def faces(self) -> tuple[int, ...] | None:
        """Returns the faces that have been typed, if they make a whole roll."""
        try:
            answer = self.prompt.typed(self.prompt.spaced(self.text()))
        except Problem:
            return None
        return answer.values if isinstance(answer, Faces) else None


def _numbers(numbers: range, answer: Callable[[int], None]) -> QWidget:
    buttons = [Button(str(number), partial(answer, number)) for number in numbers]
    for button in buttons:
        button.setFixedWidth(button.fontMetrics().horizontalAdvance("00") + 28)
    return flow(*buttons)


class RollPage(ActionPage):
    def __init__(self, fight: CommandRunner, show_odds: bool) -> None:
        super().__init__()
        self._fight, self._show_odds = fight, show_odds
        self._group, self._known = fight.asked_rolls
        places = range(len(self._known))
        asked = [place for place in places if self._known[place] is None]
        self._boxes = {
            place: _DiceBox(
                f"Dice for {self._name(place)}" if asked[1:] else "Dice", self._group.rolls[place]
            )
            for place in asked
        }
        assert fight.action
        self._waiting = fight.waiting
        for box, text in zip(self._boxes.values(), fight.action.typed, strict=False):
            box.show_text(text)
        self._current = next((n for n in asked if self._boxes[n].is_empty), asked[-1])
        self._needs, self._modifiers = RollPreview(), hint()
        self.main = main_button("Go on", self._go_on)
        self.keys = {"Return": self._enter, "Enter": self._enter}
        if len(places) > MOST_CARDS:
            body = self._lines()
        else:
            body = [row(*((self._card(place), 1) for place in places), gap=12)]
        body += [
            self._modifiers,
            *(() if asked[1:] else self._buttons()),
            so_far(fight, self._group.title),
        ]
        rest = Button("Roll the rest for me", self._roll_the_rest)
        self.lay_out(self._group.title, body, ways_back(fight), [rest], self._needs)
        for place, box in self._boxes.items():
            box.focused.connect(partial(self._describe, place))
            box.typed.connect(partial(self._typed, place))
        self.setFocusProxy(self._boxes[self._current])
        self._describe(self._current)

    def leave(self) -> None:
        self._keep_typed()

    def _keep_typed(self) -> None:
        if self._fight.waiting is self._waiting:  # or the fight has moved on from these dice
            typed = tuple(box.text() for box in self._boxes.values())
            with suppress(Problem):  # giving the answer will meet it again, and report it
                self._fight.keep_typed(typed)

    def handle_key(self, event: QKeyEvent, usual_focus: QWidget | None = None) -> bool:
        if event.text().isdecimal():  # no box took it, as after a click in the order
            self._move_to(box := self._boxes[self._current])
            box.insert(event.text())
            return True
        if event.key() != Qt.Key.Key_Escape:
            return super().handle_key(event, usual_focus)
        if not event.isAutoRepeat():
            attempt(self, self._fight.back)
        return True

    def _name(self, place: int) -> str:
        assert self._fight.waiting
        if self._group.names:
            return self._group.names[place]
        owner = self._group.rolls[place].owner
        return "The GM" if owner is None else self._fight.waiting.so_far.fighters[owner].name

    def _is_players(self, place: int) -> bool:
        assert self._fight.waiting
        owner, fighters = self._group.rolls[place].owner, self._fight.waiting.so_far.fighters
        return owner is not None and fighters[owner].record.kind == "agent"

    def _terms(self, place: int) -> RollTerms:
        group, prompt, boxes = self._group, self._group.rolls[place], self._boxes
        if group.terms:
            known = [boxes[n].faces() if n in boxes else f for n, f in enumerate(self._known)]
            return group.terms(place, known)
        return prompt.terms() if prompt.terms else RollTerms()

    def _who_and_what(self, place: int) -> str:
        formula = self._terms(place).formula or dice.named(self._group.rolls[place].sides)
        return dotted(self._name(place), formula)

    def _result(self, place: int, before: str = "") -> LogLine:
        faces, totals = self._known[place] or (), self._group.totals
        rolled = Rolled(self._group.rolls[place].sides, faces)
        total = totals(place, faces) if totals else None
        if total is None or faces == (total,):
            return LogLine("{}{}", (before, rolled))
        return LogLine("{}{} = {}", (before, rolled, total))

    def _card(self, place: int) -> QWidget:
        name = paragraph(self._who_and_what(place), "strong")
        if not (box := self._boxes.get(place)):
            result = LogLinesView([self._result(place)])
            result.setFont(theme.styled(self.font(), 1.4))
            return card(column(hint("Rolled for you"), name, result, STRETCH, gap=4), pad=PAD)
        one = len(box.prompt.sides) == 1
        whose = (
            f"{'The player’s' if self._is_players(place) else 'Your'} {'die' if one else 'dice'}"
        )
        how = "Enter on an empty box rolls it."
        if not one:
            order = ", in that order" if len(set(box.prompt.sides)) > 1 else ""
            how = f"Type each die{order}. Enter on an empty box rolls them."
        typing = row(box, (hint(how), 1))
        return card(column(hint(whose), name, typing, STRETCH, gap=4), tone="warning", pad=PAD)

    def _lines(self) -> list[LayoutPart]:
        asked = [
            row(box, (paragraph(self._who_and_what(place), "strong"), 1), gap=12)
            for place, box in self._boxes.items()
        ]
        how = "Enter on an empty box rolls it."
        if asked[1:]:
            how = f"A space or Enter goes to the next box. {how}"
        whose = "The players’ dice" if all(map(self._is_players, self._boxes)) else "Your dice"
        made = [
            self._result(place, f"{self._who_and_what(place)}  ")
            for place, faces in enumerate(self._known)
            if faces
        ]
        typing = card(column(hint(whose), *asked, hint(how), gap=4), tone="warning", pad=PAD)
        if not made:
            return [typing]
        rolled = card(column(hint("Rolled for you"), LogLinesView(made), STRETCH, gap=4), pad=PAD)
        return [row((typing, 1), (rolled, 1), gap=12)]

    def _buttons(self) -> list[LayoutPart]:
        """Builds buttons that answer a lone roll with one click."""
        prompt, answer = self._boxes[self._current].prompt, self._fight.answer
        sides, most = prompt.sides, prompt.most_successes
        parts: list[LayoutPart] = []
        if len(sides) == 1 and sides[0] <= MOST_FACE_BUTTONS:
            faces = _numbers(range(1, sides[0] + 1), lambda face: answer(Faces((face,))))
            parts.append(section("Or click the face", faces))
        if most:
            counts = _numbers(
                range(min(most, MOST_FACE_BUTTONS) + 1), lambda n: answer(SuccessCount(n))
            )
            typing = hint("Or type that one number above.") if len(sides) > 1 else None
            parts.append(section("Or just the successes", counts, typing))
        return parts

    def _describe(self, place: int) -> None:
        """Shows what the roll in that place needs."""
        self._current, terms = place, self._terms(place)
        self._needs.tell(terms.needs, odds=terms.odds if self._show_odds else None)
        listed = dotted(*(modifier.text for modifier in terms.modifiers))
        if any(self._terms(each).modifiers for each in self._boxes):
            self._modifiers.setText(f"{self._name(place)}: {listed or 'no modifiers'}")
        else:
            self._modifiers.hide()

    def _typed(self, place: int, text: str) -> None:
        """Moves on after a single die and a space, so that a whole form is typed as one line."""
        box, later = self._boxes[place], [each for each in self._boxes if each > place]
        restyle(box, tone="")
        face, *rest = re.split(r"[\s,;]+", text.lstrip(), maxsplit=1)
        if rest and face and later and len(box.prompt.sides) == 1:
            box.show_text(face)
            self._move_to(following := self._boxes[later[0]])
            if rest[0]:
                following.setText(rest[0])
                self._typed(later[0], rest[0])

    def _move_to(self, box: _DiceBox) -> None:
        box.setFocus()
        box.selectAll()
        show_focus_soon(self.window())
        self._keep_typed()

    def _fill(self, box: _DiceBox) -> None:
        if box.is_empty:
            box.show_text(" ".join(map(str, box.prompt.rolled(self._fight.chance).values)))

    def _enter(self) -> None:
        """Takes or rolls the current box, then goes to the next empty one or finishes."""
        box = self._boxes[self._current]
        self._fill(box)
        box.answer()
        in_turn = sorted(self._boxes, key=lambda place: place <= self._current)
        if empty := [self._boxes[place] for place in in_turn if self._boxes[place].is_empty]:
            self._move_to(empty[0])
        else:
            self._go_on()

    def _answers(self) -> list[Answer]:
        """Reads every box, and rolls the empty ones only once the others are known to be good."""
        typed = {n: box.answer() for n, box in self._boxes.items() if not box.is_empty}
        chance = self._fight.chance
        return [typed.get(n) or box.prompt.rolled(chance) for n, box in self._boxes.items()]

    def _go_on(self) -> None:
        self._fight.answer(*self._answers())

    def _roll_the_rest(self) -> None:
        self._fight.roll_the_rest(*self._answers())
