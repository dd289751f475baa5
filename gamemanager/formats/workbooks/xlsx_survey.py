"""Surveys an XLSX workbook."""

import posixpath
from array import array
from functools import lru_cache

from gamemanager.core.errors import Problem, at
from gamemanager.core.text import shortened
from gamemanager.formats.workbooks import survey
from gamemanager.formats.workbooks.survey import Place, SheetSurvey, WorkbookSurvey
from gamemanager.formats.workbooks.xml_parts import Attributes, XmlParts

BOOK, STYLES, STRINGS = "xl/workbook.xml", "xl/styles.xml", "xl/sharedStrings.xml"
MOST_LISTED, MOST_STRINGS = 400_000, 2_000_000  # styles and the like, and different texts
LAST_COLUMN = 16_384  # Excel's own
_BUILT_IN_PERCENTS = ("9", "10")


def read(parts: XmlParts) -> WorkbookSurvey:
    found, percents, lengths = WorkbookSurvey(), _percent_styles(parts), _string_lengths(parts)
    targets = {each["Id"]: each["Target"] for each in _relations(parts, BOOK)}
    for tag, listed in _elements(parts, BOOK):
        if tag != "sheet":
            continue
        part = targets[next(value for name, value in listed.items() if name.endswith(":id"))]
        sheet = found.begin(listed["name"])
        with at(f"sheet “{shortened(listed['name'])}”"):
            cells = _Cells(sheet, percents, lengths)
            parts.parse(part, cells.start, cells.text)
            for related in _relations(parts, part):
                if related["Type"].endswith("/comments") and related["Target"] in parts:
                    _read_comments(parts, related["Target"], sheet)
    return found


def _elements(parts: XmlParts, name: str) -> list[tuple[str, Attributes]]:
    found: list[tuple[str, Attributes]] = []

    def start(tag: str, attributes: Attributes) -> None:
        if len(found) > MOST_LISTED:
            raise Problem(survey.TOO_MUCH)
        found.append((_local(tag), attributes))

    if name in parts:
        parts.parse(name, start)
    return found


def _relations(parts: XmlParts, name: str) -> list[Attributes]:
    """Returns the links from a part, each with the whole path of its target."""
    folder, file = posixpath.split(name)
    return [
        each | {"Target": posixpath.normpath(posixpath.join(folder, each["Target"])).lstrip("/")}
        for tag, each in _elements(parts, f"{folder}/_rels/{file}.rels")
        if tag == "Relationship"
    ]


def _percent_styles(parts: XmlParts) -> set[str]:
    is_percent, styles, section = dict.fromkeys(_BUILT_IN_PERCENTS, True), list[str](), ""
    for tag, attributes in _elements(parts, STYLES):
        if tag in ("numFmts", "cellXfs", "cellStyleXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            is_percent[attributes["numFmtId"]] = survey.is_percent(attributes["formatCode"])
        elif (section, tag) == ("cellXfs", "xf"):
            styles.append(attributes.get("numFmtId", ""))
    return {str(number) for number, each in enumerate(styles) if is_percent.get(each)}


def _string_lengths(parts: XmlParts) -> "array[int]":
    lengths = array("L")

    def start(tag: str, attributes: Attributes) -> None:
        if _local(tag) == "si":
            lengths.append(0)
        if max(len(lengths), int(attributes.get("uniqueCount", 0))) > MOST_STRINGS:
            raise Problem(survey.TOO_MUCH)

    def text(letters: str) -> None:
        if lengths:
            lengths[-1] += len(letters)

    if STRINGS in parts:
        parts.parse(STRINGS, start, text)
    return lengths


def _read_comments(parts: XmlParts, name: str, sheet: SheetSurvey) -> None:
    place: Place | None = None

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal place
        if _local(tag) == "comment":
            place = _place(attributes["ref"].partition(":")[0])

    parts.parse(name, start, lambda text: sheet.comment(place, text) if place else None)


class _Cells:
    """Follows a sheet's XML. It costs little for a row or a cell that has only a style."""

    def __init__(self, sheet: SheetSurvey, percents: set[str], lengths: "array[int]") -> None:
        self._sheet, self._percents, self._lengths = sheet, percents, lengths
        self._row = self._column = -1
        self._tag = ""
        self._cell: Attributes = {}

    def start(self, tag: str, attributes: Attributes) -> None:
        self._tag = tag = _local(tag)
        if tag == "c":
            self._cell, self._column = attributes, self._column + 1
            if "r" in attributes:
                self._row, self._column = _place(attributes["r"])
            elif self._column > LAST_COLUMN:
                raise Problem(survey.TOO_MUCH)
        elif tag == "row":
            self._row = int(attributes["r"]) - 1 if "r" in attributes else self._row + 1
            self._column = -1
        elif tag in ("v", "is", "f"):
            self._sheet.fill(self._row, self._column)
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self._sheet.merge(_place(first), _place(last or first)[0])

    def text(self, text: str) -> None:
        if self._tag not in ("v", "f") or text.isspace():
            return
        sheet, place, kind = self._sheet, (self._row, self._column), self._cell.get("t", "n")
        if self._tag == "f":
            if kind == "n":  # one that came to no text is of the type "str"
                sheet.formulas[place] = sheet.formulas.get(place, "=") + text
        elif kind == "s":
            sheet.add_letters(self._lengths[int(text)])
        elif kind == "n":
            sheet.formulas.pop(place, None)
            if self._cell.get("s", "0") in self._percents:
                sheet.percents.setdefault(self._column, set()).add(self._row)


def _local(tag: str) -> str:
    return tag.rpartition(":")[2] if ":" in tag else tag


def _place(name: str) -> Place:
    letters = name.rstrip("0123456789")
    if (row := int(name[len(letters) :])) < 1:
        raise ValueError(name)
    return row - 1, _column(letters)


@lru_cache(1024)
def _column(letters: str) -> int:
    if not (letters.isascii() and letters.isalpha() and len(letters) < 4):
        raise ValueError(letters)
    return sum((int(each, 36) - 9) * 26**n for n, each in enumerate(reversed(letters))) - 1
