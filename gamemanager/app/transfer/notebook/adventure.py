"""Gathers pages and all that they link to into an adventure, which another GM can start afresh."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver, place_of
from gamemanager.app.library import party
from gamemanager.app.notebook import encounter_blocks
from gamemanager.core.markdown import outline, tree
from gamemanager.core.markdown.parser import parse
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import (
    Character,
    Encounter,
    Evening,
    Item,
    Page,
    ProgressClock,
    RandomTable,
    Record,
)
from gamemanager.core.text import counted, listed
from gamemanager.core.value import replace
from gamemanager.formats.markdown.link_rewriting import retargeted


class Adventure(NamedTuple):
    records: list[Record]
    unreadable: list[str]  # by name


def linked_ids(resolver: LinkResolver, record: Record) -> Iterator[str]:
    source = place_of(record)
    for text in (record.notes if record.is_markdown else "", *record.markdown_lines()):
        for link in outline.outline(text).links if "[" in text else ():
            if link.target and (place := resolver.resolve(link.target, source)):
                yield place.id


def gather(
    campaign: Campaign, ids: Iterable[str], step: Callable[[], None] = lambda: None
) -> Adventure:
    """Follows links as far as they go. The journal stays out, as does an unlinked party."""
    resolver, index = LinkResolver(campaign.file), campaign.index.load()
    own_party, seen, wanted = set(party.member_ids(campaign)), set[str](), set(ids)
    records, unreadable = list[Record](), list[str]()
    while wanted := wanted - seen:
        seen |= wanted
        rows = [index[key] for key in sorted(wanted) if key in index and not index[key].trashed]
        added = [r for r in campaign.readable(rows, unreadable) if not isinstance(r, Evening)]
        records += added
        wanted = set()
        for record in added:
            step()
            wanted.update(linked_ids(resolver, record), _in_encounter_blocks(campaign, record))
            wanted.update(key for key in record.references() if key not in own_party)
            if isinstance(record, Character):
                gear = campaign.readable(
                    index[c.item.id] for c in record.inventory if c.item.id in index
                )
                wanted.update(item.id for item in gear if not item.origin)
    included = {record.id for record in records}
    return Adventure([_unplayed(record, included) for record in records], unreadable)


def in_words(records: Sequence[Record]) -> str:
    """Counts the records by kind, as in “3 pages, 2 NPCs and 1 picture”."""
    counts = Counter("item" if isinstance(record, Item) else record.kind for record in records)
    names = {"page": ("page", "pages")} | {key: (k.name, k.plural) for key, k in KINDS.items()}
    counts["picture"] = len({key for record in records for key in record.pictures()})
    names |= {"item": ("item", "items"), "picture": ("picture", "pictures")}
    return listed(counted(counts[key], *words) for key, words in names.items() if counts[key])


def _in_encounter_blocks(campaign: Campaign, record: Record) -> Iterator[str]:
    has_one = record.is_markdown and "creatures" in record.notes
    for block in tree.walk(parse(record.notes)) if has_one else ():
        if isinstance(block, tree.EncounterBlock):
            yield encounter_blocks.encounter_id(record, block)
            creatures = encounter_blocks.creatures_of(campaign, record, block)
            yield from (each.character.id for each in creatures if each.character)


def _unplayed(record: Record, included: set[str]) -> Record:
    if record.is_markdown:
        boxes = [task.box for task in outline.outline(record.notes).tasks if task.ticked]
        cuts = zip([-1, *boxes], [*boxes, len(record.notes)], strict=True)
        notes = " ".join(record.notes[start + 1 : end] for start, end in cuts)
        record = replace(record, notes=notes, found=msgspec.UNSET)
    if isinstance(record, Page):
        return replace(record, shown=False)
    if isinstance(record, Encounter):
        return replace(record, roster=tuple(e for e in record.roster if e.record in included))
    if isinstance(record, RandomTable):
        return replace(record, rows=tuple(replace(row, drawn=False) for row in record.rows))
    if isinstance(record, ProgressClock):
        return replace(record, filled=0, elapsed=0)
    return record


def with_own_links(campaign: Campaign, records: Sequence[Record]) -> tuple[Record, ...]:
    """Spells out those of an adventure's links that a namesake in this campaign would take."""
    places = {record.id: place_of(record) for record in records}
    among_own = LinkResolver(campaign.file, dict.fromkeys(campaign.index) | places)
    among_all = LinkResolver(campaign.file, places)

    def kept(record: Record) -> Record:
        source = places[record.id]

        def target(written: str) -> str:
            meant = among_own.resolve(written, source)
            if not meant or meant == among_all.resolve(written, source):
                return written
            return among_all.target_for(meant, source, like=written)

        lines = [retargeted(line, target) for line in record.markdown_lines()]
        notes = retargeted(record.notes, target) if record.is_markdown else record.notes
        return replace(record.with_markdown_lines(lines), notes=notes)

    return tuple(map(kept, records))
