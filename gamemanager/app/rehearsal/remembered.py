"""Keeps each encounter's orders and last verdict, and tells when that verdict is out of date.

They are a setting that is written outside undo, so rehearsing never costs the GM a redo.
"""

from collections.abc import Mapping
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import absences, roster
from gamemanager.core.combat.state import Badge
from gamemanager.core.combat.tactics import Orders
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, Encounter
from gamemanager.core.value import Value, replace

REHEARSALS = "rehearsals"


class SavedVerdict(Value, frozen=True, kw_only=True):
    sentence: str
    brief: str  # for a list
    fights: int
    basis: str  # a digest of everything that it rests on


class RehearsalMemory(Value, frozen=True, kw_only=True):
    orders: dict[str, Orders] = {}  # by side
    members: dict[str, str] = {}  # by side, the id of a line on it, which outlasts a renaming
    verdict: SavedVerdict | None = None


class LastVerdict(NamedTuple):
    saved: SavedVerdict
    is_stale: bool

    @property
    def badges(self) -> tuple[Badge, ...]:
        return (Badge("Stale", "warning"),) if self.is_stale else ()


def memories(campaign: Campaign) -> dict[str, RehearsalMemory]:
    try:
        return campaign.setting(REHEARSALS, dict[str, RehearsalMemory]) or {}
    except msgspec.ValidationError:  # nothing here is worth keeping a campaign shut for
        return {}


def _keep(campaign: Campaign, encounter: Encounter, memory: RehearsalMemory) -> None:
    campaign.refresh()
    if (kept := memories(campaign)).get(encounter.id, RehearsalMemory()) != memory:
        campaign.set_without_undo(REHEARSALS, kept | {encounter.id: memory})


def _memory(campaign: Campaign, encounter: Encounter) -> RehearsalMemory:
    return memories(campaign).get(encounter.id, RehearsalMemory())


def orders_of(campaign: Campaign, encounter: Encounter) -> dict[str, Orders]:
    """Returns the orders of each side that has been given any, under its present name."""
    memory, side_of = _memory(campaign, encounter), {e.id: e.side for e in encounter.roster}
    renamed = {
        side_of[line]: memory.orders[side]
        for side, line in memory.members.items()
        if line in side_of and side in memory.orders and side not in side_of.values()
    }
    return renamed | {s: each for s, each in memory.orders.items() if s in side_of.values()}


def keep_orders(campaign: Campaign, encounter: Encounter, orders: Mapping[str, Orders]) -> None:
    given = {side: each for side, each in orders.items() if each != Orders()}
    members = {entry.side: entry.id for entry in encounter.roster if entry.side in given}
    _keep(campaign, encounter, replace(_memory(campaign, encounter), orders=given, members=members))


def keep_verdict(campaign: Campaign, encounter: Encounter, verdict: SavedVerdict) -> None:
    _keep(campaign, encounter, replace(_memory(campaign, encounter), verdict=verdict))


def last_verdict(campaign: Campaign, encounter: Encounter) -> LastVerdict | None:
    if not (saved := _memory(campaign, encounter).verdict):
        return None
    try:
        return LastVerdict(saved, saved.basis != basis(campaign, encounter))
    except (Problem, msgspec.ValidationError):
        return LastVerdict(saved, True)


def basis(campaign: Campaign, encounter: Encounter) -> str:
    """Returns a digest of all that a verdict rests on. Notes, tags and pictures are no part of it.

    It does not set the fight up, since a list must not wait for a rule system to load.
    """
    goals = encounter.goals.goals if encounter.goals else ()
    named = {goal.record for goal in goals}
    lines = [
        (replace(entry, id="", hidden=False, changes={}), _figures(who, encounter.ruleset, named))
        for entry in encounter.roster
        if entry.count and (who := roster.character_of(campaign, entry))
    ]
    whole = (
        (encounter.ruleset, encounter.variant, encounter.surprised or (), lines),
        (encounter.goals.side, encounter.goals.needs_all) if encounter.goals else None,
        [replace(goal, id="", public=True) for goal in goals],
        [each.record for each in absences.current(campaign) if each.encounter == encounter.id],
        campaign.rulebook.rules(campaign.rulebook.ruleset(encounter.ruleset)),
        orders_of(campaign, encounter),
    )
    return blake2b(msgspec.json.encode(whole, order="deterministic"), digest_size=12).hexdigest()


def _figures(who: Character, ruleset: str, named: set[str]) -> object:
    gear = [
        (
            c.item.name,
            c.item.kind,
            c.count,
            c.equipped,
            [h.profiles.get(ruleset) for h in (c, c.item)],
        )
        for c in who.inventory
    ]
    own = who.kind, who.dead, who.profiles.get(ruleset), who.special_actions or ()
    return who.title if who.id in named else "", own, gear
