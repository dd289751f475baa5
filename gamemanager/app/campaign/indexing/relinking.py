"""Rewrites the links that a change of names or folders would otherwise break or lead astray."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from urllib.parse import quote

import msgspec

from gamemanager.app.campaign.indexing import mentions
from gamemanager.app.campaign.indexing.link_resolver import LinkPlace, LinkResolver, place_of
from gamemanager.app.campaign.indexing.record_rows import record_from
from gamemanager.core.errors import Problem
from gamemanager.core.markdown.link_names import target_key, target_parts
from gamemanager.core.records.record_types import Record
from gamemanager.core.value import replace
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.stores.record_reader import batches

Bodies = Mapping[str, bytes | None]
Places = Mapping[str, LinkPlace | None]
_NEEDS_ENCODING = re.compile(r"[\s%()<>&:]")


def readable_record(body: bytes | None) -> Record | None:
    with suppress(Problem):
        return record_from(body) if body else None
    return None


def _place(record: Record | None) -> LinkPlace | None:
    return place_of(record) if record and not record.trashed else None


def _places(file: CampaignFile, bodies: Bodies) -> Iterator[tuple[str, LinkPlace | None]]:
    """Reads the records one at a time, since holding thousands of them is several times slower."""
    for key, body in bodies.items():
        file.pulse()
        yield key, _place(readable_record(body))


def encoded(
    file: CampaignFile, put: Iterable[Record], delete: Iterable[str]
) -> tuple[dict[str, bytes | None], Places]:
    """Returns the JSON and the place that a change gives to each record, or else None."""
    bodies: dict[str, bytes | None] = {}
    places: dict[str, LinkPlace | None] = {}
    for record in put:
        file.pulse()
        bodies[record.id], places[record.id] = msgspec.json.encode(record), _place(record)
    gone = dict.fromkeys(delete)
    return bodies | gone, places | gone


def relinked(
    file: CampaignFile,
    read: Callable[[Iterable[str]], Iterator[tuple[str, bytes | None]]],
    stored: Bodies,
    put: Bodies,
    places: Places,
    first: Bodies,
) -> dict[str, bytes]:
    """Returns the records that `put` moves, and those whose links must change to follow them.

    `first` has the records as they were before the run of typing that this change adds to. Links
    are always rewritten from there, so the names that a record passes through leave no trace.
    """
    old = {**stored, **first}
    new = {**old, **put}
    was = dict(_places(file, old))
    now = {**was, **places}
    moved = {key for key, place in now.items() if place and place != was[key]}
    if not moved and not first:
        return {}
    names = {name for key in moved for at in (was[key], now[key]) if at for name in at.keys}
    last = {key: readable_record(stored[key]) for key in put if key in first}
    passing = {name for each in last.values() if each for name in place_of(each).keys}
    linking: set[str] = set()
    for batch in batches(mentions.LINKS_TO + name for name in names | passing):
        file.pulse()
        linking |= _having(file, batch)
    existing = sorted({*(key for key in moved if old[key]), *first, *linking})
    if not existing:
        return {}
    others = {key: readable_record(body) for key, body in read(linking - old.keys())}
    before, after = LinkResolver(file, was), LinkResolver(file, now)
    written = {}
    for key in existing:
        file.pulse()
        earlier = others.get(key) or readable_record(old.get(key))
        record = earlier and (others.get(key) or readable_record(new.get(key)))
        if not (earlier and record):
            continue
        latest = last.get(key)
        if latest and latest.notes == record.notes and place_of(latest) != place_of(record):
            record = replace(record, notes=earlier.notes, found=earlier.found)  # its own links
        result = record
        if key in linking or key not in put or place_of(earlier).folder != place_of(record).folder:
            result = _with_links_kept(earlier, record, before, after, now, names)
        if result != record or key in first or key in moved:
            written[key] = msgspec.json.encode(result)
    return written


def _having(file: CampaignFile, keys: list[str]) -> set[str]:
    return file.read(lambda records: records.mentions.ids(keys))


def _with_links_kept(
    earlier: Record,
    record: Record,
    before: LinkResolver,
    after: LinkResolver,
    now: Places,
    names: set[str],
) -> Record:
    was_at, is_at = place_of(earlier), place_of(record)
    if not (record.is_markdown or record.markdown_lines()):
        return record
    from gamemanager.core.markdown.outline import outline  # not needed to start

    def kept(text: str, is_edited: bool) -> str:
        parts, done = [], 0
        for link in sorted(outline(text).links, key=lambda each: each.start):
            if not link.target or (
                was_at.folder == is_at.folder and target_key(link.target) not in names
            ):
                continue
            meant, found = before.resolve(link.target, was_at), after.resolve(link.target, is_at)
            meant = now.get(meant.id, meant) if meant else None
            if not meant:
                continue
            # A link in text that comes with this change is taken at its word, if it leads anywhere.
            if found and (is_edited or found.id == meant.id) and not target_parts(link.target).pin:
                continue
            target = after.target_for(meant, is_at, like=link.target)
            if link.is_encoded:
                target = _NEEDS_ENCODING.sub(lambda mark: quote(mark[0]), target)
            parts += [text[done : link.start], target]
            done = link.end
        return "".join((*parts, text[done:]))

    old_lines = set(earlier.markdown_lines())
    lines = [kept(e, e not in old_lines) if "[" in e else e for e in record.markdown_lines()]
    record, text = record.with_markdown_lines(lines), record.notes
    notes = kept(text, text != earlier.notes) if record.is_markdown else text
    if notes == text:
        return record
    if not record.found:
        return replace(record, notes=notes)
    tasks = zip(outline(text).tasks, outline(notes).tasks, strict=False)
    words = {old.words: new.words for old, new in tasks}
    dates = tuple(replace(each, words=words.get(each.words, each.words)) for each in record.found)
    return replace(record, notes=notes, found=dates)
