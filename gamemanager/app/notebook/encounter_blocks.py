"""Turns a page's `encounter` block into a prepared encounter."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple
from uuid import UUID

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver, place_of
from gamemanager.app.library import party, roster, search
from gamemanager.core import dice
from gamemanager.core.errors import Problem, at
from gamemanager.core.markdown import tree
from gamemanager.core.markdown.link_names import target_parts
from gamemanager.core.records.kinds import FIGHTING_KINDS
from gamemanager.core.records.record_types import Character, Encounter, Record
from gamemanager.core.text import name_key, shortened


@dataclass(frozen=True)
class BlockCreature:
    count: str  # a number, or dice
    name: str
    character: Character | None  # None if the library has nobody of that name


class BlockEncounter(NamedTuple):
    encounter: Encounter
    unknown: tuple[str, ...]  # the names of the creatures that are left out
    rolled: tuple[str, ...]  # a line for each count in dice, as in “1d4 Skeleton: 3”


def creatures_of(
    campaign: Campaign, source: Record, block: tree.EncounterBlock
) -> list[BlockCreature]:
    """Finds who each line means, by its link or else by its name, which may be a plural."""
    resolver, rows = LinkResolver(campaign.file), campaign.index.of_kinds(FIGHTING_KINDS)
    found = []
    for line in block.creatures:
        place = resolver.resolve(line.link.target, place_of(source)) if line.link else None
        name = target_parts(line.link.target).name if line.link else line.name
        # A link may lead to a page about the creature, and then its name decides.
        ids = (
            [place.id]
            if place and place.kind in FIGHTING_KINDS
            else [row.id for row in search.exactly_named(rows, name)]
        )
        who = campaign.get(ids[0]) if ids else None
        found.append(BlockCreature(line.count, name, who if isinstance(who, Character) else None))
    return found


def _name(source: Record, block: tree.EncounterBlock) -> str:
    return block.name or source.title


def encounter_id(source: Record, block: tree.EncounterBlock) -> str:
    """Returns the id of the encounter that the block makes, which is the same every time."""
    key = f"{source.id}\n{name_key(block.name) or block.text}".encode(errors="replace")
    return str(UUID(bytes=blake2b(key, digest_size=16).digest(), version=4))


def made_from(campaign: Campaign, source: Record, block: tree.EncounterBlock) -> Encounter | None:
    """Returns the encounter that has been made from the block, unless it is in the trash."""
    made = campaign.get(encounter_id(source, block))
    return made if isinstance(made, Encounter) and not made.trashed else None


def encounter_from(
    campaign: Campaign, source: Record, block: tree.EncounterBlock, roll: Callable[[dice.Dice], int]
) -> BlockEncounter:
    """Returns the party against the block's creatures, under the rules in use. Nothing is written.

    `roll` gives the total of each count that is in dice.
    """
    encounter = Encounter(
        id=encounter_id(source, block),
        name=_name(source, block),
        ruleset=party.rules_in_use(campaign).key,
    )
    encounter, unknown, rolled = roster.with_party(campaign, encounter), [], []
    for creature in creatures_of(campaign, source, block):
        count, name, who = creature.count, creature.name, creature.character
        if not who:
            unknown.append(name)
            continue
        with at(f"“{shortened(name)}”"):
            wanted = dice.parse(count)
            number = max(0, roll(wanted)) if wanted.sides else wanted.bonus
            rolled += [f"{count} {who.title}: {number}"] if wanted.sides else []
            is_there = who.kind == "agent" and who.id in encounter.references()
            if number > 0 and not is_there:
                encounter = roster.add(encounter, who, number)
    return BlockEncounter(encounter, tuple(dict.fromkeys(unknown)), tuple(rolled))


def make_encounter(
    campaign: Campaign, source: Record, block: tree.EncounterBlock, roll: Callable[[dice.Dice], int]
) -> BlockEncounter:
    """Adds the block's encounter as one undo step. It replaces any made from the block before."""
    if not block.creatures:
        raise Problem("List its creatures under “creatures:”, with lines such as “- 2: Wolf”.")
    made = encounter_from(campaign, source, block, roll)
    campaign.commit(f"Add {made.encounter.title}", [made.encounter])
    return made
