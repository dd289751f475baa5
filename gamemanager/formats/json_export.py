"""Reads and writes Game Manager's own JSON export, of some records or of a whole campaign."""

from hashlib import sha256
from typing import Any

import msgspec

from gamemanager.core.errors import Problem, at
from gamemanager.core.records.own_fields import OwnField
from gamemanager.core.records.record_types import Record
from gamemanager.core.value import Value, document
from gamemanager.formats import json_reading, limits, picture_sizes

FORMAT, VERSION = "gamemanager", 2
NULL = msgspec.Raw(b"null")
_LATER = ("fields", "adventure")  # keys that are written only when they say something


class Lineage(Value, frozen=True, omit_defaults=True):
    """Lists a record's earlier versions, so that an import can tell an edit from a conflict."""

    versions: tuple[str, ...] = ()  # fingerprints of those that it descends from, oldest first
    withheld: tuple[str, ...] = ()  # the fields that were blanked for a player
    edited: float = 0  # when, by its sender's clock
    parts: dict[str, str] = {}  # digests of a person as they were last imported, for merging
    gm_versions: tuple[str, ...] = ()  # as `versions`, but covering what only a GM sees too


class ExportedStep(Value, frozen=True):
    command: msgspec.Raw
    lines: msgspec.Raw
    pieces: tuple[int, ...]  # the places of its state's parts among the fight's


class ExportedFight(Value, frozen=True, kw_only=True):
    id: str
    encounter: str
    name: str
    ruleset: str
    started: float
    cursor: int
    pending: msgspec.Raw = NULL
    closed: str = ""
    pieces: tuple[msgspec.Raw, ...]
    steps: tuple[ExportedStep, ...]


class Export(Value, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    records: tuple[Record, ...] = ()
    lineage: dict[str, Lineage] = {}  # by record
    entries: dict[str, tuple[dict[str, Any], ...]] = {}  # rows of tables, to be merged by name
    fields: tuple[OwnField, ...] = ()  # the campaign's own, of those on these records' sheets
    settings: dict[str, Any] = {}  # whole tables, the clock and so on
    fights: tuple[ExportedFight, ...] = ()
    pictures: dict[str, bytes] = {}  # by SHA-256
    adventure: bool = False  # it has all that its links lead to


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None


def write(export: Export) -> bytes:
    """Returns the JSON, with a line to each record or fight so that errors can point to one."""

    def lines(value: object) -> bytes:
        if isinstance(value, tuple) and value:
            return b"[\n" + b",\n".join(map(msgspec.json.encode, value)) + b"\n]"
        return msgspec.json.encode(value)

    fields = [(k, v) for k, v in msgspec.structs.asdict(export).items() if v or k not in _LATER]
    data = b"{\n" + b",\n".join(b'"%b": %b' % (k.encode(), lines(v)) for k, v in fields) + b"\n}\n"
    try:
        json_reading.check_size(data)
        too_much = len(data) > limits.JSON_BYTES or len(export.records) > limits.RECORDS
    except Problem:
        too_much = True
    if too_much:
        raise Problem("That is more than can be imported again. Export less, or save a copy.")
    return data


def is_ours(data: bytes) -> bool:
    try:
        return bool(json_reading.read(data, _Header).format == FORMAT)
    except Problem:
        if b'"%b"' % FORMAT.encode() in data[:200]:
            raise
        return False


def read(data: bytes) -> Export:
    version = json_reading.read(data, _Header).version
    if type(version) is not int or version < 1:
        raise Problem("Its `version` is not a version of this format.")
    if version > VERSION:
        raise Problem("It was saved by a newer Game Manager. Update to import it.")
    export = json_reading.read(data, Export)
    if len(export.records) > limits.RECORDS:
        raise Problem(f"It has over {limits.RECORDS:,} records. Split it into smaller files.")
    json_reading.check_values({"entries": document(export.entries), "settings": export.settings})
    for part in (export.records, export.fights, export.fields):
        if len({each.id for each in part if each.id}) < len(part):
            raise Problem("Two things in it have the same `id`, or one has none.")
    for digest, picture in export.pictures.items():
        with at(f"the picture {digest[:12]}"):
            picture_sizes.check(picture)
            if sha256(picture).hexdigest() != digest:
                raise Problem("It is damaged.")
    return export
