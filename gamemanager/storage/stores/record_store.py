"""Writes records and pictures, and reads and writes settings."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

import peewee

from gamemanager.storage.packing import pack
from gamemanager.storage.stores.record_reader import ListedColumns, batches
from gamemanager.storage.tables import PictureTable, RecordTable, SettingTable


class RecordRow(NamedTuple):
    """Holds a stored record's JSON, and the columns by which lists search and sort."""

    id: str
    kind: str
    name: str
    folded: str
    words: str
    tags: str  # one a line
    holds: str  # the ids of the items that it carries copies of
    ailing: bool  # hurt, dying or broken down
    changing: bool  # time would do something to it
    trashed: bool
    changed: float
    body: bytes  # the JSON, which is stored compressed
    sort_key: str
    search_rule: int  # the version of the rule that made the columns for searching and sorting
    listing: str = ""  # JSON: what the notebook lists of a page
    mentions: str = "{}"  # JSON: how often it has each name, link, tag and task

    @property
    def listed(self) -> ListedColumns:
        names = (self.name, self.folded, self.sort_key)
        flags = (self.ailing, self.changing, self.trashed)
        return (self.id, self.kind, *names, self.tags, *flags, self.changed)


_COLUMNS = ["packed" if name == "body" else name for name in RecordRow._fields]
_PUT = f"INSERT OR REPLACE INTO record ({', '.join(_COLUMNS)}) VALUES "
_ROW = f"({', '.join('?' * len(_COLUMNS))})"


def _statement(rows: list[RecordRow]) -> tuple[str, list[object]]:
    values: list[object] = [*chain.from_iterable(rows)]
    values[_COLUMNS.index("packed") :: len(_COLUMNS)] = [pack(row.body) for row in rows]
    return _PUT + ", ".join([_ROW] * len(rows)), values


def _statements(rows: Iterable[RecordRow]) -> Generator[tuple[str, list[object]], None, None]:
    """Yields the statements that store the rows. Each is packed while SQLite runs the last."""
    groups = list(batches(rows))
    if len(groups) < 2:
        yield from map(_statement, groups)
        return
    from concurrent.futures import ThreadPoolExecutor  # not needed to start

    with ThreadPoolExecutor(1) as thread:
        yield from thread.map(_statement, groups)


class RecordStore:
    def __init__(self, db: peewee.SqliteDatabase, pulse: Callable[[], None]) -> None:
        self._db, self._pulse = db, pulse
        self._held: dict[str, bytes] = {}  # pictures stored ahead of what will refer to them

    def put(self, rows: Iterable[RecordRow]) -> None:
        with closing(_statements(rows)) as statements:
            for statement in statements:
                self._db.execute_sql(*statement)
                self._pulse()

    def put_search_columns(self, row: RecordRow) -> None:
        """Replaces only the columns that are worked out from the record."""
        self._db.execute_sql(
            "UPDATE record SET folded = ?, sort_key = ?, words = ?, holds = ?, ailing = ?, "
            "changing = ? WHERE id = ?",
            (row.folded, row.sort_key, row.words, row.holds, row.ailing, row.changing, row.id),
        )
        self._db.execute_sql(
            "UPDATE record SET tags = ?, listing = ?, mentions = ? WHERE id = ?",
            (row.tags, row.listing, row.mentions, row.id),
        )

    def mark_search_rule(self, ids: Iterable[str], rule: int) -> None:
        for batch in batches(ids):
            RecordTable.update(search_rule=rule).where(RecordTable.id.in_(batch)).execute(self._db)

    def delete(self, ids: Iterable[str]) -> None:
        for batch in batches(ids):
            RecordTable.delete().where(RecordTable.id.in_(batch)).execute(self._db)
            self._pulse()

    def settings(self) -> dict[str, bytes]:
        return dict(self._db.execute(SettingTable.select(SettingTable.key, SettingTable.body)))

    def put_setting(self, key: str, body: bytes | None) -> None:
        if body is None:
            SettingTable.delete().where(SettingTable.key == key).execute(self._db)
        else:
            SettingTable.insert(key=key, body=body).on_conflict_replace().execute(self._db)

    def held_picture(self, digest: str) -> bytes:
        return self._held.get(digest, b"")

    def digests(self) -> set[str]:
        """Returns the digest of every picture."""
        return {digest for (digest,) in self._db.execute(PictureTable.select(PictureTable.digest))}

    def put_picture(self, data: bytes) -> str:
        digest = sha256(data).hexdigest()
        PictureTable.insert(digest=digest, data=data).on_conflict_ignore().execute(self._db)
        return digest

    def hold_picture(self, data: bytes) -> str:
        """Stores a picture that nothing refers to yet, and so that another window may reclaim."""
        digest = self.put_picture(data)
        self._held[digest] = data
        return digest

    def restore_held_pictures(self) -> None:
        """Puts back any held picture that has been reclaimed, as an edit may now refer to it."""
        for digest in self._held.keys() - self.digests() if self._held else ():
            self.put_picture(self._held[digest])

    def delete_pictures(self, digests: Iterable[str]) -> None:
        for batch in batches(digests):
            PictureTable.delete().where(PictureTable.digest.in_(batch)).execute(self._db)
