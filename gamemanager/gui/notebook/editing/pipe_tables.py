"""Makes Markdown tables, and moves the caret between their cells."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import pairwise

from gamemanager.gui.notebook.editing.selected_text import SelectedText

TABLE_ROW = re.compile(r" {0,3}\|")
TABLE_RULE = re.compile(r" {0,3}\|(?: *:?-+:? *(?:\||$))+ *$")
BAR = re.compile(r"(?<!\\)\|")


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(BAR.sub(r"\\|", " ".join(cell.split())) for cell in cells) + " |"


def table_text(rows: Sequence[Sequence[str]]) -> str:
    width = max(map(len, rows))
    head, *body = (_row([*row, *[""] * (width - len(row))]) for row in rows)
    return "\n".join((head, _row(["---"] * width), *body))


def spreadsheet_cells(pasted: str) -> list[list[str]]:
    """Returns the rows that a spreadsheet copied, or nothing if the text is not a grid of cells."""
    if "\t" not in pasted:
        return []
    try:
        rows = [row for row in csv.reader(io.StringIO(pasted), "excel-tab", strict=True) if row]
    except csv.Error:  # a cell merely begins with a quotation mark
        rows = [line.split("\t") for line in pasted.splitlines() if line]
    is_grid = len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) > 1
    is_list = all(re.fullmatch(r"[•\u25e6\u25aa*-]?|\d+[.)]", row[0].strip()) for row in rows)
    return rows if is_grid and not is_list else []


def _cells(line: str) -> list[tuple[int, int]]:
    """Returns where the words of each cell start and end."""
    bars = [each.start() for each in BAR.finditer(line)]
    if line[bars[-1] + 1 :].strip():
        bars.append(len(line))
    spans = []
    for left, right in pairwise(bars):
        cell = line[left + 1 : right]
        start = right - len(cell.lstrip()) if cell.strip() else min(left + 2, right)
        spans.append((start, start + len(cell.strip())))
    return spans


def is_in_table(now: SelectedText) -> bool:
    return all(TABLE_ROW.match(line) for line in now.lines)


def as_table(now: SelectedText) -> SelectedText:
    """Makes a table of the selected lines, or a blank one. A table becomes plain lines again."""
    if is_in_table(now):
        table = now.grown_over(TABLE_ROW)
        lines = (line for line in table.lines if not TABLE_RULE.match(line))
        plain = ("\t".join(line[start:end] for start, end in _cells(line)) for line in lines)
        return table.typed("", "\n".join(plain))
    if now.selected.strip():
        rows = [re.split(r"\t| {2,}", line) for line in now.lines if line.strip()]
        return now.at(*now.line_span).typed_apart("", table_text(rows))
    blank = table_text([["Heading", "Heading"], ["", ""]])
    return now.at(now.line_span[1]).typed_apart("| ", "Heading", blank.removeprefix("| Heading"))


def with_new_row(now: SelectedText) -> SelectedText:
    end = now.line_span[1]
    if end < len(now.text) and TABLE_RULE.match(now.at(end + 1).lines[0]):
        end = now.at(end + 1).line_span[1]
    return now.at(end).typed("\n| ", "", _row([""] * max(1, len(_cells(now.lines[0]))))[2:])


def at_next_cell(now: SelectedText, forward: bool) -> SelectedText | None:
    """Selects the next cell, adding a row after the last. Returns None where Tab should leave."""
    table, spans = now.grown_over(TABLE_ROW), list[tuple[int, int]]()
    at = table.start
    for line in table.lines:
        if not TABLE_RULE.match(line):
            spans += [(at + start, at + end) for start, end in _cells(line)]
        at += len(line) + 1
    if not forward:
        earlier = [span for span in spans if "|" in now.text[span[1] : now.start]]
        return now.at(*earlier[-1]) if earlier else None
    if later := next((span for span in spans if "|" in now.text[now.end : span[0]]), None):
        return now.at(*later)
    return with_new_row(now) if now.lines[0].strip("| ") else None
