"""Remarks on cells that a spreadsheet program seems to have changed, and on ranges read as dice."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal, InvalidOperation

from gamemanager.core import dice, spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import RecordDraft
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.text import counted, shortened
from gamemanager.formats.spreadsheet.columns import ColumnSet
from gamemanager.formats.spreadsheet.import_rows import ImportRow

CHANGED = "A spreadsheet program may have changed it by itself."
_NUMBER = r"[-+]?\d*[.,]?\d+(?:e[-+]?\d+)?"
_CONVERTED = re.compile(rf"{_NUMBER}%?|\d\d?:\d\d(:\d\d)?( [ap]m)?|true|false", re.IGNORECASE)
_CONVERTIBLE = re.compile(r"\d[\d\s/.:-]*( ?[ap]m)?|[a-z]{3,9}[ -]?\d{1,4}|\d\d?[ -][a-z]{3,9}")
_DIGITS_KEPT = Decimal("1e-5")  # a long number is saved as 1.23457E+15


class CellRemarks:
    def __init__(self, columns: ColumnSet) -> None:
        wordy = [c for c in columns.all if not c.choices and not c.about.startswith("A whole")]
        self._wordy = {(kind, c.header): c for c in wordy for kind in c.kinds}
        self._gm_only = columns.gm_only
        self._of_dice = {key for key, c in self._wordy.items() if is_for_dice(c.about)}
        self._kinds_with_dice = {kind for kind, _ in self._of_dice}

    def of(self, line: ImportRow, before: Character | Item, is_known: bool) -> Iterator[str]:
        """Yields the remarks on a row that is read over the record `before`."""
        if not (is_known or before.kind in self._kinds_with_dice):
            return
        for header, text in line.cells.items():
            key = before.kind, header
            as_dice = dice.for_range(text) if key in self._of_dice else ""
            may_be_converted = is_known and key in self._wordy and _is_converted(text)
            if not (as_dice or may_be_converted):
                continue
            was = str(self._wordy[key].show(RecordDraft(before, lambda name: None)))
            if was != text and as_dice:
                yield f"{header} “{text}” is a range, and is taken as {as_dice}."
            elif was != text and _could_become(was, text):
                how = f"was “{shortened(was)}” and is now “{text}”"
                yield f"{header} {'differs' if header in self._gm_only else how}. {CHANGED}"


def warning(remarks_by_record: Iterable[Sequence[str]]) -> list[str]:
    """Returns one remark for a whole import, if any of its records has a changed cell."""
    count = sum(any(each.endswith(CHANGED) for each in some) for some in remarks_by_record)
    told = (
        f"A spreadsheet program seems to have changed cells of {counted(count, 'record')}, as it "
        "does when it turns 0042 into 42. See the remarks on them. To edit records, export them "
        "as Excel (XLSX)."
    )
    return [told] if count else []


def is_for_dice(about: str) -> bool:
    return about == spreadsheet_cells.DICE.about


def _is_converted(text: str) -> bool:
    return len(text) < 40 and (bool(_CONVERTED.fullmatch(text)) or spreadsheet_cells.is_date(text))


def _could_become(was: str, now: str) -> bool:
    if was.lower() == now.lower():
        return True
    if spreadsheet_cells.is_date(now) or ":" in now:
        return bool(_CONVERTIBLE.fullmatch(was.lower())) and not was.isdigit()
    new = _number(now)
    if new is None:
        return False
    margin = abs(new) * _DIGITS_KEPT if "e" in now.lower() or len(was) > 15 else Decimal(0)
    readings = (_number(was), _number(was.replace(",", "")))
    return any(old is not None and abs(old - new) <= margin for old in readings)


def _number(text: str) -> Decimal | None:
    typed = re.sub(r"^\((\d+)\)$", r"-\1", text).removesuffix("%").replace(",", ".")
    try:
        number = Decimal(typed)
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number.adjusted()) < 400 else None
