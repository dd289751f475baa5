"""Reads and writes CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice

from gamemanager.core.errors import Problem
from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.formats import limits

SEPARATORS = ",;\t|"
HEADER_SEARCH_ROWS = 60  # rows, for the header
# Text that a spreadsheet would take for a formula goes out behind an apostrophe.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_FENCED = re.compile(r"```\w*\r?\n(.*\n)```\s*", re.DOTALL)  # as when copied from a chat


class _Unsplittable(Problem):
    """The quotation marks do not enclose whole cells."""


def read(
    text: str, score: Callable[[list[str]], int], step: Callable[[], None] = lambda: None
) -> list[list[str]]:
    """Returns the rows, split by whichever separator gives the header that scores best.

    If none gives a known header, it is the one that splits the most rows alike.
    """
    csv.field_size_limit(limits.CELL_CHARACTERS)
    if len(text) > limits.CELLS:
        limits.check_grid(0, sum(map(text.count, SEPARATORS + "\n")))
    if fenced := _FENCED.fullmatch(text):
        text = "\n" + fenced[1]  # the rows keep their numbers
    tops = {separator: _top(text, separator) for separator in SEPARATORS}

    step()
    # Scoring is slow, and a row is the same for every separator that it does not hold.
    scored = cache(lambda cells: score([*cells]))
    headers = {
        separator: max(top, key=lambda row: scored((*row,)), default=[])
        for separator, top in tops.items()
    }

    def fit(separator: str) -> tuple[int, int, int]:
        if best := scored((*headers[separator],)):
            return best, 0, 0
        widths = Counter(len(row) for row in tops[separator] if len(row) > 1)
        return 0, *max(((rows, width) for width, rows in widths.items()), default=(0, 0))

    said = re.match(r'"?sep=([,;\t|])', text)
    separator = said[1] if said else max(SEPARATORS, key=fit)
    _check_not_resaved(text, separator, headers[separator])
    step()
    return _split(text.rstrip("\r\n"), separator, step)


def _top(text: str, separator: str) -> list[list[str]]:
    top = io.StringIO(text[:100_000], newline="")
    rows = csv.reader(top, delimiter=separator, skipinitialspace=True)
    return [*islice(rows, HEADER_SEARCH_ROWS)]


def _check_not_resaved(text: str, separator: str, header: list[str]) -> None:
    """Refuses a file that a spreadsheet opened with the wrong separator, and then saved.

    That pads the header with the other separator, or quotes whole rows as single cells.
    """
    if len(header) < 2:
        return
    is_padded = header[-1].endswith((*{",", ";"} - {separator},))
    lone = {row[0] for row in _top(text, separator) if len(row) == 1 and '"' in row[0]}
    if is_padded or any(len(_top(row, separator)[0]) == len(header) for row in lone):
        raise Problem(
            "A spreadsheet program has opened it with the wrong separator and saved it again, "
            "which has mixed up its cells. Go back to the file as it was before. To edit records "
            "in a spreadsheet program, export them as Excel (XLSX)."
        )


def _split(text: str, separator: str, step: Callable[[], None]) -> list[list[str]]:
    with suppress(_Unsplittable):
        return _gathered(_rows(text, separator, quoted=True), step)
    # The csv module has no way to allow spaces after a closing quotation mark.
    unpadded = re.sub(r'("(?:[^"]|"")*+"|"[^"]*+\Z)([ \xa0]*)', _unpadded, text)
    try:
        return _gathered(_rows(unpadded, separator, quoted=True), step)
    except _Unsplittable:
        if separator != "\t":
            raise
    return _gathered(_rows(text, separator, quoted=False), step)  # in plain TSV they are letters


def _gathered(found: Iterable[list[str]], step: Callable[[], None]) -> list[list[str]]:
    rows, empty, filled = list[list[str]](), list[str](), 0
    for row in found:
        if not (whole := "".join(row)):
            rows.append(empty)
            continue
        limits.check_grid(filled := filled + 1, 0)
        step()
        if "'" in whole:
            row = [c[1:] if "'" in c and c[0] == "'" and _FORMULA.match(c) else c for c in row]
        rows.append(row)
    return rows


def _unpadded(found: re.Match[str]) -> str:
    after = found.string[found.end() : found.end() + 1]
    return found[1] if after in (*SEPARATORS, "\r", "\n", "") else found[0]


def _rows(text: str, separator: str, quoted: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    number = 1
    try:
        mark = '"' if quoted else "\0"  # which no text that gets this far has
        for row in csv.reader(
            lines, delimiter=separator, quotechar=mark, skipinitialspace=True, strict=True
        ):
            yield row
            number += 1
    except csv.Error as error:
        cause = (
            f"a cell of over {limits.CELL_CHARACTERS:,} characters, or an unclosed quotation mark"
            if "field limit" in str(error)
            else "a quotation mark that is out of place or never closed. Put quotation marks "
            "round the whole cell, and double any inside it"
        )
        raise _Unsplittable(f"Row {number} has {cause}.") from error


def write(rows: Iterable[Sequence[CellValue]], separator: str) -> bytes:
    """Returns the rows as UTF-8 with a byte order mark, without which Excel misreads accents."""
    out = io.StringIO(newline="")
    csv.writer(out, delimiter=separator).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")
