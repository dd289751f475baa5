"""Defines the text fields and counters that a GM adds to sheets, and reads and sets their values.

The campaign lists the fields that are on every sheet. A character holds each value together with
its field's name, the GM-only ones apart, so that a record can be read without its campaign. A value
whose field the campaign does not list belongs to that one sheet.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from hashlib import blake2b
from itertools import count
from typing import NamedTuple

from msgspec import UNSET

from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import (
    CHARACTER_KINDS,
    Character,
    CharacterKind,
    FieldValue,
)
from gamemanager.core.text import shortened
from gamemanager.core.value import Value, replace

OWN_FIELDS = "own_fields"  # the setting that lists the campaign's fields
MOST_IN_A_COUNTER, MOST_FIELDS = 999_999_999, 60
LONGEST_FIELD_NAME, LONGEST_FIELD_TEXT = 40, 2000


class OwnField(Value, frozen=True, kw_only=True):
    id: str
    name: str
    counter: bool = False  # otherwise it holds a line of text
    gm_only: bool = False
    kinds: tuple[CharacterKind, ...] = CHARACTER_KINDS

    @property
    def blank(self) -> int | str:
        return 0 if self.counter else ""


class SheetField(NamedTuple):
    """Holds one field as it stands on one sheet."""

    field: OwnField
    value: int | str
    shared: bool  # the campaign lists it; otherwise it is this sheet's alone

    @property
    def text(self) -> str:
        return f"{self.value:,}".replace("-", "−") if isinstance(self.value, int) else self.value


def id_for(name: str, taken: Collection[str] = ()) -> str:
    """Returns a new field's id. It comes from the name, so two campaigns' “Cash” are one field."""
    seeds = (f"{number} {spreadsheet_cells.key(name)}".encode() for number in count())
    ids = (blake2b(seed, digest_size=6).hexdigest() for seed in seeds)
    return next(each for each in ids if each not in taken)


def held(who: Character) -> list[SheetField]:
    """Returns the values that the record holds, described by the record alone."""
    return [
        SheetField(
            OwnField(id=e.id, name=e.name, counter=isinstance(e.value, int), gm_only=gm_only),
            e.value,
            False,
        )
        for gm_only, entries in ((False, who.own_fields), (True, who.gm_fields))
        for e in entries or ()
    ]


def on_sheet(shared: Sequence[OwnField], who: Character) -> list[SheetField]:
    """Returns the campaign's fields that are on this sheet, in order, and then the sheet's own."""
    own = {each.field.id: each for each in held(who)}
    found = []
    for field in shared:
        if field.id in own and own[field.id].field.counter == field.counter:
            found.append(SheetField(field, own.pop(field.id).value, True))
        elif who.kind in field.kinds and field.id not in own:
            found.append(SheetField(field, field.blank, True))
    return [*found, *own.values()]


def holding(who: Character, fields: Iterable[SheetField]) -> Character:
    """Returns the character with exactly these fields. The campaign's blank ones are not stored."""
    kept = [each for each in fields if each.value or not each.shared]
    # The campaign's fields go by id, so that reordering them changes no record.
    kept.sort(key=lambda each: (not each.shared, each.field.id if each.shared else ""))

    def entries(gm_only: bool) -> tuple[FieldValue, ...]:
        return tuple(FieldValue(f.id, f.name, v) for f, v, _ in kept if f.gm_only == gm_only)

    return replace(who, own_fields=entries(False) or UNSET, gm_fields=entries(True) or UNSET)


def value_of(who: Character, field: OwnField) -> int | str:
    entries = (*(who.own_fields or ()), *(who.gm_fields or ()))
    return next((each.value for each in entries if each.id == field.id), field.blank)


def with_value(
    shared: Sequence[OwnField], who: Character, field: OwnField, value: int | str
) -> Character:
    """Sets one value. A field that is not on the sheet yet joins it."""
    if isinstance(value, int) and abs(value) > MOST_IN_A_COUNTER:
        raise Problem(f"{field.name} can go no further than {MOST_IN_A_COUNTER:,} either way.")
    if isinstance(value, str) and len(value) > LONGEST_FIELD_TEXT:
        raise Problem(f"{field.name} holds at most {LONGEST_FIELD_TEXT:,} letters.")
    fields = {each.field.id: each for each in on_sheet(shared, who)}
    new = SheetField(field, value, field in shared)
    fields[field.id] = fields.get(field.id, new)._replace(value=value)
    return holding(who, fields.values())


def typed_count(text: str, before: int) -> int:
    """Reads what is typed in a counter: “+50” and “-20” change it, and “300” or “=-5” set it."""
    typed = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text))
    typed = re.sub(r"\s|(?<=\d),(?=\d{3}(?!\d))", "", typed)
    if not re.fullmatch(r"(=?[+-]?\d{1,12}([+-]\d{1,12})*)?", typed):
        raise Problem(f"“{shortened(text)}” is not a whole number. Type 300, +50 or -20.")
    start = before if typed.startswith(("+", "-")) else 0
    total = start + sum(map(int, re.findall(r"[+-]?\d+", typed)))
    if abs(total) > MOST_IN_A_COUNTER:
        raise Problem(f"A counter can go no further than {MOST_IN_A_COUNTER:,} either way.")
    return total
