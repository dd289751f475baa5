"""Puts a fight's changes onto a record that may have been edited in the meantime."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Protocol, TypeVar

import msgspec
from msgspec.structs import asdict

from gamemanager.core.combat.correction import Correction
from gamemanager.core.combat.state import Combatant
from gamemanager.core.records.patches import difference, keyed, patched
from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import shortened
from gamemanager.core.value import Value, document, replace


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=_Identified)
P = TypeVar("P", bound=Value)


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


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return str(value.get("name") or value.get("text") or "")
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "none"
    return "none" if value in (None, "") else shortened(str(value))


def _in_words(label: str, old: object, new: object, is_table: bool) -> str:
    if is_table and isinstance(old, dict) and isinstance(new, dict):
        keys = (key for key in old | new if old.get(key) != new.get(key))
        edits = [f"{key} {_shown(old.get(key))} → {_shown(new.get(key))}" for key in keys]
    elif isinstance(old, list) and isinstance(new, list):
        was, now = keyed(old), keyed(new)
        edits = [f"{_shown(now[key])} added" for key in now if key not in was]
        edits += [f"{_shown(was[key])} removed" for key in was if key not in now]
        edits += [f"{_shown(e)} changed" for key, e in now.items() if was.get(key, e) != e]
    elif isinstance(old, dict) or isinstance(new, dict):
        edits = []
    else:
        edits = [f"{_shown(old)} → {_shown(new)}"]
    return f"{label}: {', '.join(edits)}" if edits else f"{label} corrected"


def corrections(
    slot: ProfileSlot[P], before: P, after: P, labels: Mapping[str, str] = MappingProxyType({})
) -> list[Correction]:
    """Lists each field of a sheet that differs. The caller first evens out those it writes."""

    def apply(edits: dict[str, object], live: Character) -> Character:
        return slot.put(live, msgspec.convert(patched(document(slot.of(live)), edits), slot.shape))

    if before == after:
        return []
    old, new, found = document(before), document(after), []
    tables = {name for name, value in asdict(after).items() if isinstance(value, dict)}
    for field, edit in difference(old, new).items():
        label = labels.get(field, field.replace("_", " ").capitalize())
        words = _in_words(label, old.get(field), new.get(field), field in tables)
        found.append(Correction(field, words, partial(apply, {field: edit})))
    return found


def record_corrections(fighter: Combatant) -> list[Correction]:
    """Lists the edits made in a fight to the parts of a record that belong to no rule system."""

    def apply(edits: dict[str, object], live: Character) -> Character:
        return msgspec.convert(patched(document(live), edits), Character)

    old, new = (
        document(replace(each, inventory=(), profiles={}, dead=False, history=()))
        for each in (fighter.joined_as or fighter.record, fighter.record)
    )
    found = []
    for field, edit in difference(old, new).items():
        if field == "carry":
            words = _in_words("Everyday carry", old[field], new[field], False)
        elif field in new:  # not in full, since the players may read it
            words = f"{field.replace('_', ' ').capitalize()} corrected"
        else:
            continue
        found.append(Correction(f"record {field}", words, partial(apply, {field: edit})))
    return found
