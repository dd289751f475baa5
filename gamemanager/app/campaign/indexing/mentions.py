"""Works out the keys by which a record is found: its names, links, tags and tasks."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from gamemanager.core.markdown import limits
from gamemanager.core.markdown.front_matter import front_matter
from gamemanager.core.markdown.link_names import link_key, target_key
from gamemanager.core.records.record_types import (
    Character,
    Evening,
    Item,
    Page,
    PageTemplate,
    Record,
)
from gamemanager.core.value import Value

# These are stored. The first three are followed by a name's key or by a tag.
NAMED, LINKS_TO, TAGGED = "n:", "l:", "t:"
CONCERNS = "c:"  # followed by the id of a record that an evening tells of
TASK, TICKED = "task", "ticked"


class NotebookListing(Value, frozen=True, omit_defaults=True):
    """Holds what the notebook's list and its links need of a record, without its notes."""

    folder: str = ""
    aliases: tuple[str, ...] = ()
    template: PageTemplate = "plain"
    public: bool = False
    shown: bool = False
    clues: int = 0
    clues_found: int = 0


class CountedVersion(NamedTuple):
    """Holds an earlier version of a record, with the keys that were stored for it."""

    record: Record
    keys: dict[str, int]


def aliases_of(record: Record) -> tuple[str, ...]:
    if not isinstance(record, Page):
        return ()
    return tuple(dict.fromkeys((*record.aliases, *front_matter(record.notes).aliases)))


def _own_keys(record: Record) -> Iterator[str]:
    yield from (NAMED + link_key(name) for name in (record.title, *aliases_of(record)))
    if isinstance(record, Evening):
        told_of = {key for entry in record.entries if not entry.struck for key in entry.records}
        yield from (CONCERNS + key for key in told_of)
    for line in record.markdown_lines():
        if "[" in line:
            from gamemanager.core.markdown.outline import outline_of_stretch  # not needed to start

            links = outline_of_stretch(line).links
            yield from (LINKS_TO + target_key(link.target) for link in links if link.target)
    if record.is_markdown:
        yield from (TAGGED + tag for tag in front_matter(record.notes).tags)


def counted_keys(record: Record, earlier: CountedVersion | None = None) -> dict[str, int]:
    """Counts a record's keys. Given an earlier version, it reads only what differs from that."""
    if isinstance(record, Character | Item) and not record.is_markdown:
        return {NAMED + link_key(record.title): 1}
    keys = Counter(_own_keys(record))
    if not (record.is_markdown and record.notes):
        return keys
    from gamemanager.core.markdown import outline  # not needed to start

    limits.check_length(record.notes)
    stretches = Counter(outline.stretches(record.notes))
    if earlier and earlier.record.is_markdown:
        keys.update(earlier.keys)
        keys.subtract(_own_keys(earlier.record))
        stretches.subtract(Counter(outline.stretches(earlier.record.notes)))
    for stretch, times in stretches.items():
        if times:
            links, tags, tasks = outline.outline_of_stretch(stretch)
            for key in (
                *(LINKS_TO + target_key(link.target) for link in links if link.target),
                *(TAGGED + tag for tag in tags),
                *(TASK for _ in tasks),
                *(TICKED for task in tasks if task.ticked),
            ):
                keys[key] += times
    return +keys


def all_tags(record: Record, keys: dict[str, int]) -> tuple[str, ...]:
    """Returns the record's own tags, followed by those of its front matter and its text."""
    if not record.is_markdown:
        return record.tags
    written = sorted(key.removeprefix(TAGGED) for key in keys if key.startswith(TAGGED))
    return (*record.tags, *(tag for tag in written if tag not in record.tags))


def listing_json(record: Record, keys: dict[str, int]) -> str:
    if not isinstance(record, Page):
        return ""
    flags, clues = (record.public, record.shown), (keys.get(TASK, 0), keys.get(TICKED, 0))
    listing = NotebookListing(record.folder, aliases_of(record), record.template, *flags, *clues)
    return msgspec.json.encode(listing).decode()


def listing_from(text: str) -> NotebookListing:
    """Reads a stored listing. A garbled one is taken as blank, so that its page is still listed."""
    try:
        return msgspec.json.decode(text, type=NotebookListing) if text else NotebookListing()
    except (msgspec.DecodeError, TypeError):
        return NotebookListing()
