"""Closes a fight, writing all that happened in it onto the sheets exactly once."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight import runs
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.fight.loot import Loot, Shares
from gamemanager.app.journal import evenings, fight_entries, sheet_entries
from gamemanager.app.library import absences, roster
from gamemanager.app.library.absences import Absence
from gamemanager.core.combat.items.write_back import GearWriter
from gamemanager.core.combat.names.aliases import with_aliases
from gamemanager.core.combat.sheet_changes import record_corrections
from gamemanager.core.combat.state import PRISONERS, Combatant, FightState
from gamemanager.core.combat.ways_out.rows import by_way_out
from gamemanager.core.errors import Problem
from gamemanager.core.records.inventory import Inventory
from gamemanager.core.records.record_types import (
    CHARACTER_KINDS,
    Character,
    Encounter,
    Evening,
    Record,
)
from gamemanager.core.text import fold
from gamemanager.core.value import Value, new_id, replace
from gamemanager.storage.stores.fight_store import FightRow

WRITTEN = "written to the sheets"
DISCARDED = "discarded"
PRISONER = "prisoner"  # the tag on the record of a foe who is held
# What else the fight does to a character, by id: an experience, say.
Debriefs = Mapping[str, Callable[[Character], Character]]


class AftermathChoices(Value, frozen=True):
    """Holds what the GM has chosen in the aftermath. Whatever is not named here is as offered."""

    declined: tuple[str, ...] = ()  # the keys of offers
    shares: dict[str, Shares] = {}  # by the key of each lot of loot
    kept: dict[int, bool] = {}  # whether each survivor gets a record
    names: dict[int, str] = {}  # for those records

    def keeps(self, survivor: Combatant) -> bool:
        return self.kept.get(survivor.id, survivor.way_out in PRISONERS)


AS_IT_STANDS = AftermathChoices()


class SheetOutcome(NamedTuple):
    name: str
    changes: list[str]
    record: Character | None  # as it will be; None if there is no sheet to write
    offers: tuple[tuple[str, str], ...] = ()  # the key and words of each that can be declined
    is_new: bool = False  # a survivor's, who had no record of their own


def _sheets(fight: LiveFight) -> dict[int, Character]:
    """Returns the present record of each combatant whose sheet the fight is written to."""
    own = (f for f in fight.state.fighters if _is_individual(fight.state, f) and not f.arrives)
    found = ((fighter.id, fight.campaign.get(fighter.record.id)) for fighter in own)
    return {who: live for who, live in found if isinstance(live, Character)}


def _is_individual(state: FightState, fighter: Combatant) -> bool:
    """An NPC who joined alone turns out to be a template once another copy has joined."""
    if not fighter.joined_as or fighter.record.kind == "agent":
        return bool(fighter.joined_as)
    return sum(each.record.id == fighter.record.id for each in state.fighters) == 1


def loot_of(fight: LiveFight) -> Loot:
    return Loot(fight.combat, fight.state, _sheets(fight))


def survivors(fight: LiveFight) -> list[Combatant]:
    """Lists the living who have no sheet of their own, with the prisoners first."""
    sheets, is_dead = _sheets(fight), fight.combat.goals.is_dead
    alive = (f for f in fight.state.fighters if not (f.id in sheets or f.arrives or is_dead(f)))
    people = (each for each in alive if each.record.kind != "agent")
    return sorted(people, key=lambda each: each.way_out not in PRISONERS)


def usual_name(fight: LiveFight, survivor: Combatant) -> str:
    """Returns a name for a survivor's own record that no other character has."""
    rows = fight.campaign.index.of_kinds(CHARACTER_KINDS)
    is_taken = any(fold(row.name) == fold(survivor.name) for row in rows)
    return f"{survivor.name} ({fight.row.name})" if is_taken else survivor.name


def _lent(fight: LiveFight, sheets: Mapping[int, Character]) -> dict[tuple[int, str], int]:
    """Counts the items that the encounter gives to its combatants beyond those on their sheets."""
    encounter, lent = fight.campaign.get(fight.row.encounter), {}
    entries = encounter.roster if isinstance(encounter, Encounter) else ()
    for who, live in sheets.items():
        own = {copy.id: copy.count for copy in live.inventory}
        for entry in (each for each in entries if each.record == live.id and each.changes):
            for copy in roster.with_changes(fight.campaign.rulebook, live, entry).inventory:
                lent[who, copy.id] = max(0, copy.count - own.get(copy.id, 0))
    return lent


def _fought(
    fight: LiveFight, fighter: Combatant, live: Character, declined: Collection[str]
) -> SheetOutcome:
    """Applies to a sheet all that the fight did to it, other than to its gear."""
    assert fighter.joined_as
    unmoved = replace(fighter.as_record(), inventory=fighter.joined_as.inventory)
    record, changes = fight.combat.write_back(fight.state, fighter.with_record(unmoved), live)
    changes = [fighter.way_out.capitalize(), *changes] if fighter.way_out else changes
    if record.kind == "npc":
        record = _tagged_if_held(fighter, record)
    offers = []
    for correction in fight.combat.corrections(fight.state, fighter) + record_corrections(fighter):
        offers.append((key := f"{fighter.id}/{correction.key}", correction.words))
        if key not in declined:
            before, record = record, correction.apply(record)
            told = campaign_time.changes(fight.campaign, before, record) or [correction.words]
            unwritten = f"Not written, as the sheet has changed since: {correction.words}"
            changes += told if record != before else [unwritten]
    return SheetOutcome(live.title, changes, record, tuple(offers))


def _tagged_if_held(fighter: Combatant, record: Character) -> Character:
    is_held = fighter.way_out in PRISONERS and not record.dead and PRISONER not in record.tags
    return replace(record, tags=(*record.tags, PRISONER)) if is_held else record


def _kept(fight: LiveFight, survivor: Combatant, name: str, gear: Inventory) -> SheetOutcome:
    """Makes a survivor a record of their own, with their wounds and what they still carry."""
    now = _tagged_if_held(survivor, survivor.as_record())
    name = " ".join(name.split()) or usual_name(fight, survivor)
    record = replace(now, id=new_id(), name=name, origin="", trashed=False, inventory=gear)
    wounds = campaign_time.changes(fight.campaign, survivor.record, now)
    changes = [survivor.way_out.capitalize() or "Survived", *wounds]
    return SheetOutcome(name, changes, record, is_new=True)


def outcomes(
    fight: LiveFight, debriefs: Debriefs | None = None, choices: AftermathChoices = AS_IT_STANDS
) -> list[SheetOutcome]:
    campaign, sheets, found = fight.campaign, _sheets(fight), []
    kept = [each for each in survivors(fight) if choices.keeps(each)]
    gear = GearWriter(
        fight.combat,
        Loot(fight.combat, fight.state, sheets).shared_out(choices.shares),
        {who: live.inventory for who, live in sheets.items()},
        [each.id for each in kept],
        choices.declined,
        _lent(fight, sheets),
    )
    for fighter in fight.state.fighters:
        if live := sheets.get(fighter.id):
            name, changes, fought, offers, _ = _fought(fight, fighter, live, choices.declined)
            assert fought
            fought = replace(fought, inventory=tuple(gear.inventories[fighter.id]))
            debrief = (debriefs or {}).get(live.id)
            record = debrief(fought) if debrief and not fought.dead else fought
            changes += gear.told[fighter.id] + campaign_time.changes(campaign, fought, record)
            offers += tuple(gear.offers[fighter.id].items())
            found.append(SheetOutcome(name, changes, record, offers))
        elif _is_individual(fight.state, fighter) and not (fighter.arrives or fighter in kept):
            found.append(SheetOutcome(fighter.name, ["No longer in the library"], None))
    for each in kept:
        carried = tuple(gear.inventories[each.id])
        found.append(_kept(fight, each, choices.names.get(each.id, ""), carried))
    date = campaign_time.calendar(fight.campaign).date
    away = [f"{each.name} is driven off until {date(each.until)}" for each in _driven_off(fight)]
    if changes := _carried_over(fight)[1] + away:
        found.append(SheetOutcome("The campaign", changes, None))
    return found


def _driven_off(fight: LiveFight) -> list[Absence]:
    now, row = campaign_time.now(fight.campaign), fight.row
    return [
        Absence(fighter.name, fighter.record.id, row.encounter, row.name, now + minutes)
        for fighter in fight.state.fighters
        if (minutes := fight.combat.away(fighter))
    ]


def _carried_over(fight: LiveFight) -> tuple[dict[str, object], list[str]]:
    rulebook = fight.campaign.rulebook
    rules, changes = fight.combat.carry_over(fight.state, rulebook.rules(fight.ruleset))
    return rulebook.as_settings(fight.ruleset, rules) if changes else {}, changes


def write_back(
    fight: LiveFight, debriefs: Debriefs | None = None, choices: AftermathChoices = AS_IT_STANDS
) -> None:
    campaign = fight.campaign
    campaign.refresh()
    if not fight.state.over:
        raise Problem("End the fight first, so that those who are hurt can roll.")
    where = (
        f"{fight.row.name} ({campaign.rulebook.name_of(fight.row.ruleset, fight.state.variant)})"
    )
    results = outcomes(fight, debriefs, choices)

    def history(record: Character, changes: list[str]) -> str:
        line = f"{where}. {'; '.join(changes) or 'Unscathed'}"
        return with_aliases(fight.state, line) if record.kind == "agent" else line

    records: list[Record] = [
        campaign_time.noted(record, campaign_time.now(campaign), [history(record, changes)])
        for _, changes, record, *_ in results
        if record
    ]
    records.append(_journalled(fight, results))
    settings = _carried_over(fight)[0]
    if driven_off := _driven_off(fight):
        settings[absences.AWAY] = (*absences.current(campaign), *driven_off)
    _close(campaign, fight.row, WRITTEN, records, settings)


def _journalled(fight: LiveFight, results: list[SheetOutcome]) -> Evening:
    campaign, fighters = fight.campaign, fight.state.fighters
    seen = {each.record.id for each in fighters if each.record.kind == "agent" and not each.hidden}
    known = partial(with_aliases, fight.state)
    in_outcome = {"Dead", *by_way_out(fight.state)}
    entries = [
        sheet_entries.about(campaign, who, told, who.id in seen)
        for _, changes, who, *_ in results
        if who and (told := [known(each) for each in changes if each not in in_outcome])
    ]
    outcome = fight_entries.ended(campaign, fight.row, fight.state)
    return evenings.with_entries(campaign, outcome, *entries)


def discard(campaign: Campaign, row: FightRow) -> None:
    _close(campaign, row, DISCARDED, fight_entries.with_fight_struck(campaign, row, True), {})


def reopen(fight: LiveFight) -> None:
    """Take a closed fight's results back off the sheets."""
    campaign, how = fight.campaign, runs.closed_as(fight.campaign, fight.row.id)
    if how == DISCARDED:
        told = fight_entries.with_fight_struck(campaign, fight.row, False)
        campaign.commit(f"Reopen {fight.row.name}", told, settings={f"fights/{fight.row.id}": None})
    elif f"fights/{fight.row.id}" in campaign.would_undo().settings:
        campaign.undo()
    else:
        raise Problem(
            "The library has changed since this fight was written to the sheets. "
            "Undo those changes in the main window first."
        )


def _close(
    campaign: Campaign,
    row: FightRow,
    how: str,
    records: Sequence[Record],
    settings: dict[str, object],
) -> None:
    if earlier := runs.closed_as(campaign, row.id):
        raise Problem(f"This fight has already been {earlier}.")
    campaign.commit(f"Close {row.name}", records, settings=settings | {f"fights/{row.id}": how})
