"""Surveys an ODS workbook, in which one element can stand for millions of cells."""

from gamemanager.core.errors import Problem, at
from gamemanager.core.text import shortened
from gamemanager.formats.workbooks.survey import SheetSurvey, WorkbookSurvey
from gamemanager.formats.workbooks.xml_parts import Attributes, XmlParts

CONTENT, MANIFEST = "content.xml", "META-INF/manifest.xml"
_CELLS = ("table:table-cell", "table:covered-table-cell")
_VALUES = {f"office:{each}value" for each in ("", "string-", "date-", "time-", "boolean-")}
_VALUES |= {"office:value-type", "table:formula"}


def is_locked(parts: XmlParts) -> bool:
    tags: set[str] = set()
    if MANIFEST in parts:
        parts.parse(MANIFEST, lambda tag, _: tags.add(tag))
    return "manifest:encryption-data" in tags


def read(parts: XmlParts) -> WorkbookSurvey:
    cells = _Cells()
    try:
        parts.parse(CONTENT, cells.start, cells.text, cells.end)
    except Problem:
        with at(f"sheet “{shortened(next(reversed(cells.found), ''))}”"):
            raise
    return cells.found


class _Cells:
    def __init__(self) -> None:
        self.found = WorkbookSurvey()
        self._sheet = SheetSurvey()
        self._row = self._column = 0
        self._rows = self._columns = 0  # how often the open row and the open cell are repeated
        self._in_comment = self._in_paragraph = False

    def start(self, tag: str, attributes: Attributes) -> None:
        place = self._row, self._column
        if tag in _CELLS:
            self._columns = _count(attributes, "table:number-columns-repeated")
            if not _VALUES.isdisjoint(attributes):
                self._fill(sum(map(len, map(attributes.__getitem__, _VALUES & {*attributes}))))
                self._sheet.merge(
                    place, self._row + _count(attributes, "table:number-rows-spanned") - 1
                )
            if attributes.get("office:value-type") == "percentage":
                for column in range(self._column, self._column + self._columns):
                    rows = self._sheet.percents.setdefault(column, set())
                    rows.update(range(self._row, self._row + self._rows))
        elif tag == "table:table-row":
            self._rows, self._column = _count(attributes, "table:number-rows-repeated"), 0
        elif tag == "table:table":
            self._sheet, self._row = self.found.begin(attributes.get("table:name", "")), 0
        elif tag == "office:annotation":
            self._in_comment = True
        elif tag == "text:p":
            self._in_paragraph = True
            self.text(" ")
        elif tag == "text:s":
            self._sheet.add_letters(_count(attributes, "text:c") * self._rows * self._columns)

    def text(self, text: str) -> None:
        if self._in_comment:
            if self._in_paragraph:
                self._sheet.comment((self._row, self._column), text)
        elif self._in_paragraph and self._columns and not text.isspace():
            self._fill(len(text))
        else:
            self._sheet.add_letters(len(text) * self._rows * self._columns)

    def end(self, tag: str) -> None:
        if tag in _CELLS:
            self._column, self._columns = self._column + self._columns, 0
        elif tag == "table:table-row":
            self._row += self._rows
        elif tag == "office:annotation":
            self._in_comment = False
        elif tag == "text:p":
            self._in_paragraph = False

    def _fill(self, letters: int) -> None:
        self._sheet.fill(self._row, self._column, self._rows, self._columns)
        self._sheet.add_letters(letters * self._rows * self._columns)


def _count(attributes: Attributes, name: str) -> int:
    if not 0 <= (count := int(attributes.get(name, 1))) < 2**31:
        raise ValueError(name)
    return count
