"""Holds what a file says of one record, or why that cannot be imported."""

from typing import NamedTuple


class ImportRow(NamedTuple):
    """Holds what a file says of one record, as the cells of a spreadsheet row."""

    where: str  # such as "row 3"
    cells: dict[str, str]  # by header; none is empty
    headers: tuple[str, ...] = ()
    sheet: str = ""  # its title, which may name the kind
    notes: tuple[str, ...] = ()  # added to the record's own
    secrets: tuple[str, ...] = ()  # added to its secret
    labels: tuple[str, ...] = ()  # the starts of any earlier notes that those replace
    remarks: tuple[str, ...] = ()
    erased: tuple[str, ...] = ()  # the headers of cells that were emptied on purpose
    unless_known: bool = False  # a record of that name is left as it is
    kind: str = ""  # unless it has a Kind cell
    likely_kind: str = ""  # a weaker guess, which gives way to a like record of the same name


class RowFault(NamedTuple):
    """Says why one row cannot be imported."""

    file: str
    where: str
    name: str
    cause: str
    needs_kind: bool = False

    @property
    def header(self) -> str:
        """Returns the header of the column that is at fault, if one is."""
        start, _, _ = self.cause.partition("”: ")
        return start.removeprefix("column “") if start.startswith("column “") else ""

    def __str__(self) -> str:
        if self.cause.lower().startswith(self.where):
            return f"“{self.file}”: {self.cause}"
        return f"“{self.file}”, {self.where}, {self.cause}"
