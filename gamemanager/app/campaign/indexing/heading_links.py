"""Rewrites the links in other records to a heading that is being retyped."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from urllib.parse import quote

import msgspec

from gamemanager.app.campaign.indexing import mentions
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver, place_of
from gamemanager.app.campaign.indexing.relinking import Bodies, readable_record
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import tree
from gamemanager.core.markdown.link_names import link_name
from gamemanager.core.records.record_types import Record
from gamemanager.core.value import replace
from gamemanager.storage.campaign_file import CampaignFile

_HEADING_LINE = re.compile(r"\n#{1,6} .*")
_WIKI_ANCHOR = re.compile(r"\s*#(?:[^\]|]*#)?([^\]|#]*?)\\?[\]|]")
_ENCODED_ANCHOR = re.compile(r"#(?:[^\s)>]*#)?([^\s)>#]*)")


def followed(
    file: CampaignFile,
    read: Callable[[Iterable[str]], Iterator[tuple[str, bytes | None]]],
    old: Bodies,
    new: Bodies,
) -> dict[str, bytes]:
    """Returns each linked record whose headings differ in `new`, and the records that follow it.

    `old` has the records as they were before the run of typing, so a heading can be emptied and
    typed afresh.
    """
    written: dict[str, bytes] = {}
    for key, body in new.items():
        was, now = readable_record(old.get(key)), readable_record(body)
        if not (body and was and now) or _heading_lines(was) == _heading_lines(now):
            continue
        if not (linking := _linking_to(file, now)):
            continue
        written.setdefault(key, body)
        for other, stored in read(sorted(linking)):
            source = readable_record(written.get(other) or new.get(other) or stored)
            if source and (result := _following(file, source, was, now)) != source:
                written[other] = msgspec.json.encode(result)
    return written


def _linking_to(file: CampaignFile, record: Record) -> set[str]:
    keys = [mentions.LINKS_TO + name for name in place_of(record).keys]
    return file.read(lambda records: records.mentions.ids(keys)) - {record.id}


def _heading_lines(record: Record) -> list[str]:
    return _HEADING_LINE.findall(f"\n{record.notes}") if record.is_markdown else []


def _words(line: str) -> str:
    from gamemanager.core.markdown.parser import parse_from  # not needed to start

    try:
        return "".join(tree.words_of(tree.inlines_of(each)) for each in parse_from(line))
    except Problem:
        return ""


def _new_name(was: Record, now: Record, anchor: str) -> str:
    """Returns the heading that stands where the anchor's stood, if that one has gone."""
    old, new, wanted = _heading_lines(was), _heading_lines(now), tree.anchor_key(anchor)
    for kind, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "replace" and end - start == last - first:
            for before, after in zip(old[start:end], new[first:last], strict=True):
                if tree.anchor_key(_words(before)) == wanted and _words(after).strip():
                    is_there = any(tree.anchor_key(_words(line)) == wanted for line in new)
                    return "" if is_there else link_name(_words(after))
    return ""


def _following(file: CampaignFile, source: Record, was: Record, now: Record) -> Record:
    from gamemanager.core.markdown.outline import outline  # not needed to start

    resolver, place = LinkResolver(file), place_of(source)

    def kept(text: str) -> str:
        for link in sorted(outline(text).links, key=lambda each: -each.start):
            if not (link.target and link.anchor) or link.anchor.startswith("^"):
                continue
            meant = resolver.resolve(link.target, place)
            found = (_ENCODED_ANCHOR if link.is_encoded else _WIKI_ANCHOR).match(text, link.end)
            if not (found and meant and meant.id == now.id):
                continue
            if name := _new_name(was, now, link.anchor.rpartition("#")[2]):
                name = quote(name) if link.is_encoded else name
                text = text[: found.start(1)] + name + text[found.end(1) :]
        return text

    lines = [kept(line) if "#" in line else line for line in source.markdown_lines()]
    notes = kept(source.notes) if source.is_markdown else source.notes
    return replace(source.with_markdown_lines(lines), notes=notes)
