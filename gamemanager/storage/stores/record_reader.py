"""Reads records and pictures from one connection, which may be the file's or its spare's.

They are plain SQL, because building a peewee query takes longer than fetching a record.
"""

import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from gamemanager.storage.packing import unpack
from gamemanager.storage.stores.mention_reader import MentionReader

T = TypeVar("T")
DAMAGED = b"damaged"  # stands for the JSON of a record that cannot be unpacked
_BATCH = 500  # ids in one query
# A record's id, kind, name, folded, sort_key, tags, ailing, changing, trashed and changed.
ListedColumns = tuple[str, str, str, str, str, str, int, int, int, float]
# A kind, whether trashed, whether ailing, the tags, and how many records have just those.
CountedColumns = tuple[str, int, int, str, int]
_LISTED = "SELECT id, kind, name, folded, sort_key, tags, ailing, changing, trashed, changed"


def batches(values: Iterable[T]) -> Iterator[list[T]]:
    """Yields as many at a time as one query takes. peewee's `chunked` is slow for a few."""
    rest = iter(values)
    while batch := list(islice(rest, _BATCH)):
        yield batch


def _marks(values: Collection[object]) -> str:
    return ", ".join("?" * len(values))


def _unpacked(packed: bytes) -> bytes:
    try:
        return unpack(packed) or DAMAGED
    except (zlib.error, TypeError):
        return DAMAGED


class RecordReader:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.mentions = MentionReader(connection)

    def listed(self) -> Iterable[ListedColumns]:
        """Yields every record's listed columns, in the order in which they were last written."""
        return self._connection.execute(f"{_LISTED} FROM record ORDER BY rowid")

    def listed_by_id(self, record_id: str) -> Iterable[ListedColumns]:
        return self._connection.execute(f"{_LISTED} FROM record WHERE id = ?", (record_id,))

    def first_listed(self, kinds: Sequence[str], count: int) -> Iterable[ListedColumns]:
        """Yields the first few records of those kinds outside the trash, from A to Z."""
        order = "ORDER BY sort_key, rowid"
        first = f"SELECT rowid FROM record WHERE kind IN ({_marks(kinds)}) AND trashed = 0 {order}"
        query = f"{_LISTED} FROM record WHERE rowid IN ({first} LIMIT ?) {order}"
        return self._connection.execute(query, (*kinds, count))

    def has_more_than(self, count: int) -> bool:
        query = "SELECT 1 FROM record LIMIT 1 OFFSET ?"
        return bool(self._connection.execute(query, (count,)).fetchall())

    def counted(self) -> Iterable[CountedColumns]:
        # The groups follow one of the table's indexes, so no record is read and nothing is sorted.
        columns = "kind, trashed, ailing, tags"
        query = f"SELECT {columns}, count(*) FROM record GROUP BY search_rule, {columns}"
        return self._connection.execute(query)

    def bodies(self, ids: Iterable[str]) -> dict[str, bytes]:
        """Returns the JSON of each of those records that exists."""
        found = {}
        for batch in batches(ids):
            query = f"SELECT id, packed FROM record WHERE id IN ({_marks(batch)})"
            for key, packed in self._connection.execute(query, batch):
                found[key] = _unpacked(packed)
        return found

    def with_words(self, words: Sequence[str]) -> set[str]:
        """Returns the ids of the records whose searchable text has all of the folded words."""
        # SQLite limits the depth of a condition, and a whole page may be pasted into a search box.
        found = [
            self._ids(" AND ".join(["instr(words, ?)"] * len(batch)), batch)
            for batch in batches(words)
        ]
        return found[0].intersection(*found[1:]) if len(found) > 1 else found[0]

    def picture(self, digest: str) -> bytes:
        found = self._connection.execute("SELECT data FROM picture WHERE digest = ?", (digest,))
        return next((bytes(data) for (data,) in found.fetchall()), b"")

    def holding(self, item_id: str) -> set[str]:
        return self._ids("instr(holds, ?)", [item_id])

    def with_older_search_rule(self, rule: int) -> set[str]:
        return self._ids("search_rule < ?", [rule])

    def _ids(self, condition: str, values: Sequence[object]) -> set[str]:
        found = self._connection.execute(f"SELECT id FROM record WHERE {condition}", values)
        return {key for (key,) in found}


def read(connection: sqlite3.Connection, query: Callable[[RecordReader], T]) -> T:
    """Runs the query, and runs it again more slowly if some record's text is garbled."""
    try:
        return query(RecordReader(connection))
    except sqlite3.OperationalError:
        connection.text_factory = lambda text: text.decode(errors="replace")
        return query(RecordReader(connection))
