"""Changes the library's records. Each function that writes is one undo step."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_rows import record_from
from gamemanager.app.journal import evenings
from gamemanager.app.library import game_setup, party, roster
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import (
    CalendarEvent,
    Character,
    Encounter,
    Evening,
    Item,
    Record,
)
from gamemanager.core.ruleset import Catalogue, Ruleset
from gamemanager.core.text import counted, fold
from gamemanager.core.time.game_time import DAY
from gamemanager.core.value import document, new_id, replace

ReportProgress = Callable[[int, int], None]  # given the steps done, and how many there are
MOST_LOOKED_INTO = 200  # records; in a larger selection, built-in ones are known by their ids
NAME_TRIES = 20


def unreported(done: int, total: int) -> None:
    """Stands in for a progress bar where there is none."""


def _read_in_steps(
    campaign: Campaign, ids: Iterable[str], progress: ReportProgress
) -> tuple[list[Record], Callable[[], None]]:
    """Reads records as the first part of some work. The function counts each write of the rest."""
    wanted, done, records = list(ids), itertools.count(), []

    def step() -> None:
        progress(next(done), 2 * len(wanted))

    for record in campaign.read_each(wanted):
        step()
        records.append(record)
    return records, step


def _called(records: Sequence[Record]) -> str:
    return records[0].title if len(records) == 1 else counted(len(records), "record")


def blank(campaign: Campaign, kind: str) -> Record:
    record = KINDS[kind].blank(party.rules_in_use(campaign).key)
    if isinstance(record, CalendarEvent):
        return replace(record, when=campaign_time.now(campaign) + DAY)
    return record


def create(campaign: Campaign, kind: str) -> Record:
    """Saves a new record. An encounter starts with the party in it."""
    record = blank(campaign, kind)
    if isinstance(record, Encounter):
        record = roster.with_party(campaign, record)
    elif isinstance(record, Evening):
        record = evenings.new_evening(campaign)
    campaign.commit(record.name, [record])
    return record


def catalogue(campaign: Campaign) -> Catalogue:
    return game_setup.fitting_catalogue(campaign)


def fitted(
    campaign: Campaign, ruleset: Ruleset[Any], person: Character, chance: Random
) -> Character:
    if not ruleset.fit:
        return person
    words = campaign.rulebook.words(person)
    return ruleset.fit(person, campaign.rulebook.rules(ruleset), words, chance)


def roll_npc(campaign: Campaign, level: int, chance: Random) -> Character:
    npc, items = Character(name="", kind="npc"), catalogue(campaign)
    for ruleset in campaign.rulebook.rulesets:
        if ruleset.roll_npc:
            npc = ruleset.roll_npc(npc, level, campaign.rulebook.rules(ruleset), items, chance)
    campaign.commit(f"Roll {npc.title}", [npc])
    return npc


def rolled_agents(campaign: Campaign, count: int, chance: Random) -> list[Character]:
    rulebook, items = campaign.rulebook, catalogue(campaign)
    agents = []
    for _ in range(count):
        agent = Character(name="", kind="agent")
        for ruleset in rulebook.rulesets:
            if ruleset.roll_agent:
                agent = ruleset.roll_agent(agent, rulebook.rules(ruleset), items, chance)
        for ruleset in rulebook.rulesets:
            agent = fitted(campaign, ruleset, agent, chance)
        agents.append(agent)
    return agents


def newcomer(campaign: Campaign, chance: Random) -> Character:
    """Rolls an agent who shares neither name with another, unless the names are running out."""
    taken = {word for row in campaign.index.of_kinds(["agent"]) for word in row.name.split()}
    for _ in range(NAME_TRIES):
        (agent,) = rolled_agents(campaign, 1, chance)
        if taken.isdisjoint(agent.name.split()):
            break
    return agent


def roll_agents(campaign: Campaign, count: int, chance: Random) -> list[Character]:
    agents = rolled_agents(campaign, count, chance)
    campaign.commit(f"Roll {_called(agents)}", agents)
    return agents


def duplicate(
    campaign: Campaign, ids: Iterable[str], progress: ReportProgress = unreported
) -> list[Record]:
    originals, step = _read_in_steps(campaign, ids, progress)
    taken = {row.name for row in campaign.index.values()}
    copies = []
    for record in originals:
        stem = re.sub(r" \(copy( \d+)?\)$", "", record.title)
        name, number = f"{stem} (copy)", 1
        while name in taken:
            number += 1
            name = f"{stem} (copy {number})"
        taken.add(name)
        copy = replace(record, id=new_id(), name=name, origin="")
        copies.append(replace(copy, history=()) if isinstance(copy, Character) else copy)
    campaign.commit(f"Duplicate {_called(originals)}", copies, step=step)
    return copies


def adopt(campaign: Campaign, combatant: Character) -> Character:
    """Saves a combatant, alive, as a new record, and leaves alone any record that it came from."""
    known = combatant.id in campaign.index
    name = f"{combatant.title} (from a fight)" if known else combatant.title
    record = replace(
        combatant, id=new_id() if known else combatant.id, name=name, origin="", dead=False
    )
    campaign.commit(f"Save {name}", [record])
    return record


def tag(
    campaign: Campaign,
    ids: Iterable[str],
    name: str,
    on: bool = True,
    progress: ReportProgress = unreported,
) -> None:
    if not (name := " ".join(name.split())):
        return
    records, step = _read_in_steps(campaign, ids, progress)
    tagged = [
        replace(r, tags=(*(t for t in r.tags if fold(t) != fold(name)), *([name] if on else [])))
        for r in records
    ]
    campaign.commit(f"{'Tag' if on else 'Untag'} {_called(records)}", tagged, step=step)


def trash(
    campaign: Campaign,
    ids: Iterable[str],
    trashed: bool = True,
    progress: ReportProgress = unreported,
) -> None:
    wanted, done = list(ids), itertools.count()

    def step() -> None:
        progress(next(done), 2 * len(wanted))

    def moved() -> Iterator[Record]:
        """Yields them one at a time, since Python stalls to tidy up thousands that are held."""
        for record in campaign.read_each(wanted):
            step()
            yield replace(record, trashed=trashed)

    called = campaign.read(wanted[0]).title if len(wanted) == 1 else counted(len(wanted), "record")
    campaign.commit(f"{'Trash' if trashed else 'Restore'} {called}", moved(), step=step)


def purge(campaign: Campaign, ids: Sequence[str], progress: ReportProgress = unreported) -> None:
    done = itertools.count()
    label = f"Delete {counted(len(ids), 'record')}"
    campaign.commit(label, delete=ids, step=lambda: progress(next(done), len(ids)))


def any_built_in(campaign: Campaign, ids: Sequence[str]) -> bool:
    if len(ids) > MOST_LOOKED_INTO:
        return not {record.id for record in campaign.built_ins.records.values()}.isdisjoint(ids)
    for _, body in campaign.json_of(ids):
        with suppress(Problem):
            if body and record_from(body).origin:
                return True
    return False


def as_shipped(campaign: Campaign, record: Record) -> Record:
    """Returns a built-in record without the GM's edits, but with its tags and its looks."""
    shipped = campaign.built_ins.records.get(record.origin)
    if not shipped:
        return record
    return replace(
        shipped,
        id=record.id,
        tags=record.tags,
        portrait=record.portrait,
        icon=record.icon,
        colour=record.colour,
        trashed=record.trashed,
    )


def is_edited(campaign: Campaign, record: Record) -> bool:
    return bool(document(as_shipped(campaign, record)) != document(record))


def reset(campaign: Campaign, ids: Iterable[str], progress: ReportProgress = unreported) -> None:
    records, step = _read_in_steps(campaign, ids, progress)
    shipped = [as_shipped(campaign, record) for record in records]
    campaign.commit(f"Reset {_called(records)}", shipped, step=step)


def restock(campaign: Campaign) -> int:
    """Brings back the deleted built-in records that fit the campaign, and returns how many."""
    missing = [r for r in game_setup.built_in_records(campaign) if r.id not in campaign.index]
    campaign.commit("Bring back built-in records", missing)
    return len(missing)


def outdated_holders(campaign: Campaign, item: Item) -> list[Character]:
    """Returns everyone whose copy of the item is not as the catalogue now has it."""
    return [
        holder
        for holder in campaign.readable(campaign.index.holders_of(item.id))
        if isinstance(holder, Character)
        and any(inventory.is_outdated(copy, item) for copy in holder.inventory)
    ]


def update_copies(campaign: Campaign, item: Item) -> None:
    holders = [inventory.updated(holder, item) for holder in outdated_holders(campaign, item)]
    campaign.commit(f"Update the copies of {item.title}", holders)
