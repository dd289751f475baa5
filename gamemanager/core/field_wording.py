"""Says how a stored field is put to a GM, where its own name and value would not be understood."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gamemanager.core.time import game_time


class FieldWording(NamedTuple):
    name: str
    show: Callable[[Any], str] | None = None
    # Each of these is given the old and new values of the field, or of one entry if it is a list.
    # A value that is not there is None. `told` is also given the name of the gear, if any.
    told: Callable[[Any, Any, str], str] | None = None  # as in "fired 8 rounds"; "" for the usual
    caution: Callable[[Any, Any], str] | None = None  # why a player may not make that change
    blank: object = None  # what it stands at while it is not stored


def minutes(name: str, otherwise: str = "") -> FieldWording:
    """Describes a length of time. `otherwise` is what None means."""
    return FieldWording(name, lambda value: otherwise if value is None else game_time.span(value))


def entries(name: str, gained: str, lost: str, called: Callable[[Any], str] = str) -> FieldWording:
    """Describes a list by what is said of an entry that comes or goes, as in "took {}"."""

    def told(old: Any, new: Any, _: str) -> str:
        if old is None:
            return gained.format(called(new))
        return lost.format(called(old)) if new is None else ""

    return FieldWording(name, told=told)


def wounds(name: str, called: Callable[[Any], str]) -> FieldWording:
    """Describes a list of wounds, each of which may say how long it takes to heal."""
    listed = entries(name, "took {}", "recovered from {}", called)

    def told(old: Any, new: Any, gear: str) -> str:
        if old and new and 0 < (new["heals_in"] or 0) < (old["heals_in"] or 0):
            return f"is recovering from {called(new)}"
        assert listed.told
        return listed.told(old, new, gear)

    return FieldWording(name, told=told)


def flag(name: str, on: str, off: str) -> FieldWording:
    """Describes a yes or no by what is said when it becomes each."""
    return FieldWording(name, told=lambda _, new, gear: (on if new else off).format(gear))
