"""Fits the fields that a file defines, and its records' values, to those of the campaign."""

from collections.abc import Iterable, Sequence

from gamemanager.app.campaign import field_holders
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem, at, within
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import OwnField
from gamemanager.core.records.record_types import Character, Record
from gamemanager.core.text import shortened
from gamemanager.core.value import replace


def counterpart(shared: Sequence[OwnField], theirs: OwnField) -> OwnField | None:
    """Returns the campaign's field of the same id, or else of the same name."""
    return next((each for each in shared if each.id == theirs.id), _called(shared, theirs.name))


def _called(shared: Sequence[OwnField], name: str) -> OwnField | None:
    key = spreadsheet_cells.key(name)
    return next((each for each in shared if spreadsheet_cells.key(each.name) == key), None)


def updated(shared: Sequence[OwnField], mine: OwnField, theirs: OwnField) -> OwnField:
    """Returns my field under the file's name, if that is a later one. No file makes it public."""
    is_later = theirs.id == mine.id and theirs.revision > mine.revision
    if not is_later or _called(shared, theirs.name) not in (None, mine):
        return mine
    return replace(mine, name=theirs.name, kinds=theirs.kinds, revision=theirs.revision)


def with_field(shared: Sequence[OwnField], field: OwnField) -> tuple[OwnField, ...]:
    """Returns the fields with that one in place of its earlier self, or else at the end."""
    return tuple(({each.id: each for each in shared} | {field.id: field}).values())


def check_values(who: Character) -> None:
    """Refuses values that the window would not have allowed."""
    values = own_fields.held(who)
    within("The number of its fields", len(values), 0, 3 * own_fields.MOST_FIELDS)
    if len({each.field.id for each in values}) < len(values):
        raise Problem("Two of its fields have the same `id`.")
    for field, value, _ in values:
        with at(f"the field “{shortened(field.name)}”"):
            if own_fields.tidy_name(field.name) != field.name:
                raise Problem("Its name has stray spaces or line breaks.")
            own_fields.check_value(field, value)


def fitted(shared: Sequence[OwnField], theirs: Character, from_a_player: bool) -> Character:
    """Returns a file's character under the campaign's fields. A player sets no GM-only one."""
    if from_a_player:
        hidden = [each for each in shared if each.gm_only]
        values = own_fields.held(theirs)
        kept = [v for v in values if v.field.gm_only or counterpart(shared, v.field) not in hidden]
        theirs = own_fields.holding(theirs, kept)
    return own_fields.conformed(shared, theirs)


def all_conformed(
    campaign: Campaign, shared: Sequence[OwnField], imported: Iterable[Record]
) -> list[Record]:
    """Returns the imported records, and any others that change, under the fields after import."""
    records = {
        r.id: own_fields.conformed(shared, r) if isinstance(r, Character) else r for r in imported
    }
    if tuple(shared) != campaign.rulebook.own_fields:
        for who in field_holders.every(campaign):
            if (now := own_fields.conformed(shared, who)) != who:
                records.setdefault(who.id, now)
    return list(records.values())
