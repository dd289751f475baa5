"""Reads and writes the file in which one character travels between the GM and its player."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from gamemanager.core.errors import Problem, at
from gamemanager.core.records import player_visible
from gamemanager.core.records.own_fields import OwnField
from gamemanager.core.records.record_types import Character, Item, Page
from gamemanager.core.value import Value
from gamemanager.formats import json_reading, limits, picture_sizes
from gamemanager.formats.json_export import Export, Lineage

FORMAT, VERSION, ENDING = "gamemanager-sheet", 1, ".gmsheet"


class SheetEdit(Value, frozen=True):
    """Holds what a player did to a sheet between two sendings. It never changes once made."""

    id: str
    before: Character | None  # None where the player made the character
    after: Character


class DeclinedChange(Value, frozen=True):
    edit: str  # the id of the last edit that was reviewed along with it
    text: str


class _AnySheet(Value, frozen=True, kw_only=True, tag_field="for"):
    format: str = FORMAT
    version: int = VERSION
    sent: float = 0  # in seconds since 1970, by its sender's clock
    character: Character
    entries: dict[str, tuple[dict[str, Any], ...]] = {}  # rows of tables, to be merged by name
    pictures: dict[str, bytes] = {}  # by SHA-256


class SheetForPlayer(_AnySheet, frozen=True, kw_only=True, tag="player"):
    settings: dict[str, Any] = {}
    fields: tuple[OwnField, ...] = ()
    gear: tuple[Item, ...] = ()
    handouts: tuple[Page, ...] = ()
    reviewed: tuple[str, ...] = ()  # the ids of the player's edits that the GM has answered
    declined: tuple[DeclinedChange, ...] = ()
    has_rules: bool = True  # False for one made from a JSON export, which has only the character


class SheetForGm(_AnySheet, frozen=True, kw_only=True, tag="gm"):
    edits: tuple[SheetEdit, ...] = ()  # all that the GM is not known to have answered, in order


SheetFile = SheetForPlayer | SheetForGm


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None


def has_ending(path: Path) -> bool:
    return path.suffix.lower() == ENDING


def is_ours(data: bytes) -> bool:
    """Says whether a file begins as a sheet does, even if it is cut short."""
    return b'"%b"' % FORMAT.encode() in data[:200]


def write(sheet: SheetFile) -> bytes:
    data = msgspec.json.encode(sheet) + b"\n"
    if len(data) > limits.JSON_BYTES:
        raise Problem(
            f"The sheet of {sheet.character.title} is over {limits.JSON_BYTES // limits.MB} MB, "
            "which is more than can be opened again. Use fewer or smaller pictures."
        )
    return data


def read(data: bytes) -> SheetFile:
    json_reading.check_size(data)
    header = json_reading.read(data, _Header)
    if header.format != FORMAT or type(header.version) is not int or header.version < 1:
        raise Problem("It is not a character sheet from Game Manager.")
    if header.version > VERSION:
        raise Problem("It was saved by a newer Game Manager. Update to open it.")
    sheet: SheetFile = json_reading.read(data, SheetFile)  # type: ignore[arg-type]
    if isinstance(sheet, SheetForPlayer):
        json_reading.check_values(sheet.settings)
        ids = [each.id for each in (sheet.character, *sheet.gear, *sheet.handouts)]
    else:
        ids = [sheet.character.id, *(edit.id for edit in sheet.edits)]
        versions = (each for edit in sheet.edits for each in (edit.before, edit.after) if each)
        if any(each.id != sheet.character.id for each in versions):
            raise Problem("It holds changes to more than one character.")
    if len({*ids} - {""}) < len(ids):
        raise Problem("Two things in it have the same `id`, or one has none.")
    for digest, picture in sheet.pictures.items():
        with at(f"the picture {digest[:12]}"):
            picture_sizes.check(picture)
            if sha256(picture).hexdigest() != digest:
                raise Problem("It is damaged.")
    return sheet


def as_export(sheet: SheetFile) -> Export:
    """Returns a sheet's character alone, for a campaign that imports it as it would any record."""
    who = sheet.character
    past = Lineage(withheld=player_visible.withheld_fields(who), edited=sheet.sent)
    return Export(
        records=(who,),
        lineage={who.id: past},
        fields=sheet.fields if isinstance(sheet, SheetForPlayer) else (),
        pictures={key: data for key, data in sheet.pictures.items() if key in who.pictures()},
    )
