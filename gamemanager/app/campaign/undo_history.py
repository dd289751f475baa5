"""Reads the library's undo steps, and the earlier versions of records that they hold."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import msgspec

from gamemanager.core.value import Value, replace
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.stores.fight_store import FightDump
from gamemanager.storage.stores.record_reader import batches

_EMPTY_MAP, _LONG_MAP = b"\x80", b"\xdf"  # in MessagePack; a count of entries follows the second


class UndoSide(Value, frozen=True):
    """Holds the JSON of things before or after an undo step. None stands for absence."""

    records: dict[str, bytes | None]
    settings: dict[str, bytes | None]
    fights: dict[str, FightDump | None] = {}


class PastValues(NamedTuple):
    """Lists the JSON that records and settings have had, the latest first. None means absent."""

    records: dict[str, list[bytes | None]]
    settings: dict[str, list[bytes | None]]


def side(file: CampaignFile, change: int, after: bool) -> UndoSide:
    return msgspec.msgpack.decode(file.history.side(change, after), type=UndoSide)


def add(file: CampaignFile, label: str, before: UndoSide, after: UndoSide) -> int:
    """Adds an undo step, and returns its number."""
    return file.history.add(label, _in_pieces(file, before), _in_pieces(file, after))


def _in_pieces(file: CampaignFile, bodies: UndoSide) -> Iterator[bytes]:
    """Yields a side's MessagePack a few records at a time, since an import's is very long."""
    encode = msgspec.msgpack.encode
    start, _, end = encode(replace(bodies, records={})).partition(_EMPTY_MAP)
    yield start + _LONG_MAP + len(bodies.records).to_bytes(4)
    for batch in batches(chain.from_iterable(bodies.records.items())):
        file.pulse()
        yield b"".join(map(encode, batch))
    yield end


def amend(file: CampaignFile, change: int, after: UndoSide, more: UndoSide | None) -> None:
    """Replaces a step's result. `more` has what to go back to for records that are new to it."""
    file.history.amend(change, msgspec.msgpack.encode(after))
    if more:
        before = side(file, change, after=False)
        before.records.update(more.records | before.records)
        file.history.amend(change, msgspec.msgpack.encode(before), after=False)


def replaced_records(file: CampaignFile) -> Iterator[tuple[str, bytes, str]]:
    """Yields each version that undo could bring back, the latest first.

    Each is its id, its JSON, and the label of the change that replaced it.
    """
    with file.reading():
        changes, labels = file.history.done(), file.history.labels()
    for change in changes:
        try:
            with file.reading():
                records = side(file, change, after=False).records
        except IndexError:  # another window has just dropped that step
            continue
        yield from ((key, body, labels[change]) for key, body in records.items() if body)


def past_apart_from(file: CampaignFile, other: CampaignFile) -> PastValues:
    """Returns what was replaced by the undo steps that another copy does not share.

    Undoing a step that the other copy has made counts as a change too.
    """
    with other.reading():
        theirs = other.history.digests()
        shared = theirs | other.history.digests(undone=True)
    past = PastValues({}, {})

    def note(bodies: UndoSide) -> None:
        for values, replaced in zip(past, (bodies.records, bodies.settings), strict=True):
            for key, body in replaced.items():
                values.setdefault(key, []).append(body)

    with file.reading():
        for change, digest in file.history.digests(undone=True).items():
            if theirs.get(change) == digest:
                note(side(file, change, after=True))
        for change, digest in file.history.digests().items():
            if shared.get(change) != digest:
                note(side(file, change, after=False))
    return past
