"""Remembers the GM's corrections to a sheet, for later sheets with the same headers."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b

import msgspec

from gamemanager.core import spreadsheet_cells
from gamemanager.core.value import Value, document
from gamemanager.formats.spreadsheet.guessing.header_row import NumberedRow
from gamemanager.formats.spreadsheet.guessing.vocabulary import LONGEST_HEADER
from gamemanager.formats.spreadsheet.sheet_layout import (
    LEFT_OUT,
    SHEET_KINDS,
    SheetChoices,
    SheetLayout,
)

MOST_REMEMBERED = 100  # sets of headers


class RememberedSheet(Value, frozen=True):
    targets: dict[str, str]  # by the key of the column's label
    # Sheets of weapons and of armour can have the same headers, so a chosen kind applies only to
    # a sheet of the same title, or to one for which the same kind is guessed.
    kinds_by_title: dict[str, str]
    kinds_by_guess: dict[str, str]

    def kind(self, title: str, guessed: str) -> str:
        kind = self.kinds_by_title.get(title) or self.kinds_by_guess.get(guessed, "")
        return kind if kind in SHEET_KINDS else ""


class RememberedSheets:
    def __init__(self, stored: Mapping[str, object] | None = None) -> None:
        try:
            self._sheets = msgspec.convert(stored or {}, dict[str, RememberedSheet])
        except msgspec.ValidationError:
            self._sheets = {}

    @property
    def stored(self) -> object:
        return document(dict([*self._sheets.items()][-MOST_REMEMBERED:]))

    def find(self, top: Sequence[NumberedRow]) -> tuple[int, RememberedSheet] | None:
        """Returns the number of a row that is a remembered header, and what was chosen for it."""
        digests = ((n, _digest(row)) for n, row in (top if self._sheets else ()))
        return next(((n, self._sheets[each]) for n, each in digests if each in self._sheets), None)

    def add(
        self, header: list[str], title: str, layout: SheetLayout, choices: SheetChoices
    ) -> None:
        before = self._sheets.pop(_digest(header), RememberedSheet({}, {}, {}))
        by_title, by_guess = dict(before.kinds_by_title), dict(before.kinds_by_guess)
        if title:
            by_title[title] = choices.kind
        if LEFT_OUT not in (choices.kind, layout.guessed_kind):
            by_guess[layout.guessed_kind] = choices.kind
        targets = {spreadsheet_cells.key(label): to for label, to in choices.targets.items()}
        self._sheets[_digest(header)] = RememberedSheet(targets, by_title, by_guess)


def _digest(header: list[str]) -> str:
    keys = sorted(spreadsheet_cells.key(cell[:LONGEST_HEADER]) for cell in header if cell)
    return blake2b(repr(keys).encode(), digest_size=8).hexdigest()
