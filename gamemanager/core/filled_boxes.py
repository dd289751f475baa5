"""Hands a rule system the boxes that a player has changed on a fillable sheet."""

from collections.abc import Callable, Mapping
from functools import partial
from hashlib import blake2b
from typing import TypeVar

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import as_it_looks, shortened, whole_number
from gamemanager.core.time import game_time
from gamemanager.core.value import replace

T = TypeVar("T")
LONGEST_SPAN = 1000 * 365 * game_time.DAY


class FilledBoxes:
    """Holds the changed boxes by key, and notes which have been read and which made no sense."""

    def __init__(self, printing_id: str, changed: Mapping[str, str]) -> None:
        self._printing_id, self.changed = printing_id, changed
        self.taken: set[str] = set()
        self.nonsense: dict[str, str] = {}  # the reason, by key
        self.remarks: dict[str, str] = {}  # by key

    def id_for(self, *parts: str) -> str:
        """Returns an id for something new, which is the same each time that this sheet is read."""
        return blake2b("\0".join((self._printing_id, *parts)).encode(), digest_size=8).hexdigest()

    def read(self, key: str, parse: Callable[[str], T], otherwise: T) -> T:
        """Returns what a box says, or `otherwise` if it is unchanged or makes no sense."""
        if key not in self.changed:
            return otherwise
        self.taken.add(key)
        try:
            return parse(self.changed[key])
        except Problem as problem:
            self.nonsense[key] = str(problem)
            return otherwise

    def line(self, key: str, otherwise: str = "") -> str:
        return self.read(key, as_it_looks, otherwise)

    def count(self, key: str, most: int, otherwise: int) -> int:
        return self.read(key, partial(counted_up_to, most), otherwise)

    def span(self, key: str, otherwise: int | None) -> int | None:
        """Reads a length of time, in minutes. “Never” or a dash is None."""
        return self.read(key, _span, otherwise)

    def rows(self, key: str) -> list[str]:
        """Returns the keys, such as "key/1", of the empty rows in which something is written."""
        found = (each.split("/") for each in self.changed if each.startswith(f"{key}/"))
        return sorted({"/".join(parts[:2]) for parts in found})


def counted_up_to(most: int, text: str) -> int:
    if (number := whole_number(text or "0", 0, most)) is None:
        raise Problem(f"It needs a whole number from 0 to {most:,}.")
    return number


def _span(text: str) -> int | None:
    words = as_it_looks(text).lower().removeprefix("in ").removesuffix(".")
    if words.strip("-–—") in ("", "never", "no", "none"):
        return None
    try:
        if 0 < (minutes := game_time.parse_span(shortened(words, 100))) <= LONGEST_SPAN:
            return minutes
    except Problem:
        pass
    raise Problem("It needs a length of time, such as “3 weeks”.")


def with_gear_used(who: Character, boxes: FilledBoxes) -> Character:
    """Takes away the grenades and the like that have been ticked off."""
    carried = (
        replace(copy, count=copy.count - boxes.count(f"used/{copy.id}", copy.count, 0))
        for copy in who.inventory
    )
    return replace(who, inventory=tuple(carried))
