"""Holds the exact chances that a rule system reports before a roll."""

from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from operator import mul, sub
from typing import NamedTuple


class OddsSegment(NamedTuple):
    label: str
    chance: float
    tone: str = "muted"  # good, warning or bad, as the one acting would see it


class OddsBar(NamedTuple):
    """Shows the chances of outcomes that exclude one another."""

    title: str
    slices: tuple[OddsSegment, ...]


class Odds(NamedTuple):
    lead: OddsSegment | None
    bars: tuple[OddsBar, ...] = ()
    remark: str = ""


def percent(chance: float) -> str:
    """Writes a chance as a percentage, never rounding it to 0% or to 100%."""
    if 0 < chance <= 0.005 or 0.995 <= chance < 1 - 1e-12:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


class Distribution(NamedTuple):
    """Holds the chance of each whole number from `lowest` upwards.

    They are only ever added and multiplied, so what cannot happen stays at exactly 0. Fractions
    for a hundred dice would take longer than a frame.
    """

    lowest: int = 0
    chances: tuple[float, ...] = (1.0,)

    @classmethod
    def of(cls, chances: Mapping[int, float]) -> "Distribution":
        numbers = range(min(chances), max(chances) + 1)
        return cls(numbers[0], tuple(chances.get(number, 0.0) for number in numbers))

    @classmethod
    def of_dice(cls, sides: Mapping[int, int], lowest: int) -> "Distribution":
        """Returns the distribution of a total, given how many dice there are of each size."""
        (size, count), *others = sorted(sides.items(), key=lambda each: -each[1]) or [(1, 0)]
        ways = _ways(size, count)
        for size, count in others:
            for _ in range(count):
                running = [*accumulate([*ways, *[0] * (size - 1)])]
                ways = [*map(sub, running, [*[0] * size, *running])]
        in_all = sum(ways)
        return cls(lowest, tuple([each / in_all for each in ways]))

    @property
    def highest(self) -> int:
        return self.lowest + len(self.chances) - 1

    def items(self) -> Iterator[tuple[int, float]]:
        return enumerate(self.chances, self.lowest)

    def between(self, low: int, high: int) -> float:
        return sum(self.chances[max(0, low - self.lowest) : max(0, high + 1 - self.lowest)])

    def at_least(self, number: int) -> float:
        return self.between(number, self.highest)

    def at_most(self, number: int) -> float:
        return self.between(self.lowest, number)

    def where(self, holds: Callable[[int], float]) -> "Distribution":
        """Multiplies each number's chance by the chance that something else then holds."""
        return Distribution(self.lowest, tuple(chance * holds(n) for n, chance in self.items()))

    def merged(self, other: "Distribution") -> "Distribution":
        """Adds the chances of two partial distributions, such as those that `where` gives."""
        numbers = range(min(self.lowest, other.lowest), max(self.highest, other.highest) + 1)
        return Distribution.of({n: self.between(n, n) + other.between(n, n) for n in numbers})

    def shifted(self, by: int) -> "Distribution":
        return Distribution(self.lowest + by, self.chances)

    def negated(self) -> "Distribution":
        return Distribution(-self.highest, self.chances[::-1])

    def plus(self, other: "Distribution") -> "Distribution":
        return self.less(other.negated())

    def less(self, other: "Distribution") -> "Distribution":
        gaps = range(self.lowest - other.highest, self.highest - other.lowest + 1)
        return Distribution(gaps[0], tuple([self._ahead_of(other, gap) for gap in gaps]))

    def lead_over(self, other: "Distribution", most: int) -> "Distribution":
        """Subtracts `other`, counting a lead of more than `most`, either way, as `most`."""
        close = [self._ahead_of(other, gap) for gap in range(1 - most, most)]
        return Distribution(-most, (other._beating(self, most), *close, self._beating(other, most)))

    def _ahead_of(self, other: "Distribution", gap: int) -> float:
        skip = other.lowest + gap - self.lowest
        if skip < 0:
            return float(sum(map(mul, self.chances, other.chances[-skip:])))
        return float(sum(map(mul, self.chances[skip:], other.chances)))

    def _beating(self, other: "Distribution", by: int) -> float:
        at_most = Distribution(other.lowest, tuple(accumulate(other.chances)))
        return self._ahead_of(at_most, by) + self.at_least(other.highest + by + 1)


def _ways(size: int, count: int) -> list[int]:
    """Counts the ways in which `count` dice of one size make each total, from the lowest up.

    These are the coefficients of ((1 - x**size) / (1 - x)) ** count. Differentiating that gives
    each from three earlier ones.
    """
    span, ways = count * (size - 1), [*[0] * size, 1]
    for k in range(span // 2):
        total = (k + count) * ways[-1] + (k + 1 - size - count * size) * ways[-size]
        ways.append((total + (span + size - k) * ways[-size - 1]) // (k + 1))
    half = ways[size:]
    return half + half[: span + 1 - len(half)][::-1]
