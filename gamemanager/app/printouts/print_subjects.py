"""Finds the records that a selection stands for in print."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import roster
from gamemanager.core.records.kinds import prints_as_card
from gamemanager.core.records.record_types import Character, Encounter, Item


class PrintSubject(NamedTuple):
    key: str  # the same from one printing to the next
    record: Character | Item


def subjects(
    campaign: Campaign, ids: Iterable[str], with_gear: bool = False
) -> Iterator[PrintSubject]:
    """Returns each record once, with an encounter standing for those who are in it."""
    seen = set()
    for record in map(campaign.get, ids):
        found = [PrintSubject(record.id, record)] if prints_as_card(record) else []
        for entry in record.roster if isinstance(record, Encounter) else ():
            if who := roster.character_of(campaign, entry):
                found.append(PrintSubject(entry.id if entry.changes else who.id, who))
        for subject in list(found) if with_gear else ():
            for copy in getattr(subject.record, "inventory", ()):
                found.append(
                    PrintSubject(
                        copy.item.id if campaign.get(copy.item.id) == copy.item else copy.id,
                        copy.item,
                    )
                )
        for subject in found:
            if subject.key not in seen:
                seen.add(subject.key)
                yield subject
