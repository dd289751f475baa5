"""Lists, in plain words, how two versions of a character differ, and makes some of those changes.

Only what a player can see is compared.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import permutations
from typing import Any, NamedTuple

import msgspec

from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.transfer.merging import clash_wording, merge_base
from gamemanager.app.transfer.merging.clash_wording import entry_name
from gamemanager.app.transfer.merging.merge_base import ABSENT, FIELDS, ORDER, PartPath
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import SheetField
from gamemanager.core.records.patches import keyed
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import shortened
from gamemanager.core.value import replace

LONGEST_QUOTED = 120
_UNTOLD = ("version", "markdown", "tags")  # these go along with whatever is changed beside them


class SheetChange(NamedTuple):
    path: PartPath
    text: str  # follows the character's name, as in "fired 8 rounds from Pistol"
    detail: str = ""  # such as what it was before, which a player is never sent
    caution: str = ""  # why the GM should look twice before accepting it
    is_locked: bool = False  # the rules do not let a player make it
    namesakes: tuple[str, ...] = ()  # for a new entry, the ids of older ones of that name
    entry: str = ""  # the whole of a new entry, for the history to keep if it is declined

    @property
    def in_full(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else self.text


def between(rulebook: Rulebook, old: Character, new: Character) -> list[SheetChange]:
    """Returns the changes, with those to the name and the rule systems' own figures first."""
    documents = (merge_base.compared(rulebook, each) for each in (old, new))
    found = list(_parts(rulebook, (), (), *documents))
    order = {"name": -1, "profiles": 0, "inventory": 1}
    found.sort(key=lambda change: order.get(change.path[0], 2))
    had, has = _fields(rulebook, old), _fields(rulebook, new)
    pairs = ((key, had.get(key), has.get(key)) for key in had | has)
    return found + [_of_field(key, was, now) for key, was, now in pairs if was != now]


def locked(rulebook: Rulebook, old: Character, new: Character) -> list[SheetChange]:
    """Returns each change that the rules do not let a player make."""
    return [each for each in between(rulebook, old, new) if each.is_locked]


def with_only(
    rulebook: Rulebook, old: Character, new: Character, accepted: Collection[PartPath]
) -> Character:
    """Returns what players see of the old version, with just the changes at those paths."""
    before, after = (merge_base.compared(rulebook, each) for each in (old, new))
    whole = _chosen((), before, after, accepted)
    # A profile that no change has touched stays exactly as it was stored.
    touched = {
        n: each for n, each in whole["profiles"].items() if each != before["profiles"].get(n)
    }
    who = msgspec.convert(whole | {"profiles": old.profiles | touched}, Character)
    had, has = _fields(rulebook, old), _fields(rulebook, new)
    fields = ((has if (FIELDS, key) in accepted else had).get(key) for key in had | has)
    return own_fields.holding(_one_in_use(old, who), filter(None, fields))


def _one_in_use(old: Character, new: Character) -> Character:
    """Puts away whatever was in use, where another of its kind has been taken up."""
    was = {copy.id for copy in old.inventory if copy.equipped}
    taken_up = {c.item.kind for c in new.inventory if c.equipped and c.id not in was} - {"gear"}
    carried = (
        replace(c, equipped=False) if c.id in was and c.item.kind in taken_up else c
        for c in new.inventory
    )
    return replace(new, inventory=tuple(carried))


def _fields(rulebook: Rulebook, who: Character) -> dict[str, SheetField]:
    on_sheet = own_fields.on_sheet(rulebook.own_fields, who)
    return {each.field.id: each for each in on_sheet if not each.field.gm_only}


def _of_field(key: str, old: SheetField | None, new: SheetField | None) -> SheetChange:
    path, name = (FIELDS, key), next(each.field.name for each in (new, old) if each)
    if not new:
        return SheetChange(path, f"removed the field {name}", f"it was {old and old.text}")
    if old and isinstance(old.value, int) and isinstance(new.value, int) and old.value != new.value:
        more = new.value - old.value
        text = f"{'gained' if more > 0 else 'lost'} {abs(more):,} {name}"
        return SheetChange(path, text, f"from {old.text} to {new.text}")
    text = f"set {name} to “{new.text}”" if new.text else f"left {name} empty"
    return SheetChange(path, text, f"it was “{old.text}”" if old and old.text else "")


def _by_key(entries: list[Any]) -> dict[str, Any]:
    """Keys a list. An entry that has only a text is known by it, so that it can be changed."""
    named = ({"name": e["text"]} | e if isinstance(e, dict) and "text" in e else e for e in entries)
    return dict(zip(keyed(named), entries, strict=True))


def _opened(path: PartPath, old: Any, new: Any) -> tuple[Any, Any] | None:
    """Returns the two dicts or lists to compare part by part, or None if they change as one."""
    present = [each for each in (old, new) if each is not ABSENT]
    if all(isinstance(each, list) for each in present):
        return ([] if old is ABSENT else old), ([] if new is ABSENT else new)
    if all(isinstance(each, dict) for each in present):
        if "profiles" in path[-2:]:
            return ({} if old is ABSENT else old), ({} if new is ABSENT else new)
        return (old, new) if len(present) == 2 else None
    return None


def _is_blank(value: Any) -> bool:
    return value is ABSENT or value in (None, "", [], {})


def _is_untold(key: str, old: Any, new: Any) -> bool:
    """Says whether a difference is only in how something is stored."""
    return key in _UNTOLD or (_is_blank(old) and _is_blank(new))


def _parts(
    rulebook: Rulebook, path: PartPath, names: PartPath, old: Any, new: Any
) -> Iterator[SheetChange]:
    if old == new:
        return
    if not (opened := _opened(path, old, new)):
        if (old, new) not in permutations((ABSENT, clash_wording.wording(rulebook, names).blank)):
            yield _of_value(rulebook, path, names, old, new)
    elif isinstance(opened[0], list):
        yield from _entries(rulebook, path, names, *map(_by_key, opened))
    else:
        for key in opened[0] | opened[1]:
            pair = [each.get(key, ABSENT) for each in opened]
            if not _is_untold(key, *pair):
                yield from _parts(rulebook, (*path, key), (*names, key), *pair)


def _entries(
    rulebook: Rulebook, path: PartPath, names: PartPath, old: dict[str, Any], new: dict[str, Any]
) -> Iterator[SheetChange]:
    for key in old | new:
        was, now = old.get(key, ABSENT), new.get(key, ABSENT)
        if was == now:
            continue
        name = entry_name(was if now is ABSENT else now)
        is_edit = ABSENT not in (was, now)
        inner = _parts(rulebook, (*path, key), (*names, name), was, now) if is_edit else iter(())
        if is_edit and path == ("inventory",):
            yield from inner
            continue
        where = _place(rulebook, names)
        usual = f"added “{name}” to {where}" if was is ABSENT else f"took “{name}” out of {where}"
        told = _told(
            rulebook, (*path, key), names, was, now, f"changed {name}" if is_edit else usual
        )
        if is_edit:
            told = told._replace(detail="; ".join(_inside(rulebook, (*names, name), was, now)))
        elif was is ABSENT and isinstance(now, dict):
            twins = (e for k, e in old.items() if k in new and "id" in e and entry_name(e) == name)
            notes = now.get("note") or now.get("item", {}).get("notes") or ""
            told = told._replace(detail=_quoted(notes), namesakes=tuple(e["id"] for e in twins))
            told = told._replace(entry=clash_wording.value(rulebook, (*names, name), now))
        yield told
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield SheetChange((*path, ORDER), f"put {_place(rulebook, names)} in another order")


def _inside(rulebook: Rulebook, names: PartPath, old: Any, new: Any) -> Iterator[str]:
    """Yields a phrase for each field that differs within one entry."""
    for key in (key for key in old | new if old.get(key) != new.get(key)):
        was, now = (clash_wording.value(rulebook, (*names, key), e.get(key)) for e in (old, new))
        yield f"{clash_wording.wording(rulebook, (*names, key)).name.lower()}: {now}, was {was}"


def _quoted(text: str) -> str:
    return f"“{shortened(' '.join(text.split()), LONGEST_QUOTED)}”" if text.strip() else ""


def _place(rulebook: Rulebook, names: PartPath) -> str:
    """Returns words such as “Notes of Flare”. A skill or an attribute has just its name."""
    unsaid = {"profiles", "item", "inventory", *(each.key for each in rulebook.rulesets)}
    steps = [n for n in range(len(names)) if names[n] not in unsaid or n == len(names) - 1]
    words = [clash_wording.wording(rulebook, names[: n + 1]).name for n in steps]
    if names[0] == "inventory" and len(words) > 1:
        return f"{' › '.join(words[1:])} of {words[0]}"
    return words[-1] if names[-1][:1].isupper() else " › ".join(words)


def _told(
    rulebook: Rulebook, path: PartPath, names: PartPath, old: Any, new: Any, usual: str
) -> SheetChange:
    wording = clash_wording.wording(rulebook, names)
    was, now = (None if each is ABSENT else each for each in (old, new))
    gear = names[1] if names[0] == "inventory" and len(names) > 1 else ""
    text = (wording.told and wording.told(was, now, gear)) or usual
    caution = wording.caution(was, now) if wording.caution else ""
    return SheetChange(path, text, caution=caution, is_locked=bool(caution))


def _of_value(
    rulebook: Rulebook, path: PartPath, names: PartPath, old: Any, new: Any
) -> SheetChange:
    where = _place(rulebook, names)
    if path[-1] == "notes":
        had, has = (Counter(filter(str.strip, each.split("\n"))) for each in (old, new))
        lines = [f"added “{line}”" for line in has - had] + [f"took out “{n}”" for n in had - has]
        return SheetChange(path, f"changed the {where[0].lower()}{where[1:]}", "; ".join(lines))
    if path[-1] == "portrait":
        return SheetChange(path, f"{'changed' if new else 'removed'} the {where.lower()}")
    was, now = (clash_wording.value(rulebook, names, each) for each in (old, new))
    usual = f"left {where} empty" if _is_blank(new) else f"set {where} to {now}"
    if path[-1] == "count":
        usual = f"{'gained' if new > old else 'used'} {abs(new - old)} × {names[1]}"
    told = _told(rulebook, path, names, old, new, usual)
    is_plain = isinstance(new, bool) or _is_blank(old) or (told.text != usual and not old)
    return told if is_plain else told._replace(detail=f"it was {was}")


def _chosen(path: PartPath, old: Any, new: Any, accepted: Collection[PartPath]) -> Any:
    if path in accepted:
        return new
    opened = _opened(path, old, new)
    if not (opened and any(each[: len(path)] == path for each in accepted)):
        return old
    is_list = isinstance(opened[0], list)
    had, has = map(_by_key, opened) if is_list else opened
    keys = list(had | has)
    is_same_order = [key for key in had if key in has] == [key for key in has if key in had]
    if is_list and (is_same_order or (*path, ORDER) in accepted):
        keys = list(has)
        for place, key in enumerate(had):  # an entry that is not removed after all keeps its place
            keys[place:place] = [] if key in has else [key]
    parts = {}
    for key in keys:
        was, now = had.get(key, ABSENT), has.get(key, ABSENT)
        goes_along = not is_list and now is not ABSENT and _is_untold(key, was, now)
        parts[key] = now if goes_along else _chosen((*path, key), was, now, accepted)
    kept = {key: part for key, part in parts.items() if part is not ABSENT}
    return list(kept.values()) if is_list else kept
