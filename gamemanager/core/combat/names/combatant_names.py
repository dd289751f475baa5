"""Gives each combatant a name that nobody else in the fight has."""

from collections.abc import Iterable
from itertools import count, islice

from gamemanager.core.text import fold


def new_names(
    title: str, number: int, earlier: int, taken: Iterable[str], more_to_come: bool = False
) -> list[str]:
    """Names newcomers, of whom `earlier` namesakes have joined. One of a kind gets no number."""
    used = set(map(fold, taken))
    if number == 1 and not (earlier or more_to_come or fold(title) in used):
        return [title]
    numbered = (f"{title} {n}" for n in count(max(earlier, fold(title) in used) + 1))
    return list(islice((name for name in numbered if fold(name) not in used), number))
