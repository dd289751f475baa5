"""Turns a record into the row that stores it, with its search columns, and stored JSON back."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import msgspec

from gamemanager.app.campaign import undo_history
from gamemanager.app.campaign.indexing import mentions
from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, Record
from gamemanager.core.text import fold, folded_order
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.packing import LARGE
from gamemanager.storage.stores.record_reader import batches
from gamemanager.storage.stores.record_store import RecordRow

# Raise this by one whenever `row_of` would give a stored record other search columns than before,
# as when more of it becomes searchable or `fold` changes. Older rows are then rebuilt, once.
SEARCH_RULE = 2
_SORTED = msgspec.json.Encoder(order="sorted")
_RECORD = msgspec.json.Decoder[Record](Record)


@lru_cache(maxsize=4)
def _decode_large(body: bytes) -> Record:
    """A record with long notes is read many times over whenever its page is refreshed."""
    return _RECORD.decode(body)


def record_from(body: bytes, name: str = "") -> Record:
    """Decodes a record's JSON. The name is for the Problem that is raised if that fails."""
    try:
        return _decode_large(body) if len(body) > LARGE else _RECORD.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Problem(f"The record “{name}” cannot be read: {error}") from error


def counted_version(file: CampaignFile, body: bytes | None) -> mentions.CountedVersion | None:
    """Returns a large stored record with its keys, so that an edit need not parse all of it."""
    if body and len(body) > LARGE:
        with suppress(Problem, msgspec.DecodeError):
            record = record_from(body)
            stored = file.read(lambda records: records.mentions.stored(record.id))
            if keys := msgspec.json.decode(stored, type=dict[str, int]):
                return mentions.CountedVersion(record, keys)
    return None


def row_of(
    record: Record,
    rulebook: Rulebook,
    earlier: mentions.CountedVersion | None = None,
    body: bytes = b"",
) -> RecordRow:
    """Makes the row of a record. `body` is its JSON, where that is at hand."""
    keys = mentions.counted_keys(record, earlier)
    words, ailing, changing = rulebook.indexed(record)
    carried = record.inventory if isinstance(record, Character) else ()
    title = record.title
    folded = fold(title)
    return RecordRow(
        id=record.id,
        kind=record.kind,
        name=title,
        folded=folded,
        words=fold("\n".join([*record.searchable_text(), *words])),
        tags="\n".join(mentions.all_tags(record, keys)),
        holds=" ".join([copy.item.id for copy in carried]),
        ailing=ailing,
        changing=ailing or changing,
        trashed=record.trashed,
        changed=time.time(),
        body=body or msgspec.json.encode(record),
        sort_key=folded_order(folded),
        search_rule=SEARCH_RULE,
        listing=mentions.listing_json(record, keys),
        mentions=_SORTED.encode(keys).decode(),
    )


def restored_row(record_id: str, body: bytes, rulebook: Rulebook) -> RecordRow:
    """Returns the row that undo puts back. A record that cannot be read comes back in the trash."""
    try:
        return row_of(record_from(body), rulebook, body=body)
    except Problem:
        stub = Character(id=record_id, name="Unreadable record", kind="npc", trashed=True)
        return row_of(stub, rulebook, body=body)


def rows_to_restore(
    file: CampaignFile, rulebook: Rulebook, redo: bool, progress: Callable[[int, int], None]
) -> dict[bytes, RecordRow]:
    """Makes the rows that undo will write, by their JSON, while the file is not locked."""
    with file.reading():
        change = file.history.next(undone=redo)
        bodies = undo_history.side(file, change.id, after=redo).records if change else {}
    rows = {}
    for done, (key, body) in enumerate(bodies.items()):
        progress(done, len(bodies))
        if body:
            rows[body] = restored_row(key, body, rulebook)
    return rows


def rebuild_search_columns(file: CampaignFile, rulebook: Rulebook) -> None:
    """Rebuilds the search columns that an older rule made. It is not an edit, nor an undo step.

    A file that cannot be written keeps its old columns until it is next opened.
    """

    def outdated() -> list[str]:
        return sorted(file.read(lambda records: records.with_older_search_rule(SEARCH_RULE)))

    def rebuild(ids: list[str]) -> None:
        for body in file.read(lambda records: records.bodies(ids)).values():
            with suppress(Problem):  # an unreadable record keeps the columns that it has
                file.records.put_search_columns(row_of(record_from(body), rulebook))
        file.records.mark_search_rule(ids, SEARCH_RULE)

    def write() -> None:
        for ids in batches(outdated()):
            rebuild(ids)

    if not file.trouble and outdated():
        with suppress(Problem):
            file.write(write, is_edit=False)
