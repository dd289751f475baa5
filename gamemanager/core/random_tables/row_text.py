"""Reads rows that are pasted as cells, a Markdown table or a list, and fits rows to dice."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.random_tables import chances
from gamemanager.core.records import random_rows as limits
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.text import as_figures, as_it_looks, shortened, whole_number
from gamemanager.core.value import replace

_RANGE = re.compile(r"(-?\d{1,5})(?: ?(?:-|to|,|\.\.) ?(-?\d{1,5})| ?(\+))?[.):]?")
_DASH = "[-\u2010-\u2015\u2212]"
_NUMBERED = re.compile(
    rf"(\d+(?: ?(?:{_DASH}|to) ?\d+|\+)?)(?:[.):](?!\d) *| +(?:{_DASH} +)?|$)(.*)"
)
_BULLET = re.compile(r"[-*+•] +")
_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"(?=.*-)[\s|:-]+")
_ROLL_WORDS = ("roll", "die", "dice", "range", "no", "no.", "#", "number")
_WEIGHT_WORDS = ("weight", "weights")
_TEXT_WORDS = ("result", "results", "text", "entry", "outcome")
_USUAL_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100", "2d4", "2d6", "2d8", "2d10")
DRAWN = "Drawn"  # the heading of the column that marks drawn rows


class ReadRows(NamedTuple):
    dice: str  # empty if the rows have weights
    rows: tuple[RandomRow, ...]


def parse_roll(text: str, highest: int = 0) -> tuple[int, int]:
    """Reads “4”, “1–3” or “96-00”. “11+” reaches up to `highest`."""
    found = _RANGE.fullmatch(as_figures(text).strip("*` "))
    if not found:
        raise Problem(f"“{shortened(text)}” is not a roll. Write it like 4 or 1–3.")
    low, high = (
        10 ** len(each) if each in ("00", "000") else int(each)
        for each in (found[1], found[2] or found[1])
    )
    if found[1] == "00" and found[2] and found[2] != "00":
        low = 0  # the table counts from 00 to 99
    if high < low:
        raise Problem(f"“{text}” runs backwards. Write the lower roll first.")
    return low, max(high, highest) if found[3] else high


def parse_total(text: str) -> int:
    """Reads what the GM's own dice show, in which “00” is 100."""
    total = whole_number(text, -limits.LARGEST_ROLL, limits.LARGEST_ROLL)
    if total is None:
        raise Problem(f"“{shortened(text)}” is not a whole number. Type the total of your dice.")
    return parse_roll(text)[0] if text.strip() in ("00", "000") else total


def parse_weight(text: str) -> int:
    weight = whole_number(text, 1, limits.HEAVIEST)
    if weight is None:
        raise Problem(f"“{shortened(text)}” is not a weight from 1 to {limits.HEAVIEST:,}.")
    return weight


def spread(rows: Sequence[RandomRow], expression: str) -> tuple[RandomRow, ...]:
    """Shares the dice's totals among the rows by weight. Rows beyond the last total follow it."""
    totals = list(chances.totals(expression))
    totals += range(totals[-1] + 1, totals[-1] + 1 + len(rows) - len(totals))
    whole, done, start, fitted = sum(row.weight for row in rows), 0, 0, []
    for number, row in enumerate(rows, 1):
        done += row.weight
        end = min(max(start + 1, done * len(totals) // whole), len(totals) - len(rows) + number)
        fitted.append(replace(row, low=totals[start], high=totals[end - 1]))
        start = end
    return tuple(fitted)


def table_cells(line: str) -> list[str]:
    """Splits one line of a Markdown table."""
    cells = _BAR.split(line.strip().removeprefix("|"))
    cells = cells[:-1] if cells[1:] and not cells[-1] else cells
    return [cell.strip().replace("\\|", "|") for cell in cells]


def is_table_rule(line: str) -> bool:
    return "|" in line and bool(_RULE.fullmatch(line))


def _dice_in(heading: str) -> str:
    """Returns the dice that a heading such as “d6” or “Roll (2d6)” names, if it names any."""
    found = re.search(r"(?<!\w)\d*d(?:\d+|%)(?:[+-]\d*d?\d+)*(?!\w)", as_figures(heading).lower())
    bare = as_figures(heading).lower().strip("*` ")
    for each in (bare if dice.is_meant(bare) else "", found[0] if found else ""):
        try:
            chances.totals(each)
        except Problem:
            continue
        return each
    return ""


def _dice_for(rows: Sequence[RandomRow]) -> str:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    for each in (*_USUAL_DICE, "2d12", "2d20", "3d6", "4d6"):
        if (dice.parse(each).lowest, dice.parse(each).highest) == (low, high):
            return each
    if 0 < low < high:
        return f"d{high}" if high != 66 else "d67-1"
    return f"d{high - low + 1}{low - 1:+}" if low < 1 else f"d{high}"


def is_roll(cell: str) -> bool:
    return bool(_RANGE.fullmatch(as_figures(cell).strip("*` ")))


def read_list(text: str) -> ReadRows:
    """Reads a Markdown table, a numbered list, or plain lines that are each a row."""
    lines = [line for each in text.splitlines() if (line := as_it_looks(each))]
    if any(map(is_table_rule, lines)) or (lines and all(e.startswith("|") for e in lines)):
        cells = [table_cells(line) for line in lines if "|" in line and not is_table_rule(line)]
        return read_cells(cells, has_header=any(map(is_table_rule, lines)))
    numbered = [_NUMBERED.fullmatch(line) for line in lines]
    starts = [found[1] for found in numbered if found]
    # “3 goblins” and “2 wolves” are results, unless their numbers rise as a table's would.
    firsts = [int(re.split(r"\D", each)[0]) or 100 for each in starts]
    is_marked = any(re.match(rf"\d+(?:[.):]\s|{_DASH}\d+\s)", line) for line in lines)
    rises = len(starts) > 1 and firsts == sorted(set(firsts)) and firsts[0] in (1, 2, 3, 11)
    if 2 * len(starts) < len(lines) or not (is_marked or rises):
        return read_cells([[_BULLET.sub("", e, 1) if _BULLET.match(e) else e] for e in lines])
    cells = [
        [found[1], found[2]] if found else [line, ""]
        for line, found in zip(lines, numbered, strict=True)
    ]
    if set(starts) == {"1"} and all(numbered):  # Markdown lets every item be “1.”
        return read_cells([row[1:] for row in cells])
    return read_cells(cells, has_header=not numbered[0])


def read_cells(cells: Sequence[Sequence[str]], has_header: bool = False) -> ReadRows:
    """Reads rows of cells. A first column of rolls gives ranges, and one headed Weight weights."""
    body = [[" ".join(cell.split()) for cell in row] for row in cells if "".join(row).strip()]
    if len(body) > limits.MOST_ROWS + 1:
        raise Problem(f"A table can have at most {limits.MOST_ROWS:,} rows.")
    first = [cell.lower().strip("* ") for cell in body[0]] if body else [""]
    has_rolls = any(row[1:] for row in body) and (
        2 * sum(is_roll(row[0]) for row in body) >= len(body)
        or (has_header and bool(_dice_in(first[0])))
    )
    has_header = (
        has_header
        or any(cell in (*_ROLL_WORDS, *_WEIGHT_WORDS, *_TEXT_WORDS) for cell in first)
        or (has_rolls and bool(_dice_in(first[0]) or not re.search(r"\d", first[0])))
    )
    header, body = (first, body[1:]) if has_header else ([], body)
    weight_at = next((at for at, cell in enumerate(header) if cell in _WEIGHT_WORDS), -1)
    drawn_at = header.index(DRAWN.lower()) if DRAWN.lower() in header else -1
    roll_at = 0 if has_rolls and weight_at != 0 else -1
    expression = _dice_in(header[0]) if header and not roll_at else ""
    highest, rows = dice.parse(expression).highest if expression else 0, []
    for number, line in enumerate(body, 1):
        at = dict(enumerate(line))
        words = (c for i, c in at.items() if c and i not in (roll_at, weight_at, drawn_at))
        try:
            low, high = parse_roll(line[0], highest) if not roll_at else (1, 1)
            weight = parse_weight(at[weight_at]) if at.get(weight_at) else 1
            if len(text := " · ".join(words)) > limits.LONGEST_ROW:
                raise Problem(f"A row can have at most {limits.LONGEST_ROW:,} characters.")
        except Problem as problem:
            raise Problem(f"Row {number}: {problem}") from problem
        drawn = bool(at.get(drawn_at))
        rows.append(RandomRow(low=low, high=high, text=text, weight=weight, drawn=drawn))
    if not rows and not header:
        raise Problem("There are no rows to paste. Copy some cells, a table or a list first.")
    return ReadRows(expression or (_dice_for(rows) if rows and not roll_at else ""), tuple(rows))
