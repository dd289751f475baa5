"""Finds the row of a sheet that holds its column headings."""

from collections.abc import Iterator, Sequence
from itertools import islice

from gamemanager.formats import limits
from gamemanager.formats.spreadsheet.columns import NAME, ColumnSet, tidy_row
from gamemanager.formats.spreadsheet.guessing import vocabulary
from gamemanager.formats.spreadsheet.guessing.vocabulary import LONGEST_HEADER
from gamemanager.formats.spreadsheet.sheet_layout import NO_HEADER

SEARCHED_ROWS = 50  # rows with something in them
NumberedRow = tuple[int, list[str]]


def filled_rows(rows: Sequence[list[str]], after: int = 0) -> Iterator[NumberedRow]:
    """Yields the number and the tidied cells of each row that is not empty."""
    for number, row in enumerate(islice(rows, after, None), after + 1):
        if any(row) and any(tidied := tidy_row(row[: limits.COLUMNS])):
            yield number, tidied


def top_rows(rows: Sequence[list[str]]) -> list[NumberedRow]:
    return list(islice(filled_rows(rows), SEARCHED_ROWS))


def _ours(row: list[str], columns: ColumnSet) -> set[str]:
    cells = filter(None, row[: limits.COLUMNS])
    return {c.header for cell in cells for c in columns.called(cell[:LONGEST_HEADER])[:1]}


def _recognised(row: list[str], columns: ColumnSet) -> int:
    others = map(vocabulary.synonym, filter(None, row[: limits.COLUMNS]))
    return len((_ours(row, columns) | {*others}) - {""})


def _width(row: list[str]) -> int:
    return len({*row} - {""})  # a merged title repeats itself in every cell


def score(row: list[str], columns: ColumnSet) -> int:
    """Says how much a row looks like a header. It is 0 unless it has a name or two known words."""
    ours = _ours(row, columns)
    if NAME in ours:
        return limits.COLUMNS + len(ours)
    known = _recognised(row, columns)
    return known if known > 1 or (known and _width(row) > 1) else 0


def guess(top: Sequence[NumberedRow], columns: ColumnSet) -> int:
    """Returns the number of the header's row, or NO_HEADER."""
    if not top:
        return NO_HEADER
    widths = sorted(_width(row) for _, row in top)
    usual = widths[len(widths) * 3 // 4]
    wide = [(n, row) for n, row in top if _width(row) >= min(usual, max(2, usual * 0.6))]
    named = [(n, row) for n, row in top if NAME in _ours(row, columns)]
    if best := [each for each in named if each in wide or len(_ours(each[1], columns)) > 1]:
        return max(best, key=lambda each: len(_ours(each[1], columns)))[0]
    wordy = [(n, row) for n, row in wide[:4] if _is_wordy(row)]
    known = [_recognised(row, columns) for _, row in wordy]
    if named and not any(known):
        return named[0][0]
    if not wordy or (usual == 1 and not any(known)):
        return NO_HEADER
    # A row of data may well hold one word that we know, such as “Weapon”.
    lead = 1 if usual == 1 or _width(wordy[0][1]) < usual else 2
    number = wordy[known.index(max(known)) if max(known) >= known[0] + lead else 0][0]
    is_data = not any(known) and (number != wide[0][0] or _has_figures(wordy[0][1]))
    return NO_HEADER if is_data else number


def _is_wordy(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    odd = sum(cell[0].isdigit() or len(cell) > LONGEST_HEADER for cell in cells)
    return 2 * odd <= len(cells)


def _has_figures(row: list[str]) -> bool:
    return any(cell.isdigit() for cell in row)
