"""Defines what a fillable sheet holds besides its pages, and what comes back in a filled one."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import Value
from gamemanager.formats import json_reading, limits

PDF_ENDING, PDF_START = ".pdf", b"%PDF-"
CREATOR, KEYWORDS = "Game Manager", "Game Manager fillable sheet"
INVITATION = "Shaded boxes can be filled in and sent back to the GM"  # at the foot of each page
PRINTING_MARK, VERSION = "gamemanager-form:", 1
HIDDEN_LABEL = "The sheet as it was sent, for Game Manager to compare with"
DAMAGED = "The part of it that says whose sheet it is has been lost or damaged. Send a new sheet."


class FormBox(Value, frozen=True):
    """Describes one thing that changes in play, as it was printed."""

    key: str
    label: str
    value: str  # for a row of ticks, how many were ticked
    fields: tuple[str, ...]  # the names of the PDF's fields: one to write in, or one for each tick
    is_ticked: bool = False


class FormPrinting(Value, frozen=True, kw_only=True):
    """Holds one sheet as it was sent. It travels in a hidden field, which every viewer keeps."""

    id: str
    ruleset: str
    character: Character  # as a player sees it
    boxes: tuple[FormBox, ...]


class FilledForm(NamedTuple):
    printing: FormPrinting
    values: Mapping[str, str]  # by key; a box whose page has been taken out is not here
    comments: Sequence[str]  # typed over the page, outside any box
    has_drawings: bool
    file: bytes
    saved: float  # in seconds since 1970, if the viewer noted it, and otherwise 0
    arrived: float  # the file's own date


def is_pdf(path: Path) -> bool:
    """Goes by how the file begins, or by its ending if that is a PDF's."""
    try:
        with path.open("rb") as file:
            return path.suffix.lower() == PDF_ENDING or file.read(5) == PDF_START
    except OSError:
        return False


def as_hidden_text(printing: FormPrinting) -> str:
    packed = base64.b64encode(zlib.compress(msgspec.json.encode(printing))).decode()
    return f"{PRINTING_MARK}{VERSION}:{packed}"


def from_hidden_text(text: str) -> FormPrinting:
    version, _, packed = text.removeprefix(PRINTING_MARK).partition(":")
    if not (text.startswith(PRINTING_MARK) and version.isdecimal()):
        raise Problem(DAMAGED)
    if version != str(VERSION):
        raise Problem("It was made by a newer Game Manager. Update to open it.")
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.b64decode(packed), limits.PAGE_BYTES)
    except (ValueError, zlib.error) as error:
        raise Problem(DAMAGED) from error
    if not unpacker.eof:
        raise Problem(DAMAGED)
    json_reading.check_size(data)
    return json_reading.read(data, FormPrinting)
