"""Keeps the trail of places that Back and Forward follow."""

from collections.abc import Callable
from typing import NamedTuple

MOST_VISITS = 200


class Visit(NamedTuple):
    section: str  # its id
    tag: str = ""
    bookmark: tuple[str, ...] = ()  # what was chosen there
    is_wide: bool = False  # a table was on show, and not the page of its chosen row
    records: tuple[str, ...] = ()  # the visit is passed over once all of these are deleted
    tab: str = ""
    filter: str = ""

    def is_same_place(self, other: "Visit") -> bool:
        return self[:4] == other[:4]


class Trail:
    def __init__(self, first: Visit, exists: Callable[[Visit], bool]) -> None:
        self._visits, self._at, self._exists = [first], 0, exists

    @property
    def here(self) -> Visit:
        return self._visits[self._at]

    def amend(self, visit: Visit) -> None:
        """Replaces the current visit, and leaves the ways back and forward as they are."""
        self._visits[self._at] = visit

    def add(self, visit: Visit) -> None:
        """Goes on to a new place, which gives up the way forward."""
        if visit.is_same_place(self.here):
            self.amend(visit)
        else:
            self._visits = [*self._visits[: self._at + 1], visit][-MOST_VISITS:]
            self._at = len(self._visits) - 1

    def _next(self, way: int) -> int | None:
        for place in range(self._at + way, len(self._visits) if way > 0 else -1, way):
            visit = self._visits[place]
            if not visit.is_same_place(self.here) and self._exists(visit):
                return place
        return None

    def peek(self, way: int) -> Visit | None:
        """Returns where a step would lead. The way is -1 for back and 1 for forward."""
        place = self._next(way)
        return None if place is None else self._visits[place]

    def step(self, way: int) -> Visit | None:
        if (place := self._next(way)) is None:
            return None
        self._at = place
        return self.here
