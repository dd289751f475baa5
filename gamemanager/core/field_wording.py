"""Says how a stored field is put to a GM, where its own name and value would not be understood."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gamemanager.core.time import game_time


class FieldWording(NamedTuple):
    name: str
    show: Callable[[Any], str] | None = None


def minutes(name: str, otherwise: str = "") -> FieldWording:
    """Describes a length of time. `otherwise` is what None means."""
    return FieldWording(name, lambda value: otherwise if value is None else game_time.span(value))
