"""Reads and rolls dice expressions such as 2d6+1."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from random import Random

from gamemanager.core.errors import Problem
from gamemanager.core.text import as_figures
from gamemanager.core.value import Value

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_NUMBER = 10_000
LONGEST_TEXT = 100

_TERM = re.compile(r"\s*([+-]?)\s*(?:(\d*)d(\d+|%)|(\d+))\s*", re.ASCII)


class Dice(Value, frozen=True):
    sides: tuple[int, ...]
    weights: tuple[int, ...]  # -1 for a die taken away, 10 for the tens of a d66
    bonus: int

    def total(self, faces: Sequence[int]) -> int:
        if len(faces) == 1:
            return self.bonus + self.weights[0] * faces[0]
        return self.bonus + sum(map(mul, self.weights, faces))

    def roll(self, chance: Random) -> int:
        return self.total([chance.randint(1, sides) for sides in self.sides])

    @property
    def lowest(self) -> int:
        return self.total(
            [1 if w > 0 else s for s, w in zip(self.sides, self.weights, strict=True)]
        )

    @property
    def highest(self) -> int:
        return self.total(
            [s if w > 0 else 1 for s, w in zip(self.sides, self.weights, strict=True)]
        )


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    if len(text) > LONGEST_TEXT:
        raise Problem(f"Dice can be at most {LONGEST_TEXT} characters long.")
    typed = _tidy(text)
    dice: list[tuple[int, int]] = []
    bonus = at = 0
    while at < len(typed) or not typed:
        term = _TERM.match(typed, at)
        if not term or (at and not term[1]):
            raise Problem(f"“{text}” is not dice. Write it like d20, 2d6+1 or 1d6−4.")
        at = term.end()
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            bonus += sign * int(term[4])
            continue
        count, sides = int(term[2] or 1), 100 if term[3] == "%" else int(term[3])
        each = [(6, 10 * sign), (6, sign)] if sides == 66 else [(sides, sign)]
        if count == 0 or len(dice) + count * len(each) > MOST_DICE:
            raise Problem(f"“{text}”: roll from 1 to {MOST_DICE} dice at once.")
        if not 1 <= sides <= MOST_SIDES:
            raise Problem(f"“{text}”: a die has from 1 to {MOST_SIDES:,} sides.")
        dice += each * count
    if abs(bonus) > LARGEST_NUMBER:
        raise Problem(f"“{text}”: add or take away at most {LARGEST_NUMBER:,}.")
    return Dice(tuple(s for s, _ in dice), tuple(w for _, w in dice), bonus)


def for_range(text: str) -> str:
    """Returns the dice that a range such as “1-3” or “2–12” stands for, or else an empty text."""
    found = re.fullmatch(r"(\d{1,3}) ?(?:-|to) ?(\d{1,3})", _tidy(text), re.ASCII)
    low, high = (int(found[1]), int(found[2])) if found else (0, 0)
    if low >= high:
        return ""
    if 1 < low <= 10 and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    if high - low + 1 == 66:  # a d66 is two dice, read as tens and units
        return f"d33+d34{low - 2:+}".removesuffix("+0")
    return f"d{high - low + 1}{low - 1:+}".removesuffix("+0")


def named(sides: Sequence[int]) -> str:
    """Names dice by their sizes, so that (20, 6, 6) becomes “d20 + 2d6”."""
    counts = {size: sides.count(size) for size in sides}
    return " + ".join(f"{n if n > 1 else ''}d{size}" for size, n in counts.items())


def is_meant(text: str) -> bool:
    """Says whether the text looks like an attempt at dice, good or bad, and not like words."""
    typed = _tidy(text)
    if re.search(r"[^\s+-]\s+[^\W\d]{2}", typed):  # a word of its own, as in “2d6 hounds”
        return False
    return bool(re.fullmatch(r"(\d+\s*[+-]\s*)?(\d+d|d[\d%])[\d\s%d+-]*\S*", typed))


def times(text: str, count: int) -> str:
    """Multiplies a dice expression, so that 1d6+1 twice becomes 2d6+2."""

    def scaled(term: re.Match[str]) -> str:
        if term[4]:
            return f"{term[1]}{int(term[4]) * count}"
        return f"{term[1]}{int(term[2] or 1) * count}d{term[3]}"

    return _TERM.sub(scaled, _tidy(text)).removeprefix("+")


def _tidy(text: str) -> str:
    return as_figures(text).lower()
