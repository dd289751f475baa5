"""Holds the one list of what players may see of a record.

Every file, card and sheet for players is built from it. A field that is not named here is withheld.
"""

from typing import Any, TypeVar

from gamemanager.core.records import gm_only_text
from gamemanager.core.records.record_types import (
    Carried,
    Character,
    FieldValue,
    Item,
    Named,
    Relative,
)
from gamemanager.core.value import Value, replace

V = TypeVar("V", bound=Value)

_NOTES = ("notes", "markdown")
_LOOKS = ("portrait", "icon", "colour")
_OF_ANY_RECORD = ("id", "kind", "name", *_LOOKS, "origin", "trashed", "profiles", *_NOTES)
FIELDS: dict[type[Value], tuple[str, ...]] = {
    Character: (
        *_OF_ANY_RECORD,
        "agency",
        "role",
        "played_by",
        "age",
        "family",
        "carry",
        "inventory",
        "dead",
        "own_fields",
    ),
    Item: _OF_ANY_RECORD,
    Carried: ("id", "item", "count", "equipped", "profiles"),
    FieldValue: ("id", "name", "value"),
    Relative: ("relation", "name"),
}
_NESTED = (tuple, Value)
TAGS = ("house",)  # it says where the figures come from, and cards print it


def fields(value: Value) -> tuple[str, ...]:
    """Returns the fields that a player gets. An NPC's notes are the GM's own."""
    listed = FIELDS.get(type(value)) or next(FIELDS[s] for s in type(value).__mro__ if s in FIELDS)
    if isinstance(value, Character) and value.kind == "npc":
        return tuple(name for name in listed if name not in _NOTES)
    return listed


def withheld_fields(value: Value) -> tuple[str, ...]:
    listed = fields(value)
    return tuple(name for name in value.__struct_fields__ if name not in listed)


def for_a_player(value: V) -> V:
    """Builds a new record from the listed fields alone, and its notes from their unmarked text."""
    parts = {}
    for name in fields(value):
        part = getattr(value, name)
        parts[name] = _part(part) if isinstance(part, _NESTED) else part
    if "notes" in parts:
        parts["notes"] = gm_only_text.visible(parts["notes"])
    if isinstance(value, Named):
        parts["tags"] = tuple(tag for tag in value.tags if tag in TAGS)
    return type(value)(**parts)


def for_a_card(record: Character | Item) -> Character | Item:
    """Returns what a card shows: all that a player's file has, and an NPC's unmarked notes.

    A card has special actions too. One that is for a player is made from the player's version.
    """
    shown = replace(for_a_player(record), notes=gm_only_text.visible(record.notes))
    if isinstance(record, Character) and isinstance(shown, Character):
        return replace(shown, special_actions=record.special_actions)
    return shown


def _part(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_part, value))
    return for_a_player(value) if isinstance(value, Value) else value
