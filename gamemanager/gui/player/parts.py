"""Builds the pieces from which each rule system makes its sheet for play."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records.inventory import titled
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.text import dotted
from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, Callback, hint, paragraph, set_shown, tipped
from gamemanager.gui.widgets.layout import (
    STRETCH,
    LayoutPart,
    Rebuilt,
    card,
    column,
    flow,
    row,
    section,
    show_focus_soon,
    shown_when,
)
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon

T = TypeVar("T")
CARD = (12, 8, 12, 8)
HIT = "I have been hit…"


class IconMark(QWidget):
    def __init__(self, name: str, tone: str = "text", means: str = "") -> None:
        super().__init__()
        self._name, self._tone = name, tone
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        tipped(self, means)

    def sizeHint(self) -> QSize:
        return QSize(icon_side(self.fontMetrics()), self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.rect(), self._name, self._tone)


class Boxes(QWidget):
    """Shows how many of something are left, as full and empty boxes in fives."""

    def __init__(self, name: str, left: Bound[int], most: int) -> None:
        super().__init__()
        self._most, self._left = most, 0
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName(name)
        left.watch(self._show)

    def _show(self, left: int) -> None:
        self._left = left
        tipped(self, f"{left} of {self._most}").update()

    @property
    def _pitch(self) -> int:
        return self.fontMetrics().height() * 7 // 8

    def _across(self, width: int) -> int:
        return 5 * max(1, (width + self._pitch // 2) // (self._pitch * 11 // 2))

    def heightForWidth(self, width: int) -> int:
        return -(-self._most // self._across(width)) * (self._pitch + 3) - 3

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, pitch, across = theme.colours().named("text"), self._pitch, self._across(self.width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(ink, 1))
            for number in range(self._most):
                line, place = divmod(number, across)
                x, y = place * pitch + place // 5 * (pitch // 2), line * (pitch + 3)
                painter.setBrush(ink if number < self._left else Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(x + 0.5, y + 1.5, pitch - 4, pitch - 4), 2, 2)


def live(bound: Bound[T], words: Callable[[T], str], look: str = "hint") -> QWidget:
    """Builds a paragraph that follows a value, and is hidden while it has nothing to say."""
    text = paragraph(look=look)

    def show(now: str) -> None:
        text.setText(now)
        set_shown(text, now)

    bound.derived(words).watch(show)
    return text


def roll_chip(text: str, name: str, roll: Callback, tip: str = "") -> Button:
    chip = tipped(Button(text, roll, "chip"), tip)
    chip.setAccessibleName(f"Roll {name}")
    return chip


def named_button(text: str, what: str, callback: Callback, look: str = "") -> Button:
    """Builds one of a weapon's buttons, which a screen reader tells from another weapon's."""
    button = Button(text, callback, look)
    button.setAccessibleName(f"{text}: {what}")
    return button


def titled_card(
    icon: str, name: str, under: QWidget | None, ends: Iterable[QWidget | None], *more: LayoutPart
) -> QWidget:
    words = column(paragraph(name, "strong"), under, gap=0)
    top = row(IconMark(icon) if icon else None, (words, 1), *ends, gap=6)
    return card(column(top, *more, gap=6), pad=CARD)


def notice(text: str, *buttons: QWidget | None, tone: str = "bad") -> QWidget:
    actions = flow(*buttons, gap=4) if any(buttons) else None
    return card(column(paragraph(text, "strong", tone), actions, gap=6), tone=tone, pad=CARD)


def folded_form(text: str, icon: str, form: QWidget, verb: str, submit: Callback) -> QWidget:
    """Builds a wide button that unfolds into a form, in its own place."""
    is_open = Bound.draft(False)

    def unfold() -> None:
        is_open.set(True)
        go.setFocus()
        show_focus_soon(go.window())

    def fold() -> None:
        is_open.set(False)
        opener.setFocus()

    def finish() -> None:
        submit()
        fold()

    opener, go = Button(text, unfold, icon=icon), Button(verb, finish, "primary")
    opener.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    unfolded = card(column(form, row(STRETCH, Button("Cancel", fold), go)), pad=CARD)
    return column(
        shown_when(is_open, lambda on: not on, opener), shown_when(is_open, bool, unfolded)
    )


def gear(
    character: Bound[Character],
    is_weapon: Callable[[Carried], bool],
    describe: Callable[[Carried], str],
) -> QWidget:
    """Lists all that is carried but the weapons. Things with nothing to explain share a line."""

    def lines(who: Character) -> list[tuple[str, str]]:
        found, plain = [], []
        for copy in (each for each in who.inventory if not is_weapon(each)):
            told = describe(copy) or plain_notes(copy.item).partition("\n")[0]
            state = "" if copy.item.kind != "armour" else "worn" if copy.equipped else "not worn"
            if told or state:
                found.append((dotted(titled(copy), state), told))
            else:
                plain.append(titled(copy))
        rest = dotted(*plain, *who.carry)
        return [*found, (rest, "")] if rest else found

    def build(now: Bound[list[tuple[str, str]]]) -> QWidget:
        rows = [column(paragraph(a), hint(b) if b else None, gap=0) for a, b in now.value]
        return column(*rows, gap=4) if rows else hint("Nothing yet. Take some from the gear list.")

    return section("Gear", Rebuilt(character.derived(lines), build))


def listed_cards(items: Bound[list[T]], build: Callable[[T], QWidget], empty: str = "") -> QWidget:
    """Builds a card for each item, afresh whenever any of them changes."""
    return Rebuilt(items, partial(_cards, build, empty))


def _cards(build: Callable[[T], QWidget], empty: str, items: Bound[list[T]]) -> QWidget | None:
    if items.value:
        return column(*map(build, items.value))
    return hint(empty) if empty else None
