"""Records the edits between two documents, so that they can be made again on a third.

A patch holds only what changed: dicts key by key, and lists entry by entry. Patches are stored, in
an encounter's changed copies. Format 1 stored a changed list whole, and such a list still replaces
the one that it is laid over.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

_REMOVED = "$removed"  # the keys to take out; None is a value like any other
_ADDED, _CHANGED, _ORDER = "$added", "$changed", "$order"  # a list's patch always has _CHANGED


def keyed(entries: Iterable[Any]) -> dict[str, Any]:
    """Gives each entry of a list a key that lasts: its id, or else its name, or else its value."""
    found: dict[str, Any] = {}
    seen: Counter[str] = Counter()
    for entry in entries:
        key = _key(entry)
        seen[key] += 1
        found[key if seen[key] == 1 else f"{seen[key]} {key}"] = entry
    return found


def _key(entry: Any) -> str:
    for field in ("id", "name") if isinstance(entry, dict) else ():
        if field in entry:
            return f"{field} {entry[field]}"
    return f"value {msgspec.json.encode(entry, order='deterministic').decode()}"


def difference(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    """Returns what `patched` needs to turn one document into the other."""
    removed = [key for key in before if key not in after]
    return ({_REMOVED: removed} if removed else {}) | {
        key: _change(before.get(key), new)
        for key, new in after.items()
        if key not in before or before[key] != new
    }


def _change(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return difference(old, new)
    if _has_entries(old) and _has_entries(new):
        return _list_difference(old, new)
    return new


def _has_entries(value: Any) -> bool:
    """Says whether a list is patched by entry. One of numbers is not, as its places matter."""
    return isinstance(value, list) and all(isinstance(each, str | dict | list) for each in value)


def _list_difference(before: list[Any], after: list[Any]) -> dict[str, Any]:
    old, new = keyed(before), keyed(after)
    changed = {key: _change(was, new[key]) for key, was in old.items() if new.get(key, was) != was}
    patch: dict[str, Any] = {_CHANGED: changed}
    if added := [[key, entry] for key, entry in new.items() if key not in old]:
        patch[_ADDED] = added
    if removed := [key for key in old if key not in new]:
        patch[_REMOVED] = removed
    if _patched_list(before, patch) != after:
        patch[_ORDER] = list(new)
    return patch


def patched(base: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    """Makes a patch's edits on a document, which may have had other edits since."""
    kept = {key: old for key, old in base.items() if key not in patch.get(_REMOVED, ())}
    return kept | {
        key: _patched_value(base.get(key), new) for key, new in patch.items() if key != _REMOVED
    }


def texts_set(patch: object, field: str) -> Iterator[str]:
    """Yields each text that a patch gives to a field of that name, at any depth."""
    if isinstance(patch, dict):
        if isinstance(text := patch.get(field), str):
            yield text
        patch = list(patch.values())
    for part in patch if isinstance(patch, list | tuple) else ():
        yield from texts_set(part, field)


def _patched_value(old: Any, new: Any) -> Any:
    if not isinstance(new, dict):
        return new
    if _CHANGED in new:
        return _patched_list(old if isinstance(old, list) else [], new)
    return patched(old if isinstance(old, dict) else {}, new)


def _patched_list(base: list[Any], patch: dict[str, Any]) -> list[Any]:
    """Makes a patch's edits on a list. A change to an entry that has since gone is dropped."""
    changed, removed = patch[_CHANGED], patch.get(_REMOVED, ())
    entries = {
        key: _patched_value(entry, changed[key]) if key in changed else entry
        for key, entry in keyed(base).items()
        if key not in removed
    }
    for key, entry in patch.get(_ADDED, ()):
        entries[key] = entry
    first = [entries.pop(key) for key in patch.get(_ORDER, ()) if key in entries]
    return [*first, *entries.values()]
