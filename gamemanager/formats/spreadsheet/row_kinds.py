"""Tells what kind of record a row is."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from gamemanager.core import spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import PEOPLE
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import KINDS, SPREADSHEET_KINDS
from gamemanager.core.text import listed, shortened
from gamemanager.formats.spreadsheet.columns import KIND, ColumnSet
from gamemanager.formats.spreadsheet.import_rows import ImportRow

LIKELIEST: dict[tuple[str, ...], str] = {PEOPLE: "agent", ("armour", "shield"): "armour"}
_ALIASES = {"grenade": "weapon", "item": "gear", "equipment": "gear", "pc": "agent"}
_KINDS_BY_WORD = {kind: kind for kind in SPREADSHEET_KINDS} | _ALIASES


class UnknownKind(Problem):
    """Nothing says what kind of record a row is."""


@lru_cache(maxsize=256)
def kind_called(text: str) -> str:
    """Returns the kind that a word such as “NPCs” names, or else an empty text."""
    word = spreadsheet_cells.key(text)
    return _KINDS_BY_WORD.get(word) or _KINDS_BY_WORD.get(word.removesuffix("s"), "")


def kinds_with_columns(columns: ColumnSet, headers: Iterable[str]) -> tuple[str, ...]:
    """Returns the kinds that have every one of those columns. Unknown headers do not count."""
    known = [each for each in map(columns.called, headers) if each]
    return tuple(
        k for k in SPREADSHEET_KINDS if all(any(k in c.kinds for c in each) for each in known)
    )


def _either(kinds: Iterable[str]) -> str:
    return listed((KINDS[kind].title for kind in kinds), "or")


class RowKinds:
    def __init__(self, columns: ColumnSet, is_known: Callable[[str, str], bool]) -> None:
        """`is_known` says whether there is a record of a kind with a name."""
        self._fitting = cache(lambda headers: kinds_with_columns(columns, headers))
        self._is_known = is_known

    def of(self, line: ImportRow, name: str) -> tuple[str, tuple[str, ...]]:
        """Returns the row's kind, and a remark if that is a guess."""
        if KIND in line.cells:
            if kind := kind_called(line.cells[KIND]):
                return kind, ()
            raise Problem(f"“{shortened(line.cells[KIND])}” is not {_either(SPREADSHEET_KINDS)}.")
        if kind := line.kind or kind_called(line.sheet):
            return kind, ()
        filled = self._fitting((*line.cells,))
        fitting = self._fitting(line.headers) or filled
        known = tuple(kind for kind in fitting if self._is_known(kind, name))
        if likely := line.likely_kind:
            alike = [k for k in known if KINDS[k].worksheet == KINDS[likely].worksheet]
            return alike[0] if alike and likely not in alike else likely, ()
        possible = known or tuple(k for k in filled if k in fitting)
        if len(possible) == 1:
            guessed = KIND in line.headers and not known
            told = f"Its Kind is empty, so it is taken as {KINDS[possible[0]].title}."
            return possible[0], (told,) if guessed else ()
        unasked = KIND not in line.headers or line.sheet == "People"
        if not known and unasked and (kind := LIKELIEST.get(possible, "")):
            return kind, (f"With no Kind, this is taken as {KINDS[kind].title}.",)
        kinds = _either(possible or SPREADSHEET_KINDS)
        raise UnknownKind(f"Say whether “{shortened(name)}” is {kinds}.")
