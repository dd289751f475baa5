"""Records, settings and pictures."""

import sqlite3
import zlib
from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import peewee

from gamemanager.storage.packing import unpack
from gamemanager.storage.tables import PictureTable, RecordTable, SettingTable

_DAMAGED = b"damaged"


class RecordRow(NamedTuple):
    """A stored record: what lists search and sort by, and its JSON."""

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
    packed: bytes  # compressed, since every row is read at the start

    @property
    def body(self) -> bytes:
        try:
            return unpack(self.packed)
        except (zlib.error, TypeError):
            return _DAMAGED

    @property
    def is_whole(self) -> bool:
        return self.body != _DAMAGED


_COLUMNS = [getattr(RecordTable, name) for name in RecordRow._fields]
_as_row = partial(tuple.__new__, RecordRow)  # Row._make, without its check of the length


class RecordStore:
    def __init__(self, db: peewee.SqliteDatabase) -> None:
        self._db = db

    def rows(self) -> list[RecordRow]:
        # Straight from the cursor: peewee's own conversion would triple the time to start.
        query = RecordTable.select(*_COLUMNS)
        try:
            return list(map(_as_row, self._db.execute(query)))
        except sqlite3.OperationalError:
            # One record's garbled text must not hide the others.
            self._db.connection().text_factory = lambda text: text.decode(errors="replace")
            return list(map(_as_row, self._db.execute(query)))

    def put(self, rows: Iterable[RecordRow]) -> None:
        for batch in peewee.chunked(rows, 100):
            RecordTable.insert_many(batch, _COLUMNS).on_conflict_replace().execute(self._db)

    def delete(self, ids: Iterable[str]) -> None:
        for batch in peewee.chunked(ids, 500):
            RecordTable.delete().where(RecordTable.id.in_(batch)).execute(self._db)

    def settings(self) -> dict[str, bytes]:
        return dict(self._db.execute(SettingTable.select(SettingTable.key, SettingTable.body)))

    def put_setting(self, key: str, body: bytes | None) -> None:
        if body is None:
            SettingTable.delete().where(SettingTable.key == key).execute(self._db)
        else:
            SettingTable.insert(key=key, body=body).on_conflict_replace().execute(self._db)

    def picture(self, digest: str) -> bytes:
        found = self._db.execute(
            PictureTable.select(PictureTable.data).where(PictureTable.digest == digest)
        )
        return next((bytes(data) for (data,) in found.fetchall()), b"")

    def digests(self) -> set[str]:
        """Returns the digest of every picture."""
        return {digest for (digest,) in self._db.execute(PictureTable.select(PictureTable.digest))}

    def put_picture(self, data: bytes) -> str:
        digest = sha256(data).hexdigest()
        PictureTable.insert(digest=digest, data=data).on_conflict_ignore().execute(self._db)
        return digest
