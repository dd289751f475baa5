"""Finds and sorts the entries of the record index, ignoring case and accents."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from operator import attrgetter
from typing import Any

from gamemanager.app.campaign import fight_notes
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.core.errors import Problem
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records import own_fields
from gamemanager.core.records.record_types import ITEM_KINDS, Character, Encounter, Item, Record
from gamemanager.core.text import (
    fold,
    listed,
    name_distance,
    name_key,
    name_order,
    shortened,
    singulars,
)
from gamemanager.core.value import replace

BEFORE_MATCH, EXCERPT = 12, 120  # characters
# Each order's key, and whether it runs backwards.
ORDERS: dict[str, tuple[Callable[[IndexEntry], Any], bool]] = {
    "A to Z": (attrgetter("sort_key"), False),
    "Z to A": (attrgetter("sort_key"), True),
    "Last changed": (attrgetter("changed"), True),
    "Kind": (attrgetter("kind"), False),
    "Tags": (lambda row: name_order("\n".join(row.tags)) if row.tags else "", True),
}


def in_order(rows: Iterable[IndexEntry], order: str) -> list[IndexEntry]:
    key, backwards = ORDERS[order]
    return sorted(rows, key=key, reverse=backwards)


def matching(campaign: Campaign, rows: list[IndexEntry], text: str) -> list[IndexEntry]:
    """Returns the rows that have every word somewhere, with any of exactly that name first."""
    found, words = campaign.index.with_words(text, rows), name_key(text).split()
    if words and any(row.kind == "encounter" for row in rows):
        noted = {
            key
            for key, notes in fight_notes.by_encounter(campaign).items()
            if any(all(word in note for word in words) for note in map(fold, notes))
        }
        if noted:
            ids = noted.union(row.id for row in found)
            found = [row for row in rows if row.id in ids]
    return _exact_first(found, text)


def where_found(campaign: Campaign, record: Record, text: str) -> str:
    """Says where a search found a record, and quotes it. It says nothing if that was the name."""
    name, rulebook = fold(record.title), campaign.rulebook
    words = [word for word in name_key(text).split() if word not in name]
    if not words:
        return ""
    parts = [("Tag", tag) for tag in record.tags] + rulebook.searched_parts(record)
    for key, fact in rulebook.facts(record).items():
        each_one = fact if isinstance(fact, list) else [fact]
        where = key.replace("_", " ").capitalize()
        parts += [(where, each) for each in each_one if isinstance(each, str)]
    parts.append(("Notes", record.notes))
    if isinstance(record, Encounter):
        notes = fight_notes.by_encounter(campaign, record.id).get(record.id, ())
        parts += [("Fight note", note) for note in notes]
    if isinstance(record, Character):
        parts += [("Special action", a.searchable_text) for a in record.special_actions or ()]
        own = own_fields.held(record)
        parts += [(each.field.title, str(each.value)) for each in own]
        parts += [("GM only", f"{e.field.name} {e.value}") for e in own if e.field.gm_only]
    parts += [("", each) for each in (*record.searchable_text(), *rulebook.words(record))]
    counts = [sum(map(fold(part).__contains__, words)) for _, part in parts]
    if not max(counts):
        return ""
    where, part = parts[counts.index(max(counts))]
    if where == "Notes" and record.is_markdown:  # only the line is read, as a page may be long
        line = next((ln for ln in part.splitlines() if any(w in fold(ln) for w in words)), "")
        part = plain_notes(replace(record, notes=line.strip())) or line
    return f"{where}: {_excerpt(part, words)}" if where else _excerpt(part, words)


def _excerpt(text: str, words: list[str]) -> str:
    """Quotes a text from just before the first of the folded words."""
    line = next((ln for ln in text.splitlines() if any(w in fold(ln) for w in words)), text)
    pieces = line.split()
    at = next((n for n, piece in enumerate(pieces) if any(w in fold(piece) for w in words)), 0)
    start = at
    while start and len(" ".join(pieces[start - 1 : at])) <= BEFORE_MATCH:
        start -= 1
    return ("…" if start else "") + shortened(" ".join(pieces[start:]), EXCERPT)


def exactly_named(rows: Iterable[IndexEntry], name: str) -> list[IndexEntry]:
    """Returns the rows of that name, whatever its case, accents or plural, the closest first."""
    wanted = name_key(name)
    forms = {wanted, *singulars(wanted)}
    found = [row for row in rows if " ".join(row.folded.split()) in forms] if wanted else []
    return sorted(found, key=lambda row: name_distance(row.name, name))


def _exact_first(rows: list[IndexEntry], name: str) -> list[IndexEntry]:
    exact = exactly_named(rows, name)
    ids = {row.id for row in exact}
    return exact + [row for row in rows if row.id not in ids] if exact else rows


def by_name(rows: list[IndexEntry], name: str) -> list[IndexEntry]:
    """Returns matches of the whole name first, then of the starts of words, or else of any part."""
    wanted, exact = name_key(name), exactly_named(rows, name)
    ids = {row.id for row in exact}
    for words in (form.split() for form in (wanted, *singulars(wanted)) if form):
        partly = [row for row in rows if all(word in row.folded for word in words)]
        starts = [r for r in partly if all(f" {word}" in f" {r.folded}" for word in words)]
        if found := starts or partly:
            return exact + [row for row in found if row.id not in ids]
    return exact


def _closest(rows: list[IndexEntry], name: str) -> list[IndexEntry]:
    exact = exactly_named(rows, name)
    least = name_distance(exact[0].name, name) if exact else None
    return [row for row in exact if name_distance(row.name, name) == least]


def all_named(rows: list[IndexEntry], name: str) -> list[IndexEntry]:
    """Returns every entry of exactly that name, or else the one that it must mean."""
    same = [row for row in _closest(rows, name) if name_key(row.name) == name_key(name)]
    return same or [one_named(rows, name)]


def one_named(rows: list[IndexEntry], name: str) -> IndexEntry:
    found = _closest(rows, name) or by_name(rows, name)
    if len(found) == 1:
        return found[0]
    if found:
        some = [row.name for row in found[:5]] + (["others"] if len(found) > 5 else [])
        raise Problem(
            f"“{name}” could be {listed(some, 'or')}. Pick one, or type more of the name."
        )
    names = {key: row.name for row in rows for key in (row.folded, *row.folded.split())}
    near = dict.fromkeys(names[key] for key in get_close_matches(name_key(name), names))
    hint = f" Did you mean {listed(near, 'or')}?" if near else ""
    raise Problem(f"Nothing is called “{name}”.{hint}")


def catalogue(campaign: Campaign) -> dict[str, Item]:
    """Returns the campaign's items, by folded name."""
    items = campaign.readable(campaign.index.of_kinds(ITEM_KINDS))
    return {fold(item.name): item for item in items if isinstance(item, Item)}
