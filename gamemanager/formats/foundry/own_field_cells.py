"""Finds what a Foundry actor has for the fields that a campaign has put on its sheets."""

from collections.abc import Mapping, Sequence

from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import MOST_IN_A_COUNTER, OwnField
from gamemanager.formats.foundry.fields import FoundryFields

# The names that a field may have for each part of an actor, besides its label in the notes.
_NAMES = {
    "bio.concept": ("Concept",),
    "experience.value": ("XP",),
    "movementRate": ("Move rating", "Movement rate"),
}


def by_path(
    actor: FoundryFields, fields: Sequence[OwnField], labels: Mapping[str, str]
) -> dict[str, tuple[str, str]]:
    """Returns a header and a cell for each part of the actor that one of the fields can hold.

    A field is known by the name that it has, or by the one that it was made with.
    """
    known = {own_fields.id_for(each.name): each for each in fields}
    known = {each.id: each for each in fields} | known
    found = {}
    for path in (*_NAMES, *labels):
        names = (*_NAMES.get(path, ()), *([labels[path]] if path in labels else []))
        field = next(filter(None, (known.get(own_fields.id_for(name)) for name in names)), None)
        if field and (text := actor.text(path)) and _fits(field, text):
            found[path] = field.name, text
    return found


def _fits(field: OwnField, text: str) -> bool:
    try:
        most = MOST_IN_A_COUNTER
        value = spreadsheet_cells.whole(text, -most, most) if field.counter else text
        own_fields.check_value(field, value)
    except Problem:
        return False
    return True
