"""Closes a fight, writing its wounds, deaths and ammunition onto the sheets exactly once."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight import runs
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.journal import evenings, fight_entries, sheet_entries
from gamemanager.app.library import absences
from gamemanager.app.library.absences import Absence
from gamemanager.core.combat.ways_out.rows import by_way_out
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, Evening, Record
from gamemanager.storage.fight_store import FightRow

WRITTEN = "written to the sheets"
DISCARDED = "discarded"
# What else the fight does to a character, by id: an experience, say.
Debriefs = Mapping[str, Callable[[Character], Character]]


class SheetOutcome(NamedTuple):
    name: str
    changes: list[str]
    record: Character | None  # as it will be; None if there is no sheet to write


def outcomes(fight: LiveFight, debriefs: Debriefs | None = None) -> list[SheetOutcome]:
    campaign, found = fight.campaign, []
    for fighter in fight.state.fighters:
        if not fighter.joined_as or fighter.arrives:
            continue
        live = campaign.get(fighter.joined_as.id)
        if isinstance(live, Character):
            fought, changes = fight.combat.write_back(fight.state, fighter, live)
            changes = [fighter.way_out.capitalize(), *changes] if fighter.way_out else changes
            debrief = (debriefs or {}).get(live.id)
            record = debrief(fought) if debrief and not fought.dead else fought
            found.append(
                SheetOutcome(
                    live.title, changes + campaign_time.changes(campaign, fought, record), record
                )
            )
        else:
            found.append(SheetOutcome(fighter.name, ["No longer in the library"], None))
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


def write_back(fight: LiveFight, debriefs: Debriefs | None = None) -> None:
    campaign = fight.campaign
    campaign.refresh()
    if not fight.state.over:
        raise Problem("End the fight first, so that those who are hurt can roll.")
    where = (
        f"{fight.row.name} ({campaign.rulebook.name_of(fight.row.ruleset, fight.state.variant)})"
    )
    results = outcomes(fight, debriefs)
    records: list[Record] = [
        campaign_time.noted(
            record, campaign_time.now(campaign), [f"{where}. {'; '.join(changes) or 'Unscathed'}"]
        )
        for _, changes, record in results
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
    in_outcome = {"Dead", *by_way_out(fight.state)}
    entries = [
        sheet_entries.about(campaign, who, told, who.id in seen)
        for _, changes, who in results
        if who and (told := [each for each in changes if each not in in_outcome])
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
