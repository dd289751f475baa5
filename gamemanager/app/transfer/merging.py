"""Putting together a GM's and a player's edits to one sheet, part by part."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from gamemanager.app.rulebook import Rulebook
from gamemanager.core import inventory
from gamemanager.core.records import Character
from gamemanager.core.value import document


class Merged(NamedTuple):
    record: Character
    clashes: list[str]  # what both have changed; mine is kept


def _parts(rulebook: Rulebook, who: Character) -> dict[str, Any]:
    """Each field, each field of a profile, and each carried copy, by a path."""
    for ruleset in rulebook.rulesets:  # spelled out, so that a default is not taken for a change
        who = ruleset.sheet.put(who, ruleset.sheet.of(who))
    whole: dict[str, Any] = document(replace(who, history=(), secret=""))
    carried = {f"inventory/{copy['id']}": copy for copy in whole.pop("inventory")}
    profiles = whole.pop("profiles").items()
    return (
        carried | whole | {f"profiles/{n}/{k}": v for n, each in profiles for k, v in each.items()}
    )


def _digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value, order="deterministic"), digest_size=4).hexdigest()


def digests(rulebook: Rulebook, who: Character) -> dict[str, str]:
    return {path: _digest(value) for path, value in _parts(rulebook, who).items()}


def merge(
    rulebook: Rulebook, mine: Character, theirs: Character, base: Mapping[str, str]
) -> Merged:
    """`base` has the digests of the version that both began from."""
    ours, others = _parts(rulebook, mine), _parts(rulebook, theirs)
    whole: dict[str, Any] = {"inventory": [], "profiles": {}}
    clashes = []
    for path in ours | others:
        own, other = (_digest(side[path]) if path in side else None for side in (ours, others))
        source = others if own == base.get(path) else ours
        field, *rest = path.split("/", 2)
        if base.get(path) not in (own, other) and own != other:
            clashes.append("gear" if field == "inventory" else path.rpartition("/")[2])
        if path not in source:
            continue
        if field == "inventory":
            whole[field].append(source[path])
        elif field == "profiles":
            whole[field].setdefault(rest[0], {})[rest[-1]] = source[path]
        else:
            whole[field] = source[path]
    record = msgspec.convert(whole, Character)
    carried = record.inventory
    for copy in (each for each in carried if each.equipped and each.item.kind != "gear"):
        carried = inventory.equip(carried, copy.id)  # each side may have taken up another weapon
    history = (*mine.history, *(entry for entry in theirs.history if entry not in mine.history))
    kept = replace(record, inventory=carried, history=history, secret=mine.secret or theirs.secret)
    return Merged(kept, [name.replace("_", " ") for name in dict.fromkeys(clashes)])
