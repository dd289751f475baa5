"""Joins the parts of a record that players never get to a version that has come back without."""

from collections import Counter
from collections.abc import Collection
from typing import Any

import msgspec

from gamemanager.core.records import gm_only_text, own_fields, player_visible, special_actions
from gamemanager.core.records.player_visible import V
from gamemanager.core.records.record_types import Carried, Character, HistoryEntry, Named
from gamemanager.core.text import dotted, listed
from gamemanager.core.value import replace, replace_named


def restored(mine: V, theirs: V, withheld: Collection[str]) -> V:
    """Returns a player's version with all of mine that they never had.

    Nothing that the player has written in place of a withheld text replaces it.
    """
    texts = {}
    for name in player_visible.withheld_fields(theirs):
        own, other = getattr(mine, name), getattr(theirs, name)
        if isinstance(own, str):
            texts[name] = own or other if name in withheld else other or own
    return replace(combined(player_visible.for_a_player(theirs), mine, theirs), **texts)


def combined(shown: V, mine: V, theirs: V, base: V | None = None) -> V:
    """Returns what players see of a record, with the GM-only parts of two versions of it.

    Both versions' parts are kept, but for any that `base`, their ancestor, shows to be deleted.
    """
    withheld = player_visible.withheld_fields(shown)
    bare = replace_named(shown, {"tags": ()}) if "tags" in withheld else shown
    versions: list[Any] = [mine, theirs, base or bare]
    plain = (name for name in withheld if name not in ("gm_fields", "special_actions"))
    parts = {name: _both(*(getattr(each, name) for each in versions)) for name in plain}
    if isinstance(shown, Named) and "notes" not in withheld:
        parts["notes"] = gm_only_text.put_back(shown.notes, *(each.notes for each in versions))
    if isinstance(shown, Carried):
        parts["item"] = combined(shown.item, *(each.item for each in versions[: 3 if base else 2]))
    if isinstance(shown, Character):
        fields = own_fields.with_gm_values(shown, *versions[:2])
        parts |= {"own_fields": fields.own_fields, "gm_fields": fields.gm_fields}
        actions = special_actions.merged(*(each.special_actions or () for each in versions))
        parts["special_actions"] = actions or msgspec.UNSET
        own, other, had = ({copy.id: copy for copy in each.inventory} for each in versions)
        parts["inventory"] = tuple(
            combined(
                copy,
                own.get(copy.id) or had.get(copy.id, copy),
                other.get(copy.id) or had.get(copy.id, copy),
                had.get(copy.id) if base else None,
            )
            for copy in shown.inventory
        )
    return replace(shown, **parts)


def _both(mine: Any, theirs: Any, base: Any) -> Any:
    if theirs in (mine, base):
        return mine
    if mine == base:
        return theirs
    if msgspec.UNSET in (mine, theirs):
        return mine or theirs
    if isinstance(mine, tuple):
        base = base or ()
        added = Counter(theirs) - Counter(mine) - Counter(base)
        return (*(each for each in mine if each in theirs or each not in base), *added.elements())
    if isinstance(mine, str) and theirs not in mine:
        return theirs if mine in theirs else f"{gm_only_text.closed(mine)}\n{theirs}"
    return mine


def lost_with_gear(mine: Character, now: Character, when: int) -> list[HistoryEntry]:
    """Returns a line of history for each copy that is no longer carried and had GM-only text."""
    lines, carried = [], {copy.id for copy in now.inventory}
    for item in (copy.item for copy in mine.inventory if copy.id not in carried):
        tags = listed(tag for tag in item.tags if tag not in player_visible.TAGS)
        if text := dotted(*gm_only_text.passages(item.notes), f"Tagged {tags}" if tags else ""):
            lines.append(
                HistoryEntry(when, f"No longer carries {item.title}. For the GM only: {text}")
            )
    return lines


def any_in(record: Named) -> bool:
    """Says whether a player's file would leave out anything of the record."""
    shown = player_visible.for_a_player(record)
    gear = record.inventory if isinstance(record, Character) else ()
    return (
        any(getattr(record, n) != getattr(shown, n) for n in player_visible.withheld_fields(record))
        or gm_only_text.any_in(record.notes)
        or any(any_in(copy.item) for copy in gear)
    )
