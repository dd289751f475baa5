"""Sorts the rows of a table by what one of its columns holds."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.campaign.indexing.record_rows import record_from
from gamemanager.app.library.table.columns import NAME_ID, RecordColumn, reading
from gamemanager.core.errors import Problem
from gamemanager.core.spreadsheet_cells import CellValue
from gamemanager.core.text import name_order

SortKey = tuple[int, int, str]  # figures and ranked choices come before other text
_FIGURE = re.compile(r"[+-]?\d{1,12}")


class RowOrder:
    """Holds the order of one column. A row keeps its place when it is edited."""

    def __init__(self, campaign: Campaign, column: RecordColumn, backwards: bool) -> None:
        self._campaign, self.column, self.backwards = campaign, column, backwards
        self._keys: dict[str, SortKey | None] = {}  # by record; None for an empty cell

    def sorted(
        self, rows: Sequence[IndexEntry], step: Callable[[], None] = lambda: None
    ) -> list[IndexEntry]:
        """Returns the rows in order, with those whose cell is empty last either way."""
        keys = self._keys
        self._place([row for row in rows if row.id not in keys], step)
        filled = [row for row in rows if keys[row.id]]
        filled.sort(key=lambda row: keys[row.id] or (), reverse=self.backwards)
        return filled + [row for row in rows if not keys[row.id]]

    def _place(self, rows: list[IndexEntry], step: Callable[[], None]) -> None:
        column, key_of = self.column, cache(self._key_of)
        if column.id == NAME_ID:
            self._keys |= {row.id: (1, 0, row.sort_key) for row in rows}
            return
        self._keys |= {row.id: None for row in rows if row.kind not in column.cells.kinds}
        wanted = (row.id for row in rows if row.kind in column.cells.kinds)
        for record_id, body in self._campaign.json_of(wanted):
            step()
            try:
                value = column.cells.show(reading(record_from(body or b"")))
            except Problem:
                value = ""
            self._keys[record_id] = key_of(value)

    def _key_of(self, value: CellValue) -> SortKey | None:
        if isinstance(value, int) or _FIGURE.fullmatch(value):
            return 0, int(value), ""
        if not value.strip():
            return None
        if value in self.column.cells.choices:  # the rules list them from least to most
            return 0, self.column.cells.choices.index(value), ""
        return 1, 0, name_order(value.strip()[:200])
