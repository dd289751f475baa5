"""Puts a part of a stored character, and its value, into the words that a GM knows them by."""

from typing import Any

from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.transfer.merging.merge_base import ABSENT, PartPath
from gamemanager.core.field_wording import FieldWording, entries, flag
from gamemanager.core.records.emblems import ICON_NAMES
from gamemanager.core.records.portrait import Portrait


def _copies(carried: dict[str, Any]) -> str:
    return entry_name(carried) + (f" ×{carried['count']}" if carried["count"] != 1 else "")


_OF_RECORDS = {
    "inventory": entries("Gear", "gained {}", "no longer carries {}", _copies),
    "carry": entries(
        "Everyday carry", "now has {} in their pockets", "no longer has {} in their pockets"
    ),
    "count": FieldWording("Number"),
    "equipped": flag("In use", "took up {}", "put away {}"),
    "dead": flag("Dead", "died", "is alive again")._replace(
        caution=lambda old, _: "Only the GM brings back the dead." if old else ""
    ),
    "icon": FieldWording("Icon", lambda icon: ICON_NAMES.get(icon, "the usual one")),
    "portrait": FieldWording("Portrait", lambda portrait: Portrait.parse(portrait).in_words),
}
_UNSAID = ("id", "version", "profiles", "item", "kind", "origin", "trashed", "tags")


class _EntryName(str):
    """Marks a step of a path as an entry's name, so that it is never read as a field's name."""


def entry_name(entry: Any) -> str:
    """Returns the name of a list's entry. A carried copy takes the name of its item."""
    if not isinstance(entry, dict):
        return _EntryName(entry)
    holders = (entry, *(part for part in entry.values() if isinstance(part, dict)))
    names = (each[key] for each in holders for key in ("name", "text") if key in each)
    return _EntryName(next(names, "") or "Unnamed")


def wording(rulebook: Rulebook, steps: PartPath) -> FieldWording:
    step = steps[-1]
    if isinstance(step, _EntryName):
        return FieldWording(str(step))
    known = _OF_RECORDS
    for ruleset in rulebook.rulesets:
        if "profiles" in steps and ruleset.key in steps:
            known = {ruleset.key: FieldWording(ruleset.name), **ruleset.field_wording}
    return known.get(step) or FieldWording(step[:1].upper() + step[1:].replace("_", " "))


def place(rulebook: Rulebook, steps: PartPath) -> str:
    """Returns words such as “Violence › Injuries › Cracked ribs › Heals in”."""
    said = (n for n, step in enumerate(steps, 1) if step not in ("profiles", "item"))
    return " › ".join(wording(rulebook, steps[:length]).name for length in said)


def value(rulebook: Rulebook, steps: PartPath, part: Any) -> str:
    """Returns the whole of a value, since the history may be the only place that keeps it."""
    if part is ABSENT:
        return "not there"
    if show := wording(rulebook, steps).show:
        return show(part)
    if isinstance(part, bool):
        return "yes" if part else "no"
    if isinstance(part, dict):
        return f"({'; '.join(_fields(rulebook, steps, part))})"
    if isinstance(part, list):
        named = (value(rulebook, (*steps, entry_name(each)), each) for each in part)
        return ", ".join(named) or "none"
    if part in ("", None):
        return "empty"
    return f"“{part}”" if isinstance(part, str) else str(part)


def _fields(rulebook: Rulebook, steps: PartPath, entry: dict[str, Any]) -> list[str]:
    """Puts fields into words. Of an item or a table's row, it gives only the name and notes."""
    told = []
    for key, part in entry.items():
        inner = (*steps, key)
        if key == "profiles":
            for name, profile in part.items():
                told += _fields(rulebook, (*inner, name), profile)
        elif isinstance(part, dict) and "name" in part:
            told[:0] = _fields(rulebook, inner, {k: part.get(k) for k in ("name", "notes")})
        elif part and key not in _UNSAID:
            name = "" if key == "name" else f"{wording(rulebook, inner).name.lower()}: "
            told.append(name + value(rulebook, inner, part))
    return told
