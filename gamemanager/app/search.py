"""Finding records, ignoring case and accents."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from operator import attrgetter

from gamemanager.app.campaign import Campaign, readable
from gamemanager.core.errors import Problem
from gamemanager.core.records import ITEM_KINDS, Item
from gamemanager.core.text import fold, listed
from gamemanager.storage.documents import Row

# Each order's column, and whether it runs backwards.
ORDERS = {
    "A to Z": ("folded", False),
    "Z to A": ("folded", True),
    "Last changed": ("changed", True),
    "Kind": ("kind", False),
    "Tags": ("tags", True),
}


def of_kinds(campaign: Campaign, kinds: Collection[str]) -> list[Row]:
    rows = [row for row in campaign.rows.values() if row.kind in kinds and not row.trashed]
    return in_order(rows, "A to Z")


def in_order(rows: Iterable[Row], order: str) -> list[Row]:
    column, backwards = ORDERS[order]
    return sorted(rows, key=attrgetter(column), reverse=backwards)


def matching(rows: list[Row], text: str) -> list[Row]:
    for word in fold(text).split():
        rows = [row for row in rows if word in row.words]
    return rows


def by_name(rows: list[Row], name: str) -> list[Row]:
    """The best matches: the whole name, or else the starts of its words, or else any part."""
    wanted = " ".join(fold(name).split())
    singulars = (wanted, wanted.removesuffix("s"), wanted.removesuffix("es"))
    for words in (form.split() for form in dict.fromkeys(singulars) if form):
        partly = [row for row in rows if all(word in row.folded for word in words)]
        starts = [r for r in partly if all(f" {word}" in f" {r.folded}" for word in words)]
        if found := [r for r in starts if r.folded.split() == words] or starts or partly:
            return found
    return []


def all_named(rows: list[Row], name: str) -> list[Row]:
    """Every record of exactly that name, or else the one that it must mean."""
    return [row for row in rows if row.folded == fold(name.strip())] or [one_named(rows, name)]


def one_named(rows: list[Row], name: str) -> Row:
    found = by_name(rows, name)
    if len(found) == 1:
        return found[0]
    if found:
        some = [row.name for row in found[:5]] + ["others"] * (len(found) > 5)
        raise Problem(
            f"“{name}” could be {listed(some, 'or')}. Pick one, or type more of the name."
        )
    names = {key: row.name for row in rows for key in (row.folded, *row.folded.split())}
    near = dict.fromkeys(names[key] for key in get_close_matches(fold(name), names))
    hint = f" Did you mean {listed(near, 'or')}?" if near else ""
    raise Problem(f"Nothing is called “{name}”.{hint}")


def catalogue(campaign: Campaign) -> dict[str, Item]:
    """The campaign's items, by folded name."""
    items = readable(campaign, of_kinds(campaign, ITEM_KINDS))
    return {fold(item.name): item for item in items if isinstance(item, Item)}
