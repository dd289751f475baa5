"""Puts a fight's changes onto a record that may have been edited in the meantime."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import msgspec

from gamemanager.core.combat.state import Combatant
from gamemanager.core.records.patches import difference, patched
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import document, replace


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=_Identified)


def merged(
    before: tuple[T, ...],
    after: tuple[T, ...],
    live: tuple[T, ...],
    noun: str,
    words: Callable[[T], str],
) -> tuple[tuple[T, ...], list[str]]:
    """Applies to `live` whatever was added, removed or changed between `before` and `after`.

    A changed entry takes only the fields that changed, and keeps any other edit made since.
    """
    old, new, kept = ({each.id: each for each in some} for some in (before, after, live))
    changes, title = [], noun[0].upper() + noun[1:]
    for key, each in (old | new).items():
        if key not in new and key in kept:
            changes.append(f"{title} removed: {words(kept.pop(key))}")
        elif key not in old or (key in kept and each != old[key]):
            if key in old:
                edits = difference(document(old[key]), document(each))
                each = msgspec.convert(patched(document(kept[key]), edits), type(each))
            kept[key] = each
            changes.append(f"{f'{title} changed' if key in old else f'New {noun}'}: {words(each)}")
    return tuple(kept.values()), changes


def fate_and_stores(fighter: Combatant, live: Character) -> tuple[Character, list[str]]:
    """Applies a death and any used-up items to `live`, and lists those changes in words."""
    before, after, changes = fighter.joined_as, fighter.as_record(), []
    assert before
    if after.dead != before.dead:
        live = replace(live, dead=after.dead)
        changes.append("Dead" if after.dead else "Alive after all")
    brought, left = ({copy.id: copy.count for copy in c.inventory} for c in (before, after))
    kept = []
    for copy in live.inventory:
        used = brought[copy.id] - left[copy.id] if copy.id in brought and copy.id in left else 0
        count = max(0, copy.count - used)
        if used:
            changes.append(f"{copy.item.title}: {copy.count} → {count or 'none left'}")
        if count or not used:
            kept.append(replace(copy, count=count))
    return replace(live, inventory=tuple(kept)), changes
