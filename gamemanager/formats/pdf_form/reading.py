"""Reads what has been filled in on the sheets in a PDF, or says why there is nothing to read."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from pypdf import PdfReader
from pypdf.errors import DependencyError
from pypdf.generic import DictionaryObject, StreamObject, create_string_object

from gamemanager.core.errors import Problem
from gamemanager.core.text import as_it_looks
from gamemanager.formats import file_reading, limits
from gamemanager.formats.pdf_form import form_contents
from gamemanager.formats.pdf_form.form_contents import FilledForm, FormBox

ENCRYPTED = (
    "It is encrypted, so it cannot be read. Ask the player for a copy that was saved without a "
    "password or protection."
)
FLATTENED = (
    "It is one of our sheets, but it has been flattened: its boxes have become part of the page. "
    "Ask the player to send the file itself, and not a printed or exported copy."
)
NOT_FILLABLE = (
    "It was made by Game Manager for printing, and has no boxes to fill in. Only a sheet that was "
    "saved as a fillable PDF can be read back."
)
NOT_OURS = "It is a PDF, but not a fillable character sheet from Game Manager."
BROKEN = "It is a damaged PDF, or only part of one. Ask the player to send it again."

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would print each flaw that it mends


@dataclass
class _Marks:
    """Holds what has been put on one sheet's pages."""

    fields: dict[str, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    has_drawings: bool = False


def read(path: Path) -> list[FilledForm]:
    data = file_reading.read(path, limits.JSON_BYTES)
    if form_contents.PDF_START not in data[:1024]:
        raise Problem("It is not a PDF, despite its name." if data.strip() else "It is empty.")
    try:
        return _forms(PdfReader(BytesIO(data)), data, path.stat().st_mtime)
    except Problem:
        raise
    except DependencyError as error:  # which is for a cipher
        raise Problem(ENCRYPTED) from error
    except Exception as error:  # a damaged file raises errors of every kind in pypdf
        raise Problem(BROKEN) from error


def _forms(reader: PdfReader, data: bytes, arrived: float) -> list[FilledForm]:
    if reader.is_encrypted:
        raise Problem(ENCRYPTED)
    fields: dict[str, str] = {}
    sheets: dict[str, _Marks] = {}  # by the hidden text, which is on each sheet's first page
    marks = _Marks()
    for page in reader.pages:
        # Flattening can leave fields in the form's list, so only those on a page count.
        found = (each.get_object() for each in page.annotations or ())
        annotations = [each for each in found if isinstance(each, DictionaryObject)]
        on_page = dict(_fields(annotations))
        for name, value in on_page.items():
            if name.startswith(form_contents.HIDDEN_LABEL) and value:
                marks = sheets.setdefault(value, _Marks())
        fields |= on_page
        marks.fields |= on_page
        for each in annotations:
            kind, words = each.get("/Subtype"), _text(each.get_inherited("/Contents"))
            marks.comments += [words] if kind in ("/FreeText", "/Text") and words else []
            marks.has_drawings |= kind in ("/Ink", "/Stamp")
    if not sheets:
        raise Problem(_why_not(reader, bool(fields)))
    forms = []
    for hidden, marks in sheets.items():
        printing = form_contents.from_hidden_text(hidden)
        # Sheets that have been joined into one file share their fields' names.
        own = marks.fields if len(sheets) > 1 else fields
        present = (box for box in printing.boxes if all(name in own for name in box.fields))
        if not (values := {box.key: _value(box, own) for box in present}):
            raise Problem(FLATTENED)
        extras = (marks.comments, marks.has_drawings)
        forms.append(FilledForm(printing, values, *extras, data, _saved(reader), arrived))
    return forms


def _fields(annotations: list[DictionaryObject]) -> Iterator[tuple[str, str]]:
    for each in annotations:
        if each.get("/Subtype") == "/Widget":
            # Some viewers mark a tick only by the look that they choose for it.
            shown = each.get("/AS") if each.get_inherited("/FT") == "/Btn" else None
            yield str(each.get_inherited("/T", "")), _text(shown or each.get_inherited("/V"))


def _text(value: object) -> str:
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    if isinstance(value, str) and value.startswith("ï»¿"):  # UTF-8, which PDF 2.0 allows
        value = getattr(value, "original_bytes", value)
    if isinstance(value, bytes):
        value = value.decode("utf-8-sig", "replace")
    return as_it_looks(value, lines=True).strip() if isinstance(value, str) else ""


def _value(box: FormBox, fields: Mapping[str, str]) -> str:
    if box.is_ticked:
        return str(sum(fields[name].lstrip("/") not in ("Off", "") for name in box.fields))
    typed = "".join(fields[name] for name in box.fields)
    return box.value if as_it_looks(typed) == as_it_looks(box.value) else typed


def _saved(reader: PdfReader) -> float:
    with suppress(ValueError, OverflowError, OSError):
        if reader.metadata and (date := reader.metadata.modification_date):
            return date.timestamp()
    return 0


def _why_not(reader: PdfReader, has_fields: bool) -> str:
    about = reader.metadata
    words = "".join(reader.pages[0].extract_text().split()) if reader.pages else ""
    is_marked = about is not None and form_contents.KEYWORDS in (about.keywords or "")
    if is_marked or "".join(form_contents.INVITATION.split()) in words:
        return form_contents.DAMAGED if has_fields else FLATTENED
    return NOT_FILLABLE if about and about.creator == form_contents.CREATOR else NOT_OURS
