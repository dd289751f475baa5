"""Describes the version of a character that two edited copies both began from.

Only digests of its parts are kept, so that a file never repeats text that has since been hidden.
"""

import base64
import binascii
import struct
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from itertools import chain, islice, product
from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.core.errors import Problem
from gamemanager.core.records import own_fields, player_visible
from gamemanager.core.records.own_fields import SheetField
from gamemanager.core.records.patches import keyed
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import document

PartPath = tuple[str, ...]  # the fields and entries' keys that lead to one part of a record
ABSENT: Any = object()  # stands for a field or an entry that one version does not have
ORDER, LINE_COUNT = "$order", "$lines"  # steps that lead to a list's keys and a text's length
DIGESTS = "digests"  # the key, among a lineage's parts, of every format after the first
FIELDS, COUNT = "own_fields", "$count"  # steps that lead to the GM's own fields and a counter
MOST_GUESSES = 4000
_ZERO = 2**31  # what is stored for a counter at 0, since only positive numbers can be
_PAIR = struct.Struct(">II")
_encode = msgspec.json.Encoder(order="deterministic").encode


class MergeBase(NamedTuple):
    digests: dict[int, int]  # of each part, by the digest of its path
    unknown: frozenset[PartPath] = frozenset()  # nothing is known at or under these

    def knows(self, path: PartPath) -> bool:
        return not any(path[:length] in self.unknown for length in range(len(path) + 1))

    def had(self, path: PartPath, value: Any) -> bool:
        """Says whether that part is known to have had that value, which may be ABSENT."""
        digest = None if value is ABSENT else crc32(_encode(value))
        exact = self.knows(path) and not any(each[: len(path)] == path for each in self.unknown)
        return exact and self.digests.get(_place(path)) == digest

    def line_count(self, path: PartPath) -> int:
        return self.digests.get(_place((*path, LINE_COUNT)), 0)

    def count(self, path: PartPath) -> int:
        """Returns what a counter stood at. It is kept whole, so that changes to it can be added."""
        return self.digests.get(_place((*path, COUNT)), _ZERO) - _ZERO


NOTHING_KNOWN = MergeBase({}, frozenset({()}))


def _place(path: PartPath, parent: int = 0) -> int:
    return crc32("".join(f"{step}\0" for step in path).encode(), parent)


def _full_document(rulebook: Rulebook, who: Character) -> dict[str, Any]:
    """Returns a document with every profile in full, so that no default is taken for a change."""
    for ruleset in rulebook.rulesets:
        who = ruleset.sheet.put(who, ruleset.sheet.of(who))
    whole: dict[str, Any] = document(own_fields.holding(who, ()))  # those are merged apart
    return whole


def compared(rulebook: Rulebook, who: Character) -> dict[str, Any]:
    """Returns the document that is merged part by part, which is what a player can see."""
    return _full_document(rulebook, player_visible.for_a_player(who))


def of(rulebook: Rulebook, who: Character) -> MergeBase:
    digests: dict[int, int] = {}

    def note(place: int, value: Any) -> None:
        digests[place] = crc32(_encode(value))
        if isinstance(value, list) and value:
            value = keyed(value)
            digests[_place((ORDER,), place)] = crc32(_encode(list(value)))
        if isinstance(value, dict):
            for key, part in value.items():
                inner = crc32(f"{key}\0".encode(), place)
                note(inner, part)
                if key == "notes" and part and isinstance(part, str):
                    lines = keyed(part.split("\n"))
                    digests[_place((LINE_COUNT,), inner)] = len(lines)
                    for step, line in lines.items():
                        note(_place((step,), inner), line)

    note(0, compared(rulebook, who))
    public = (each for each in own_fields.held(who) if not each.field.gm_only)
    return MergeBase(digests | of_fields(public).digests)


def of_fields(values: Iterable[SheetField]) -> MergeBase:
    digests = {}
    for field, value, _ in values:
        digests[_place((FIELDS, field.id))] = crc32(_encode(value))
        digests[_place((FIELDS, field.id, "name"))] = crc32(_encode(field.name))
        if isinstance(value, int):
            digests[_place((FIELDS, field.id, COUNT))] = value + _ZERO
    return MergeBase(digests)


def packed(base: MergeBase) -> dict[str, str]:
    """Returns the base as a lineage's `parts`."""
    data = b"".join(_PAIR.pack(*pair) for pair in base.digests.items())
    return {DIGESTS: base64.b64encode(data).decode()}


def unpacked(parts: Mapping[str, str]) -> MergeBase:
    try:
        return MergeBase(dict(_PAIR.iter_unpack(base64.b64decode(parts[DIGESTS], validate=True))))
    except (binascii.Error, struct.error, ValueError) as error:
        raise Problem("The digests in its `lineage` are damaged.") from error


def for_a_player(parts: Mapping[str, str]) -> dict[str, str]:
    """Returns the digests that a player may have. Format 1 kept some of fields now withheld."""
    allowed = (DIGESTS, *player_visible.FIELDS[Character])
    return {path: digest for path, digest in parts.items() if path.split("/")[0] in allowed}


def from_format_1(
    rulebook: Rulebook,
    parts: Mapping[str, str],
    mine: Character,
    theirs: Character,
    earlier: Iterable[Character],
) -> MergeBase:
    """Rebuilds the base from format 1's digests, each of which covers a whole list.

    Each list is found by trying my earlier versions, and each mixture of my entries with theirs.
    """
    own, other, *older = (
        _format_1_parts(rulebook, each)
        for each in (mine, theirs, player_visible.for_a_player(theirs), *earlier)
    )
    whole: dict[str, Any] = {"inventory": [], "profiles": {}}
    unknown: set[PartPath] = set()
    for path in own | other:
        field, *rest = path.split("/", 1 if path.startswith("inventory/") else 2)
        pair = own.get(path, ABSENT), other.get(path, ABSENT)
        if field == "inventory" and path not in parts:
            continue
        guesses = chain(pair, (each.get(path, ABSENT) for each in older), _mixtures(*pair))
        found = (
            guess
            for guess in islice(guesses, MOST_GUESSES)
            if guess is not ABSENT and _format_1_digest(guess) == parts.get(path)
        )
        if (value := next(found, ABSENT)) is ABSENT:
            value = pair[1] if pair[0] is ABSENT else pair[0]
            unknown.add((field, *(keyed([value]) if field == "inventory" else rest)))
        if field == "inventory":
            whole[field].append(value)
        elif field == "profiles":
            whole[field].setdefault(rest[0], {})[rest[1]] = value
        else:
            whole[field] = value
    return MergeBase(of(rulebook, msgspec.convert(whole, Character)).digests, frozenset(unknown))


def _format_1_parts(rulebook: Rulebook, who: Character) -> dict[str, Any]:
    whole = _full_document(rulebook, who)
    carried = {f"inventory/{copy['id']}": copy for copy in whole.pop("inventory")}
    profiles = whole.pop("profiles").items()
    figures = {f"profiles/{name}/{key}": v for name, each in profiles for key, v in each.items()}
    return (
        carried | {key: whole[key] for key in player_visible.fields(who) if key in whole} | figures
    )


def _format_1_digest(value: object) -> str:
    return blake2b(_encode(value), digest_size=4).hexdigest()


def _mixtures(mine: Any, theirs: Any) -> Iterator[Any]:
    """Yields each value that has every part as one or the other has it."""
    if mine == theirs:
        yield mine
    elif isinstance(mine, dict) and isinstance(theirs, dict):
        keys = list(mine | theirs)
        options = (_mixtures(mine.get(key, ABSENT), theirs.get(key, ABSENT)) for key in keys)
        for values in product(*(islice(each, MOST_GUESSES) for each in options)):
            yield {key: v for key, v in zip(keys, values, strict=True) if v is not ABSENT}
    elif isinstance(mine, list) and isinstance(theirs, list):
        own, other = keyed(mine), keyed(theirs)
        for entries in _mixtures(own, other):  # in each side's order
            yield list(entries.values())
            yield [entries[key] for key in other | own if key in entries]
    else:
        yield from (mine, theirs)
