"""Pairs rows with records when several of each have the same name."""

import uuid
from collections.abc import Callable, Iterator, Sequence

from gamemanager.core.value import new_id

MOST_COMPARED = 2500  # pairs; past this, they go by order, as an export lists them


def pair(count: int, ids: Sequence[str], *tests: Callable[[int, str], bool]) -> dict[int, str]:
    """Returns, by row number, the record that a test matches to the row. Earlier tests win."""
    paired: dict[int, str] = {}
    left = list(ids)
    for test in tests if count * len(ids) <= MOST_COMPARED else ():
        for number in (n for n in range(count) if n not in paired):
            if match := next((each for each in left if test(number, each)), None):
                paired[number] = match
                left.remove(match)
    return paired


def ids_after(ids: Sequence[str]) -> Iterator[str]:
    """Yields new ids that sort after those given, so that a file keeps its order when exported."""
    last = max(ids, default="")
    if not last:
        yield (last := new_id())
    while True:
        try:
            last = str(uuid.UUID(int=uuid.UUID(last).int + 1 + uuid.uuid4().int % 2**64))
        except ValueError:
            last += new_id()
        yield last
