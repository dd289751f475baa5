"""Lays a form's fields over the pages of a PDF."""

from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from itertools import count
from typing import Any, NamedTuple

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    StreamObject,
    TextStringObject,
)

from gamemanager.core.records.record_types import Character
from gamemanager.core.text import shortened
from gamemanager.core.value import new_id
from gamemanager.formats.pdf_form import form_contents
from gamemanager.formats.pdf_form.form_contents import HIDDEN_LABEL, FormBox, FormPrinting

Rectangle = tuple[float, float, float, float]  # left, top, right, bottom, in points from the top
HIDDEN, PRINTS = 2, 4  # an annotation's flags
READ_ONLY, MANY_LINES = 1, 4096  # a field's flags
INK = "0.12 0.13 0.16"


class BoxOnPage(NamedTuple):
    key: str
    label: str
    value: str  # for a row of ticks, how many are ticked
    page: int
    place: Rectangle
    ticks: Sequence[Rectangle] = ()
    has_lines: bool = False
    drawn_on: int | None = None  # a spare page, on which its value is drawn in its place


class SheetOnPages(NamedTuple):
    character: Character  # as a player sees it
    ruleset: str
    first_page: int
    boxes: Sequence[BoxOnPage]


def with_fields(pdf: bytes, page_count: int, title: str, sheets: Iterable[SheetOnPages]) -> bytes:
    """Returns the first pages of a PDF as a form. The pages after them are the spare ones."""
    form = _Form(PdfReader(BytesIO(pdf)).pages, page_count)
    for sheet in sheets:
        boxes = tuple(form.add_box(box) for box in sheet.boxes)
        printing = FormPrinting(
            id=new_id(), ruleset=sheet.ruleset, character=sheet.character, boxes=boxes
        )
        form.add_hidden(sheet.first_page, form_contents.as_hidden_text(printing))
    return form.finished(title)


def _object(value: Any) -> PdfObject:
    """Turns plain data into a PDF's. A string is a name, unless it is a `TextStringObject`."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{k}"): _object(v) for k, v in value.items()})
    if isinstance(value, list | tuple):
        return ArrayObject(map(_object, value))
    if isinstance(value, str):
        return NameObject(f"/{value}")
    return NumberObject(value) if isinstance(value, int) else FloatObject(round(value, 2))


class _Form:
    def __init__(self, pages: Sequence[PageObject], page_count: int) -> None:
        self._source, self._writer = pages, PdfWriter()
        self._pages = [self._writer.add_page(page) for page in pages[:page_count]]
        self._fields: list[IndirectObject] = []
        self._names: set[str] = set()
        self._blank = self._drawing(b"", (0, 0, 1, 1))
        stroke = f"{INK} rg 0 0 10 10 re f 1 G 1.3 w 1 J 1 j 2.4 5 m 4.3 3 l 7.7 7.2 l S"
        self._tick = self._drawing(stroke.encode(), (0, 0, 10, 10))

    def _drawing(
        self, marks: bytes, bounds: Sequence[float], resources: PdfObject | None = None
    ) -> IndirectObject:
        stream = StreamObject()
        stream.set_data(marks)
        about: dict[str, Any] = {"Type": "XObject", "Subtype": "Form", "BBox": bounds}
        about["Resources"] = resources or {}
        stream.update({NameObject(f"/{key}"): _object(each) for key, each in about.items()})
        return self._writer._add_object(stream.flate_encode() if marks else stream)

    def _from_the_bottom(self, page: int, place: Rectangle) -> Rectangle:
        height = float(self._pages[page].mediabox.height)
        return place[0], height - place[3], place[2], height - place[1]

    def _add(self, page: int, place: Rectangle, label: str, entries: Mapping[str, Any]) -> str:
        """Adds a field, and returns its name. Some viewers show that, so it follows the label."""
        stem = shortened(label.replace(".", " "), 100)  # a full stop would make it two fields
        tries = (f"{stem} ({n})" if n > 1 else stem for n in count(1))
        self._names.add(name := next(each for each in tries if each not in self._names))
        widget = {
            "Type": "Annot",
            "Subtype": "Widget",
            "Rect": self._from_the_bottom(page, place),
            "F": PRINTS,
            "T": TextStringObject(name),
            "TU": TextStringObject(label),
            **entries,
        }
        added = self._writer.add_annotation(page, _object(widget))  # type: ignore[arg-type]
        assert added.indirect_reference
        self._fields.append(added.indirect_reference)
        return name

    def add_box(self, box: BoxOnPage) -> FormBox:
        if box.ticks:
            names = tuple(self._add_tick(box, number) for number in range(len(box.ticks)))
            return FormBox(box.key, box.label, box.value, names, True)
        entries = {
            "FT": "Tx",
            "Ff": MANY_LINES if box.has_lines else 0,
            "V": TextStringObject(box.value),
            # At size 0, a line that is too long for its box is made smaller.
            "DA": TextStringObject(f"/Helv {9 if box.has_lines else 0} Tf {INK} rg"),
            "AP": {"N": self._value_as_drawn(box)},
        }
        name = self._add(box.page, box.place, box.label, entries)
        return FormBox(box.key, box.label, box.value, (name,))

    def _value_as_drawn(self, box: BoxOnPage) -> IndirectObject:
        """Takes the look of a value from its spare page, so that any alphabet shows."""
        if box.drawn_on is None:
            return self._blank
        spare = self._source[box.drawn_on]
        contents, resources = spare.get_contents(), spare["/Resources"].clone(self._writer)
        marks = contents.get_data() if contents is not None else b""
        return self._drawing(marks, self._from_the_bottom(box.page, box.place), resources)

    def _add_tick(self, box: BoxOnPage, number: int) -> str:
        state, length = "Yes" if number < int(box.value) else "Off", len(box.ticks)
        entries = {
            "FT": "Btn",
            "V": state,
            "AS": state,
            "DA": TextStringObject(f"/ZaDb 0 Tf {INK} rg"),
            "MK": {"CA": TextStringObject("4")},  # a tick, for a viewer that draws its own
            "AP": {"N": {"Yes": self._tick, "Off": self._blank}},
        }
        label = f"{box.label}: {number + 1} of {length}" if length > 1 else box.label
        return self._add(box.page, box.ticks[number], label, entries)

    def add_hidden(self, page: int, text: str) -> None:
        entries = {"FT": "Tx", "F": HIDDEN, "Ff": READ_ONLY, "V": TextStringObject(text)}
        self._add(page, (0, 0, 1, 1), HIDDEN_LABEL, entries | {"AP": {"N": self._blank}})

    def finished(self, title: str) -> bytes:
        font = {"Type": "Font", "Subtype": "Type1"}
        fonts = {
            "Helv": font | {"BaseFont": "Helvetica", "Encoding": "WinAnsiEncoding"},
            "ZaDb": font | {"BaseFont": "ZapfDingbats"},
        }
        writer, look = self._writer, TextStringObject(f"/Helv 9 Tf {INK} rg")
        held = {name: writer._add_object(_object(each)) for name, each in fonts.items()}
        form = _object({"Fields": self._fields, "DA": look, "DR": {"Font": held}})
        writer.root_object[NameObject("/AcroForm")] = writer._add_object(form)
        writer.add_metadata(
            {
                "/Title": title,
                "/Creator": form_contents.CREATOR,
                "/Keywords": form_contents.KEYWORDS,
            }
        )
        writer.write(written := BytesIO())
        return written.getvalue()
