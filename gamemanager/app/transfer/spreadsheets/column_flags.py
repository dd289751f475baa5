"""Reads the command line's `--column "Theirs=Ours"`."""

from collections.abc import Iterable, Sequence

from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem
from gamemanager.core.text import shortened
from gamemanager.formats.spreadsheet.columns import ColumnSet
from gamemanager.formats.spreadsheet.sheet_layout import (
    GM_NOTES,
    LEFT_OUT,
    NEW_FIELD,
    NEW_GM_FIELD,
    SHARED_TARGETS,
    target_title,
)

_OTHER_TARGETS = {
    spreadsheet_cells.key(target_title(target)): target
    for target in (GM_NOTES, NEW_FIELD, NEW_GM_FIELD, LEFT_OUT)
} | {"": LEFT_OUT}


class ColumnFlags:
    def __init__(self, flags: Sequence[str], columns: ColumnSet) -> None:
        self._targets: dict[str, str] = {}  # by the key of their header
        self._unused: dict[str, str] = {}
        for flag in flags:
            theirs, equals, ours = (part.strip() for part in flag.rpartition("="))
            if not (equals and theirs):
                raise Problem(f'--column “{shortened(flag)}”: Write it like "Weapon=Name".')
            known = [column.header for column in columns.called(ours)]
            target = known[0] if known else _OTHER_TARGETS.get(spreadsheet_cells.key(ours))
            if not target:
                raise Problem(
                    f"--column: There is no column “{shortened(ours)}” here. After the = put one "
                    "of ours, such as Name, Notes or Secret, or “New field”, or nothing."
                )
            self._targets[spreadsheet_cells.key(theirs)] = target
            self._unused[spreadsheet_cells.key(theirs)] = theirs

    def is_named(self, header: str) -> bool:
        return bool(self._targets) and spreadsheet_cells.key(header[:200]) in self._targets

    def targets(self, labels: Iterable[str]) -> dict[str, str]:
        """Returns where the flags send the columns of one sheet, by label."""
        found: dict[str, str] = {}
        for label in filter(self.is_named, labels):
            target = self._targets[spreadsheet_cells.key(label)]
            if target in found.values() and target not in SHARED_TARGETS:
                raise Problem(f"--column sends two columns to “{target}”.")
            found[label] = target
            self._unused.pop(spreadsheet_cells.key(label), None)
        return found

    def check_all_used(self) -> None:
        for theirs in self._unused.values():
            raise Problem(f"--column: No spreadsheet has a column “{shortened(theirs)}”.")
