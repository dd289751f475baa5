"""Adds, changes, moves and removes the fields that a GM puts on sheets. Each is one undo step."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

import msgspec

from gamemanager.app.campaign import field_holders
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library.record_edits import ReportProgress, unreported
from gamemanager.app.transfer import exporting
from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import MOST_FIELDS, OWN_FIELDS, OwnField, SheetField
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.value import replace


def _checked_name(campaign: Campaign, typed: str, others: Iterable[OwnField]) -> str:
    name = own_fields.tidy_name(typed)
    exporting.columns(campaign.rulebook).check_free(name)
    for other in others:
        if spreadsheet_cells.key(other.name) == spreadsheet_cells.key(name):
            raise Problem(f"There is already a field called “{other.name}”.")
    return name


def _new(campaign: Campaign, wanted: OwnField, others: Sequence[OwnField]) -> OwnField:
    if len(others) >= MOST_FIELDS:
        raise Problem(f"A sheet holds at most {MOST_FIELDS} fields. Remove one first.")
    name = _checked_name(campaign, wanted.name, others)
    return replace(wanted, id=own_fields.id_for(name, [each.id for each in others]), name=name)


def _holders(campaign: Campaign, progress: ReportProgress) -> list[Character]:
    """Reads the sheets that hold values, which is the first third of a change to the fields."""
    return list(field_holders.every(campaign, lambda done, total: progress(done, 3 * total)))


def _commit(
    campaign: Campaign,
    label: str,
    fields: Sequence[OwnField],
    holders: Sequence[Character],
    progress: ReportProgress,
    first: Callable[[Character], Character] = lambda who: who,
) -> None:
    """Stores the fields, with every sheet that changes. `first` edits a sheet beforehand."""
    changed, done, total = [], count(len(holders)), 3 * len(holders)
    for who in holders:
        progress(next(done), total)
        if (now := own_fields.conformed(fields, first(who))) != who:
            changed.append(now)
    done = count(total - len(changed))
    settings = {OWN_FIELDS: tuple(fields) or None}
    campaign.commit(label, changed, settings=settings, step=lambda: progress(next(done), total))


def add(campaign: Campaign, wanted: OwnField, progress: ReportProgress = unreported) -> OwnField:
    """Puts a field on every sheet. One of that name on a single sheet becomes part of it."""
    shared = campaign.rulebook.own_fields
    field, holders = _new(campaign, wanted, shared), _holders(campaign, progress)
    # A single sheet's field keeps its id when it is renamed, and must not be taken for this one.
    values = (each for who in holders for each in own_fields.held(who))
    key = spreadsheet_cells.key(field.name)
    taken = {v.field.id for v in values if spreadsheet_cells.key(v.field.name) != key}
    field = replace(field, id=own_fields.id_for(field.name, taken | {f.id for f in shared}))
    _commit(campaign, f"Add the field {field.name}", (*shared, field), holders, progress)
    return field


def offered(campaign: Campaign, ruleset: Ruleset[Any]) -> list[OwnField]:
    """Returns the fields that a rule system offers and that the campaign does not have yet."""
    shared = campaign.rulebook.own_fields
    had = {key for each in shared for key in (each.id, own_fields.id_for(each.name))}
    rows = campaign.built_ins.offered_fields(ruleset.key)
    fields = (
        msgspec.convert(r | {"id": own_fields.id_for(str(r["name"]))}, OwnField) for r in rows
    )
    return [each for each in fields if each.id not in had]


def add_offered(
    campaign: Campaign, ruleset: Ruleset[Any], progress: ReportProgress = unreported
) -> None:
    fields = list(campaign.rulebook.own_fields)
    for each in offered(campaign, ruleset):
        fields.append(_new(campaign, each, fields))
    _commit(
        campaign,
        f"Add the fields of {ruleset.name}",
        fields,
        _holders(campaign, progress),
        progress,
    )


def change(campaign: Campaign, wanted: OwnField, progress: ReportProgress = unreported) -> None:
    """Gives the campaign's field of that id its new name, kinds and secrecy. Values are kept."""
    shared = campaign.rulebook.own_fields
    old = next((each for each in shared if each.id == wanted.id), None)
    if not old:
        raise Problem(f"The field “{wanted.name}” has been removed.")
    name = _checked_name(campaign, wanted.name, (each for each in shared if each is not old))
    if (new := replace(old, name=name, gm_only=wanted.gm_only, kinds=wanted.kinds)) == old:
        return
    fields = [replace(new, revision=old.revision + 1) if each is old else each for each in shared]

    def redefined(who: Character) -> Character:
        values = own_fields.on_sheet(shared, who)
        return own_fields.holding(
            who, (v._replace(field=new) if v.field == old else v for v in values)
        )

    holders = _holders(campaign, progress)
    _commit(campaign, f"Change the field {old.name}", fields, holders, progress, redefined)


def move(campaign: Campaign, field_id: str, by: int) -> None:
    """Moves a field that many places down the list, or up it if the number is negative."""
    fields = list(campaign.rulebook.own_fields)
    for place, field in enumerate(campaign.rulebook.own_fields):
        if field.id == field_id:
            fields.insert(max(0, place + by), fields.pop(place))
            campaign.commit(f"Move the field {field.name}", settings={OWN_FIELDS: fields})


def remove(campaign: Campaign, field: OwnField, progress: ReportProgress = unreported) -> None:
    """Takes a field off every sheet, with its values."""
    rest = [each for each in campaign.rulebook.own_fields if each.id != field.id]
    label = f"Remove the field {field.name}"
    holders = _holders(campaign, progress)
    _commit(campaign, label, rest, holders, progress, lambda who: without(campaign, who, field.id))


def without(campaign: Campaign, who: Character, field_id: str) -> Character:
    values = own_fields.on_sheet(campaign.rulebook.own_fields, who)
    return own_fields.holding(who, (each for each in values if each.field.id != field_id))


def on_one_sheet(campaign: Campaign, who: Character, wanted: OwnField) -> Character:
    """Returns the character with a field of its own added or, if it has that id, changed."""
    shared = campaign.rulebook.own_fields
    values = {each.field.id: each for each in own_fields.on_sheet(shared, who)}
    others = [*shared, *(v.field for v in values.values() if not v.shared)]
    if old := values.get(wanted.id):
        name = _checked_name(campaign, wanted.name, (f for f in others if f.id != wanted.id))
        field = replace(old.field, name=name, gm_only=wanted.gm_only)
        values[field.id] = old._replace(field=field)
    else:
        field = _new(campaign, wanted, others)
        values[field.id] = SheetField(field, field.blank, False)
    return own_fields.holding(who, values.values())


def moved_on_one_sheet(campaign: Campaign, who: Character, field_id: str, by: int) -> Character:
    """Moves a sheet's own field among its like. Public ones always come before GM-only ones."""
    values = own_fields.on_sheet(campaign.rulebook.own_fields, who)
    place = [each.field.id for each in values].index(field_id)
    values.insert(max(0, place + by), values.pop(place))
    return own_fields.holding(who, values)
