"""Writes a random table as a page of Markdown, and reads such a page back."""

import re

from gamemanager.core.errors import Problem
from gamemanager.core.markdown.front_matter import front_matter
from gamemanager.core.markdown.notes import markdown_of
from gamemanager.core.random_tables import chances, row_text
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import RandomTable

_MARK = re.compile(r"^random-table:[ \t]*(repeats|no repeats)[ \t]*\r?$", re.M)


def _line(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def _roll(row: RandomRow) -> str:
    return str(row.low) if row.low == row.high else f"{row.low}–{row.high}"


def markdown_rows(table: RandomTable) -> str:
    """Returns the rows alone, as a Markdown table."""
    drawn = [row_text.DRAWN] if any(row.drawn for row in table.rows) else []
    header = [table.dice or "Weight", "Result", *drawn]
    lines = [_line(*header), _line(*["---"] * len(header))]
    for row in table.rows:
        mark = ["yes" if row.drawn else ""] if drawn else []
        lines.append(_line(_roll(row) if table.dice else str(row.weight), row.text, *mark))
    return "".join(lines)


def table_page(table: RandomTable, more_front_matter: str = "") -> str:
    """Returns the page: a mark in its front matter, the rows, and then the table's notes.

    `more_front_matter` is whole lines of YAML, such as the table's tags.
    """
    mark = f"random-table: {'no repeats' if table.no_repeats else 'repeats'}\n"
    notes = f"\n{markdown_of(table)}" if table.notes else ""
    return f"---\n{mark}{more_front_matter}---\n{markdown_rows(table)}{notes}"


def table_from_page(name: str, text: str) -> RandomTable | None:
    """Returns the table that a page holds, or None if the page has no such mark.

    It raises a Problem that names the row if the page is marked but cannot be read.
    """
    front = front_matter(text)
    mark = _MARK.search(text, 0, front.end)
    if not mark:
        return None
    lines = re.findall(r"[^\n]*\n|[^\n]+", text[front.end :])
    rule = next((at for at, line in enumerate(lines) if at and row_text.is_table_rule(line)), 0)
    if not rule:
        raise Problem("It is marked as a random table, but has no table of rows.")
    end = next((at for at in range(rule, len(lines)) if "|" not in lines[at]), len(lines))
    cells = [row_text.table_cells(line) for line in (lines[rule - 1], *lines[rule + 1 : end])]
    read = row_text.read_cells(cells, has_header=True)
    notes = "".join(lines[: rule - 1]).lstrip() + re.sub(r"\A\r?\n", "", "".join(lines[end:]))
    table = RandomTable(
        name=name,
        tags=front.tags,
        notes=notes,
        markdown=True,
        dice=read.dice,
        rows=read.rows,
        no_repeats=mark[1] == "no repeats",
    )
    chances.check(table)
    return table
