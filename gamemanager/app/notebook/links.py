"""Follows, completes and lists the links in records' notes."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing import mentions
from gamemanager.app.campaign.indexing.link_resolver import (
    LinkPlace,
    LinkResolver,
    place_from,
    place_of,
)
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import limits, notes, tree
from gamemanager.core.markdown.link_names import link_key, link_name, target_key, target_parts
from gamemanager.core.markdown.outline import outline
from gamemanager.core.records.record_types import Evening, Record
from gamemanager.core.text import name_order

MOST_ENTRIES = 3  # quoted from one evening


class LinkCompletion(NamedTuple):
    label: str
    text: str  # what goes between [[ and ]]
    place: LinkPlace


class Backlink(NamedTuple):
    source: LinkPlace
    lines: tuple[str, ...]  # the Markdown around each link, which may be the GM's alone


def follow(campaign: Campaign, source: Record, target: str) -> LinkPlace | None:
    """Returns where one link leads. For many, use one `LinkResolver`."""
    return LinkResolver(campaign.file).resolve(target, place_of(source))


def link_to(campaign: Campaign, source: Record, record: Record) -> str:
    """Returns the link, with its brackets, to write in the source's notes."""
    return f"[[{LinkResolver(campaign.file).target_for(place_of(record), place_of(source))}]]"


def _links_in(record: Record) -> list[tuple[str, tree.Link]]:
    """Returns each of the record's links, after the text that holds it."""
    texts = (record.notes if record.is_markdown else "", *record.markdown_lines())
    return [(text, link) for text in texts if "[" in text for link in outline(text).links]


def linked_from(campaign: Campaign, record: Record) -> list[LinkPlace]:
    """Returns the existing records that the notes link to, each once, in the order of the text."""
    resolver, source = LinkResolver(campaign.file), place_of(record)
    found = (resolver.resolve(link.target, source) for _, link in _links_in(record) if link.target)
    return list(dict.fromkeys(filter(None, found)))


def backlinks(campaign: Campaign, record: Record) -> list[Backlink]:
    """Returns the other records outside the trash that link to this one, from A to Z.

    The evenings come last, and one counts if any of its entries concerns the record.
    """
    resolver, keys, found = LinkResolver(campaign.file), place_of(record).keys, []
    wanted = [mentions.CONCERNS + record.id, *(mentions.LINKS_TO + key for key in keys)]
    ids = campaign.file.read(lambda file: file.mentions.ids(wanted)) - {record.id}
    entries = filter(None, map(campaign.index.get, ids))
    for source in campaign.readable(each for each in entries if not each.trashed):
        place, lines = place_of(source), []
        for text, link in _links_in(source):
            if link.target and target_key(link.target) in keys:
                leads_to = resolver.resolve(link.target, place)
                if leads_to and leads_to.id == record.id:
                    lines.append(_line_around(text, link))
        if isinstance(source, Evening):
            told = (e for e in source.entries if record.id in e.records and not e.struck)
            lines += (notes.escaped(e.text.partition("\n")[0]) for e in islice(told, MOST_ENTRIES))
        if lines:
            found.append(Backlink(place, tuple(dict.fromkeys(lines))))
    found.sort(key=lambda each: (name_order(each.source.name), each.source))
    return sorted(found, key=lambda each: each.source.kind == "evening")


def _line_around(text: str, link: tree.Link, reach: int = 120) -> str:
    before = text[max(0, link.start - reach) : link.start].rpartition("\n")[2]
    return (before + text[link.start : link.end + reach].partition("\n")[0]).strip()


def completions(
    campaign: Campaign, source: Record, typed: str, most: int = 20
) -> list[LinkCompletion]:
    """Offers links for what follows `[[`. After a `#` it offers headings and blocks."""
    target, has_anchor, anchor = typed.partition("#")
    if has_anchor:
        return _anchors(campaign, source, target, anchor)[:most]
    name = target_parts(target).name
    key, resolver, found = link_key(name) if name else "", LinkResolver(campaign.file), []
    rows = campaign.file.read(lambda file: file.mentions.places_like(mentions.NAMED, key, most))
    for place in dict.fromkeys(map(place_from, rows)):
        text = resolver.target_for(place, place_of(source))
        label = next((n for n in (place.name, *place.aliases) if key in link_key(n)), place.name)
        shown = "" if label == place.name else f"|{link_name(label)}"
        found.append(LinkCompletion(label, text + shown, place))
    return found


def _anchors(campaign: Campaign, source: Record, target: str, typed: str) -> list[LinkCompletion]:
    place = follow(campaign, source, target)
    record = campaign.get(place.id) if place and target else source
    if not (place and record):
        return []
    anchors = []
    for block in tree.walk(notes.blocks_of(record)):
        if isinstance(block, tree.Heading):
            anchors.append(link_name(tree.words_of(block.inlines)))
        elif isinstance(block, tree.Paragraph) and block.block_id:
            anchors.append(f"^{block.block_id}")
    wanted = (each for each in dict.fromkeys(anchors) if typed.casefold() in each.casefold())
    return [LinkCompletion(each, f"{target}#{each}", place) for each in wanted]


class EmbedTrail:
    """Guards the embeds of one page against circles and excess. Make one each time it is drawn."""

    def __init__(self) -> None:
        self._count = 0

    def enter(
        self, inside: Sequence[tuple[str, str]], record: Record, anchor: str
    ) -> tuple[tuple[str, str], ...]:
        """Returns `inside` with this embed added, or raises a Problem to be shown in its place.

        `inside` has the id and anchor of each page around the embed, the outermost first.
        """
        self._count += 1
        if (record.id, anchor) in inside:
            raise Problem(f"“{record.title}” embeds itself, so it stops here.")
        if len(inside) > limits.DEEPEST_EMBED:
            raise Problem(f"Pages can be embedded at most {limits.DEEPEST_EMBED} deep.")
        if self._count > limits.MOST_EMBEDS:
            raise Problem(f"A page can show at most {limits.MOST_EMBEDS} embeds.")
        return (*inside, (record.id, anchor))
