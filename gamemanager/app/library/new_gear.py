"""Finds the gear that a typed name means, or guesses what a new item of that name would be like."""

import re
from collections.abc import Callable
from difflib import get_close_matches

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.library import game_setup, search
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import ITEM_KINDS, Item, ItemKind
from gamemanager.core.text import fold, name_key, singulars
from gamemanager.core.value import replace

MOST_NEAR = 5


def _words(name: str) -> list[str]:
    return re.findall(r"\w+", fold(name))


def matches(campaign: Campaign, name: str) -> list[IndexEntry]:
    """Returns the items that a name could mean, the likeliest first."""
    found, usual = search.by_name(campaign.index.of_kinds(ITEM_KINDS), name), _usual(campaign, name)
    return [usual, *(each for each in found if each != usual)] if usual else found


def _usual(campaign: Campaign, name: str) -> IndexEntry | None:
    """Returns what a bare word such as “pistol” means in the campaign's periods, if anything.

    An item's name typed exactly, capitals and all, means that item. So does that of the GM's own.
    """
    key, in_use = name_key(name), game_setup.periods(campaign)
    periods = (each for each in campaign.built_ins.gear_guide.periods if each.key in in_use)
    meant = (each.usual.get(form) for each in periods for form in (key, *singulars(key)))
    if not (origin := next(filter(None, meant), None)):
        return None
    shipped = campaign.built_ins.records
    for namesake in search.exactly_named(campaign.index.of_kinds(ITEM_KINDS), name):
        if namesake.name == name.strip() or namesake.id not in (r.id for r in shipped.values()):
            return None
    entry = campaign.index.get(shipped[origin].id)
    return entry if entry and not entry.trashed else None


def find(campaign: Campaign, name: str) -> Item | None:
    """Returns the one item that the name means, or None if nothing is called anything like it."""
    rows = campaign.index.of_kinds(ITEM_KINDS)
    entry = _usual(campaign, name)
    if not entry and not search.by_name(rows, name):
        return None
    found = campaign.read((entry or search.one_named(rows, name)).id)
    assert isinstance(found, Item)
    return found


def near_matches(campaign: Campaign, name: str) -> list[IndexEntry]:
    """Returns the items that are spelt nearly the same, and then those that share a word."""
    rows, words = campaign.index.of_kinds(ITEM_KINDS), _words(name)
    by_name = {row.folded: row for row in rows}
    near = [by_name[key] for key in get_close_matches(name_key(name), by_name, MOST_NEAR, 0.75)]
    if (base := likely_base(campaign, name)) and base.id in campaign.index:
        near += [row for row in rows if row.id == base.id]
    vocabulary = {word for row in rows for word in _words(row.name) if len(word) > 2}
    for word in reversed(words):
        alike = set(get_close_matches(word, vocabulary, 2, 0.8))
        near += [row for row in rows if alike.intersection(_words(row.name))]
    return list(dict.fromkeys(near))[:MOST_NEAR]


def bases(campaign: Campaign) -> dict[str, Item]:
    """Returns, by folded name, what a new item can be based on: any item, or any built-in one."""
    shipped = (each for each in campaign.built_ins.records.values() if isinstance(each, Item))
    return {fold(each.name): each for each in shipped} | search.catalogue(campaign)


def likely_base(campaign: Campaign, name: str) -> Item | None:
    """Guesses which item a new one is a kind of, from the last telling word of its name."""
    known, words = bases(campaign), _words(name)
    by_words = {" ".join(_words(key)): item for key, item in known.items()}
    cues = campaign.built_ins.gear_guide.cues
    by_cue = {cue: known.get(fold(origin)) for origin, some in cues.items() for cue in some}
    for end in range(len(words), 0, -1):
        for start in range(end):
            phrase = " ".join(words[start:end])
            for form in (phrase, *singulars(phrase)):
                if found := by_words.get(form) or by_cue.get(form):
                    return _more_usual(campaign, found, words[:start]) if start else found
    return None


def _more_usual(campaign: Campaign, base: Item, adjectives: list[str]) -> Item:
    """Takes a “silenced pistol” for a modern one, unless a rule system knows the word before."""
    described = replace(base, name=" ".join((*adjectives, base.name)))
    if _built_on(campaign, described, base).profiles != _built_on(campaign, base, base).profiles:
        return base
    usual = _usual(campaign, fold(base.name))
    found = campaign.get(usual.id) if usual else None
    return found if isinstance(found, Item) else base


def _built_on(campaign: Campaign, item: Item, base: Item) -> Item:
    for ruleset in campaign.rulebook.rulesets:
        item = ruleset.build_on(item, base, campaign.rulebook.rules(ruleset))
    return item


def made(campaign: Campaign, name: str, kind: ItemKind, base: Item | None) -> Item:
    """Returns a new item with the figures of its base. A built-in one comes as it is shipped."""
    name = " ".join(name.split())
    if not name:
        raise Problem("Give it a name.")
    if any(each.kind in ITEM_KINDS for each in campaign.index.named(name)):
        raise Problem(f"The catalogue has a “{name}” already. Give this one another name.")
    if base and base.id not in campaign.index and name_key(base.name) == name_key(name):
        return base
    return based_on(campaign, name, kind, base)


def create(campaign: Campaign, item: Item, give: Callable[[Item], object]) -> None:
    """Saves a new item and gives it to someone. Where `give` saves too, that is one undo step."""
    campaign.joining = (item,)
    try:
        give(item)
    finally:
        campaign.joining = ()
    campaign.commit(f"Create {item.title}", [item])


def based_on(campaign: Campaign, name: str, kind: ItemKind, base: Item | None) -> Item:
    item = Item(name=name, kind=base.kind if base else kind, profiles=base.profiles if base else {})
    return _built_on(campaign, item, base) if base else item
