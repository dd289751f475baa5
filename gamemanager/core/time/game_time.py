"""Reads and writes time in the game's world, which is counted in minutes."""

import re
from datetime import datetime

from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.text import as_figures, counted

HOUR = 60
DAY = 24 * HOUR
UNITS = {"minutes": 1, "hours": HOUR, "days": DAY, "weeks": 7 * DAY, "months": 30 * DAY}


def span(minutes: int) -> str:
    """Writes a length of time in its largest exact unit, or in days and hours if it has none."""
    unit = next(u for u in reversed(UNITS) if minutes % UNITS[u] == 0) if minutes else "minutes"
    larger = {"minutes": "hours", "hours": "days"}.get(unit)
    if larger and minutes > UNITS[larger]:
        larger = "days" if minutes > DAY else larger
        whole, rest = divmod(minutes, UNITS[larger])
        return f"{counted(whole, larger[:-1])} {span(rest)}"
    return counted(minutes // UNITS[unit], unit[:-1])


def rough_span(minutes: int) -> str:
    """Writes a wait of over two days in whole days, rounded up so that it is always long enough."""
    return span(minutes + -minutes % DAY if minutes > 2 * DAY else minutes)


def parse_span(text: str) -> int:
    part = r"(\d{1,5})\s*([a-z]+)[\s,]*"
    typed = as_figures(text).lower()
    if re.fullmatch(f"(?:{part})+", typed):
        amounts = [
            (int(number), [size for unit, size in UNITS.items() if unit.startswith(word)])
            for number, word in re.findall(part, typed.replace("mins", "min"))
        ]
        if all(len(sizes) == 1 for _, sizes in amounts):
            return sum(number * sizes[0] for number, sizes in amounts)
    raise Problem(f"“{text}” is not a length of time. Write it like “3 weeks” or “2 days 6 hours”.")


def parse_rolled_span(text: str) -> tuple[str, int]:
    """Reads text such as “d8 hours”, and returns its dice and the minutes in its unit."""
    amount, _, word = as_figures(text).rpartition(" ")
    unit = UNITS.get(word.lower().removesuffix("s") + "s")
    if not unit or not amount:
        raise Problem(f"“{text}” needs dice and a unit of time, such as “d8 hours”.")
    dice.parse(amount)
    return amount, unit


def date(minutes: int) -> str:
    day, rest = divmod(minutes, DAY)
    return f"Day {day + 1}, {rest // HOUR:02}:{rest % HOUR:02}"


def parse_date(text: str) -> int:
    found = re.fullmatch(
        r"(?:day)?\s*(\d{1,6})[\s,]+([01]?\d|2[0-3])[:.]([0-5]\d)", as_figures(text).lower()
    )
    if not found or not int(found[1]):
        raise Problem(f"“{text}” is not a date. Write it like “Day 12, 21:40”.")
    return (int(found[1]) - 1) * DAY + int(found[2]) * HOUR + int(found[3])


def real_time(seconds: int) -> datetime | None:
    """Returns the local time at so many seconds after 1970, or None if a file gives nonsense."""
    try:
        return datetime.fromtimestamp(seconds) if seconds else None
    except (OverflowError, OSError, ValueError):
        return None
