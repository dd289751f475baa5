"""Puts records into another one: characters into an encounter, or gear into a character's hands."""

from collections.abc import Sequence

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import MOST_COMBATANTS
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.records.kinds import FIGHTING_KINDS
from gamemanager.core.records.record_types import (
    CHARACTER_KINDS,
    ITEM_KINDS,
    Character,
    Encounter,
    Item,
)
from gamemanager.core.text import counted, listed, shortened
from gamemanager.core.value import replace


def taken_by(campaign: Campaign, ids: Sequence[str]) -> tuple[str, ...]:
    """Returns the kinds of record that could take all of these."""
    if not 0 < len(ids) <= MOST_COMBATANTS:
        return ()
    entries = map(campaign.index.get, ids)
    kinds = {entry.kind if entry and not entry.trashed else "" for entry in entries}
    if kinds.issubset(FIGHTING_KINDS):
        return ("encounter",)
    return CHARACTER_KINDS if kinds.issubset(ITEM_KINDS) else ()


def can_take(campaign: Campaign, target: str, ids: Sequence[str]) -> bool:
    entry = campaign.index.get(target)
    return entry is not None and not entry.trashed and entry.kind in taken_by(campaign, ids)


def called(campaign: Campaign, ids: Sequence[str]) -> str:
    """Names a few records, or counts many."""
    if len(ids) > 3:
        return counted(len(ids), "record")
    return listed(shortened(campaign.index[each].name, 40) for each in ids)


def put_into(campaign: Campaign, target: str, ids: Sequence[str], side: str = "") -> list[str]:
    """Makes the change as one undo step, and returns any warnings about those who were added.

    With no side, each character joins their usual one.
    """
    if not can_take(campaign, target, ids):
        raise Problem("Characters go into an encounter, and gear goes to a character.")
    holder, warnings = campaign.read(target), list[str]()
    for record in campaign.read_many(ids):
        if isinstance(holder, Encounter) and isinstance(record, Character):
            holder = roster.add(holder, record, side=side)
            warnings += campaign.rulebook.summary(record).warnings
        elif isinstance(holder, Character) and isinstance(record, Item):
            holder = inventory.give(holder, record)
    verb = "Add" if isinstance(holder, Encounter) else "Give"
    campaign.commit(f"{verb} {called(campaign, ids)} to {holder.title}", [holder])
    return warnings


def on_side(encounter: Encounter, entry_ids: Sequence[str], side: str) -> Encounter:
    """Moves lines of the roster to the end of a side."""
    staying = [each for each in encounter.roster if each.id not in entry_ids]
    moved = [replace(each, side=side) for each in encounter.roster if each.id in entry_ids]
    return replace(encounter, roster=(*staying, *moved))
