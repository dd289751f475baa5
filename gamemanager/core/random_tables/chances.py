"""Works out which roll gives which row of a random table, and how likely each row is."""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from gamemanager.core import dice
from gamemanager.core.errors import Problem, within
from gamemanager.core.records import random_rows as limits
from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.text import listed

MOST_NAMED = 6


class RollSpan(NamedTuple):
    """Holds totals, each as likely as the next, that all give one row."""

    low: int
    high: int
    ways: int  # in which the dice can fall for each total
    row: int

    @property
    def all_ways(self) -> int:
        return (self.high - self.low + 1) * self.ways


@lru_cache(maxsize=32)
def totals(expression: str) -> dict[int, int]:
    """Returns each total that a table's dice can give, in order, with its number of ways."""
    parsed = dice.parse(expression)
    if not parsed.sides:
        raise Problem(f"“{expression}” has no dice. Write it like d20, d66 or 2d6.")
    if sum(parsed.sides) > limits.MOST_SIDES:
        raise Problem(f"A table’s dice can have at most {limits.MOST_SIDES:,} sides in all.")
    ways = Counter({parsed.bonus: 1})
    for sides, weight in zip(parsed.sides, parsed.weights, strict=True):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, sides + 1):
                ways[total + face * weight] += count
    return dict(sorted(ways.items()))


def die_name(table: RandomTable) -> str:
    """Returns the dice to roll. A plain list takes one die with a side for each unit of weight."""
    return table.dice or f"d{sum(row.weight for row in table.rows)}"


def _covering(table: RandomTable) -> dict[int, list[int]]:
    """Returns the first two rows, if there are so many, that cover each total of the dice."""
    covering: dict[int, list[int]] = {total: [] for total in totals(table.dice)}
    waiting = list(covering)  # the totals that have fewer than two rows so far
    for index, row in enumerate(table.rows):
        if covered := waiting[(start := bisect_left(waiting, row.low)) : bisect(waiting, row.high)]:
            for total in covered:
                covering[total].append(index)
            waiting[start : start + len(covered)] = [t for t in covered if len(covering[t]) < 2]
    return covering


def spans(table: RandomTable) -> list[RollSpan]:
    """Returns every total that gives a row. Where rows overlap, the first is taken (house)."""
    if table.dice:
        ways = totals(table.dice)
        return [RollSpan(t, t, ways[t], rows[0]) for t, rows in _covering(table).items() if rows]
    ends = zip(table.rows, accumulate(row.weight for row in table.rows), strict=True)
    return [RollSpan(end - row.weight + 1, end, 1, at) for at, (row, end) in enumerate(ends)]


def open_spans(table: RandomTable) -> list[RollSpan]:
    """Returns the totals that the next roll may keep. Any other is rolled again."""
    return [each for each in spans(table) if not (table.no_repeats and table.rows[each.row].drawn)]


def is_used_up(table: RandomTable) -> bool:
    return table.no_repeats and any(row.drawn for row in table.rows) and not open_spans(table)


def chances(table: RandomTable) -> list[float]:
    """Returns each row's chance, from 0 to 1, of being the next result."""
    ways = [0] * len(table.rows)
    for each in open_spans(table):
        ways[each.row] += each.all_ways
    whole = sum(ways) or 1
    return [each / whole for each in ways]


def _ranges(some: Iterable[int], among: Iterable[int]) -> str:
    chosen = set(some)
    runs = (list(run) for inside, run in groupby(among, chosen.__contains__) if inside)
    return _few([f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs])


def _few(words: list[str]) -> str:
    more = [f"{len(words) - MOST_NAMED} more"] if len(words) > MOST_NAMED else []
    return listed(words[:MOST_NAMED] + more)


def faults(table: RandomTable) -> list[str]:
    """Returns a sentence for the gaps, for the overlaps, and for rows that cannot be rolled."""
    if not (table.dice and table.rows):
        return []
    covering, found = _covering(table), []
    if gaps := [total for total, rows in covering.items() if not rows]:
        found.append(f"No row covers {_ranges(gaps, covering)}. Such a roll is made again.")
    if shared := [total for total, rows in covering.items() if rows[1:]]:
        found.append(f"More than one row covers {_ranges(shared, covering)}. The first is taken.")
    reached = {rows[0] for rows in covering.values() if rows}
    if idle := [str(at + 1) for at in range(len(table.rows)) if at not in reached]:
        found.append(f"{table.dice} never gives row{'s' if idle[1:] else ''} {_few(idle)}.")
    return found


def check(table: RandomTable) -> None:
    """Raises a Problem if the table is past a limit. Gaps and overlaps are allowed."""
    if len(table.rows) > limits.MOST_ROWS:
        raise Problem(f"A table can have at most {limits.MOST_ROWS:,} rows.")
    if table.dice:
        totals(table.dice)
    for number, row in enumerate(table.rows, 1):
        within(f"The weight of row {number}", row.weight, 1, limits.HEAVIEST)
        within(f"The length of row {number}", len(row.text), 0, limits.LONGEST_ROW)
        within(f"The lowest roll of row {number}", row.low, -limits.LARGEST_ROLL, row.high)
        within(f"The highest roll of row {number}", row.high, row.low, limits.LARGEST_ROLL)
        if "\n" in row.text or "\r" in row.text:
            raise Problem(f"Row {number} must be one line of text.")
