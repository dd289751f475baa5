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
from gamemanager.core.text import as_it_looks, shortened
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
    revision: int = 0  # goes up with each change, so that an old file cannot undo a renaming

    @property
    def title(self) -> str:
        """The name, marked if players must not see the value."""
        return f"{self.name} (GM only)" if self.gm_only else self.name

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


def tidy_name(typed: str) -> str:
    """Returns a field's name as it is stored, or raises a Problem that says why it will not do."""
    name = " ".join(as_it_looks(typed).split())
    if not 0 < len(name) <= LONGEST_FIELD_NAME:
        raise Problem(f"A field needs a name, of at most {LONGEST_FIELD_NAME} letters.")
    if ":" in name:
        raise Problem("A field’s name cannot hold a colon, which ends a name in a spreadsheet.")
    return name


def check_value(field: OwnField, value: int | str) -> None:
    if isinstance(value, int) and abs(value) > MOST_IN_A_COUNTER:
        raise Problem(f"{field.name} can go no further than {MOST_IN_A_COUNTER:,} either way.")
    if isinstance(value, str) and len(value) > LONGEST_FIELD_TEXT:
        raise Problem(f"{field.name} holds at most {LONGEST_FIELD_TEXT:,} letters.")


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
    check_value(field, value)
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


def conformed(shared: Sequence[OwnField], who: Character) -> Character:
    """Returns the character with each value under the campaign's field of that id, or that name.

    A value that cannot go there stays as a field of this sheet alone: words where the campaign has
    a counter, or a GM-only value where the campaign's field is public.
    """
    values = held(who)
    if not values:
        return who
    by_id = {field.id: field for field in shared}
    by_name = {spreadsheet_cells.key(field.name): field for field in shared}
    taken = {*by_id, *(each.field.id for each in values)}
    placed: dict[str, SheetField] = {}
    for own, value, _ in sorted(values, key=lambda each: each.field.id not in by_id):
        field = by_id.get(own.id) or by_name.get(spreadsheet_cells.key(own.name))
        if not field:
            placed[own.id] = SheetField(own, value, False)
            continue
        fitted = _as_held_by(field, value)
        exposed = own.gm_only and not field.gm_only
        if fitted is not None and not exposed and field.id not in placed:
            placed[field.id] = SheetField(field, fitted, True)
        elif value:
            mark = " (GM only)" if exposed else " (other)"
            name = own.name[: LONGEST_FIELD_NAME - len(mark)] + mark
            gm_only = own.gm_only or field.gm_only
            apart = replace(own, id=id_for(name, taken), name=name, gm_only=gm_only)
            taken.add(apart.id)
            placed[apart.id] = SheetField(apart, value, False)
    return holding(who, placed.values())


def _as_held_by(field: OwnField, value: int | str) -> int | str | None:
    if not field.counter:
        return str(value)
    return int(value or 0) if re.fullmatch(r"(-?[0-9]{1,9})?", str(value)) else None


def with_gm_values(shown: Character, mine: Character, theirs: Character) -> Character:
    """Adds the GM-only values of two versions to what players see. Mine outrank all others."""
    hidden = {each.id: each for each in mine.gm_fields or ()}
    public = tuple(each for each in shown.own_fields or () if each.id not in hidden)
    taken = {*hidden, *(each.id for each in public)}
    added = (each for each in theirs.gm_fields or () if each.id not in taken)
    return replace(shown, own_fields=public or UNSET, gm_fields=(*hidden.values(), *added) or UNSET)
