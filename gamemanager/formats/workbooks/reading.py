"""Reads each sheet of a workbook as the text that its cells show."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from gamemanager.core.errors import Problem
from gamemanager.core.text import listed, shortened
from gamemanager.core.worker_thread import on_a_thread
from gamemanager.formats import file_reading, limits
from gamemanager.formats.spreadsheet import error_cells
from gamemanager.formats.spreadsheet.grid import Grid
from gamemanager.formats.workbooks import ods_survey, xls_survey, xlsx_survey
from gamemanager.formats.workbooks.survey import (
    TOO_MUCH,
    Place,
    SheetSurvey,
    WorkbookSurvey,
    cell_name,
)
from gamemanager.formats.workbooks.xml_parts import XmlParts

DAMAGED = "It is damaged, or is not an XLSX, XLS or ODS workbook. Save it again."
LOCKED = "It is protected by a password. Save a copy without one, and import that."
MOST_QUOTED = 20  # comments or errors of one sheet


def read(data: bytes, step: Callable[[], None]) -> list[Grid]:
    def stepped() -> None:
        try:
            step()
        except Exception as stop:
            raise _Stopped(stop) from None

    with _with_plain_errors():
        surveys = _survey(data, stepped)
        surveys.check()
        if not surveys:
            raise Problem(DAMAGED)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return [
                _grid(_loaded(book, each.name, stepped), surveys[each.name], stepped)._replace(
                    is_hidden=each.visible != SheetVisibleEnum.Visible
                )
                for each in book.sheets_metadata
                if each.typ == SheetTypeEnum.WorkSheet
            ]


def _loaded(book: CalamineWorkbook, name: str, step: Callable[[], None]) -> CalamineSheet:
    return on_a_thread(lambda: book.get_sheet_by_name(name, load_merged_cells=False), step)


class _Stopped(Exception):
    """Carries whatever the caller raised to stop the reading, which is no fault of the file."""


@contextmanager
def _with_plain_errors() -> Iterator[None]:
    try:
        yield
    except _Stopped as stopped:
        raise stopped.args[0] from None
    except (Problem, KeyboardInterrupt, SystemExit):
        raise
    except xls_survey.Locked as error:
        raise Problem(LOCKED) from error
    except BaseException as error:  # a broken file raises every kind, and a panic is no Exception
        raise Problem(DAMAGED) from error


def _survey(data: bytes, step: Callable[[], None]) -> WorkbookSurvey:
    if data.startswith(file_reading.OLD_OFFICE):
        return xls_survey.read(data, step)
    parts = XmlParts(data, step)
    if xlsx_survey.BOOK in parts:
        return xlsx_survey.read(parts)
    if ods_survey.is_locked(parts):
        raise Problem(LOCKED)
    return ods_survey.read(parts)


def _grid(sheet: CalamineSheet, survey: SheetSurvey, step: Callable[[], None]) -> Grid:
    rows: list[list[str]] = []
    errors: list[str] = []
    empty, left = list[str](), sheet.start[1] if sheet.start else 0
    loaded: Iterable[list[Any]] = sheet.iter_rows(preserve_errors=True) if sheet.start else []
    for number, values in enumerate(loaded):
        if values.count("") == len(values):
            rows.append(empty)
            continue
        step()
        row = [""] * left
        for column, value in enumerate(values, left):
            if isinstance(value, str):
                row.append(value)
            elif isinstance(value, CellError):
                errors.append(cell_name((number, column)))
                row.append(error_cells.marked(value.value, errors[-1]))
            else:
                row.append(_text(value, number in survey.percents.get(column, ())))
        rows.append(row)
    for place, formula in survey.formulas.items():
        _put(rows, place, formula)
    _fill_merged(rows, survey)
    more = [f"{len(errors) - MOST_QUOTED:,} more"] if len(errors) > MOST_QUOTED else []
    failed = [f"A formula gives an error in {listed(errors[:MOST_QUOTED] + more)}."]
    return Grid(sheet.name, rows, remarks=(*(failed if errors else ()), *_comments(survey)))


def _text(value: object, is_percent: bool) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if is_percent:
        return f"{value * 100:.15g}%"
    # A spreadsheet shows 15 digits, and so hides the error in 0.1 + 0.2.
    return str(int(value)) if float(value).is_integer() else f"{value:.15g}"


def _put(rows: list[list[str]], place: Place, text: str) -> None:
    number, column = place
    rows += [[]] * (number + 1 - len(rows))
    row = rows[number] = rows[number] or []  # empty rows share one list
    row += [""] * (column + 1 - len(row))
    row[column] = text


def _fill_merged(rows: list[list[str]], survey: SheetSurvey) -> None:
    """Gives a merged cell's text to each row that it spans, if the row has anything of its own.

    It is not repeated across columns, where it is a title or a heading over several.
    """
    if sum(max(0, min(last, len(rows)) - top) for (top, _), last in survey.merged) > limits.CELLS:
        raise Problem(TOO_MUCH)
    for (top, column), last in survey.merged:
        if top < len(rows) and column < len(rows[top]):
            for number in filter(rows.__getitem__, range(top + 1, min(last + 1, len(rows)))):
                _put(rows, (number, column), rows[top][column])


def _comments(survey: SheetSurvey) -> Iterator[str]:
    comments = [(place, " ".join(text.split())) for place, text in sorted(survey.comments.items())]
    for place, text in comments[:MOST_QUOTED]:
        yield f"The comment on {cell_name(place)} is not imported: “{shortened(text, 300)}”"
    if len(comments) > MOST_QUOTED:
        yield f"Of its {len(comments):,} comments, none is imported."
