"""The library's undo history."""

import zlib
from hashlib import blake2b
from typing import NamedTuple

import peewee

from gamemanager.storage.packing import pack
from gamemanager.storage.tables import Change

KEPT = 1000


class Recorded(NamedTuple):
    id: int
    label: str


class History:
    def __init__(self, db: peewee.SqliteDatabase) -> None:
        self._db = db

    def add(self, label: str, before: bytes, after: bytes) -> int:
        self.drop_undone()
        number: int = Change.insert(
            label=label, undone=False, before=pack(before), after=pack(after)
        ).execute(self._db)
        Change.delete().where(Change.id <= number - KEPT).execute(self._db)
        return number

    def undone(self) -> list[int]:
        return [
            number for (number,) in self._db.execute(Change.select(Change.id).where(Change.undone))
        ]

    def done(self) -> list[int]:
        """Returns the changes that undo can take back, the latest first."""
        query = Change.select(Change.id).where(~Change.undone).order_by(-Change.id)
        return [number for (number,) in self._db.execute(query)]

    def digests(self, undone: bool = False) -> dict[int, bytes]:
        """Returns a digest of each change in force, or each undone one, the latest first."""
        query = Change.select(Change.id, Change.before, Change.after)
        rows = self._db.execute(query.where(Change.undone == undone).order_by(-Change.id))
        return {number: blake2b(before + after).digest() for number, before, after in rows}

    def drop_undone(self) -> None:
        Change.delete().where(Change.undone).execute(self._db)

    def amend(self, number: int, body: bytes, after: bool = True) -> None:
        side = Change.after if after else Change.before
        Change.update({side: pack(body)}).where(Change.id == number).execute(self._db)

    def next(self, undone: bool) -> Recorded | None:
        """The change that undo would take back, or with `undone`, that redo would make again."""
        query = Change.select(Change.id, Change.label).where(Change.undone == undone)
        found = self._db.execute(query.order_by(Change.id if undone else -Change.id).limit(1))
        return next(map(Recorded._make, found.fetchall()), None)

    def mark(self, number: int, undone: bool) -> None:
        Change.update(undone=undone).where(Change.id == number).execute(self._db)

    def side(self, number: int, after: bool) -> bytes:
        query = Change.select(Change.after if after else Change.before).where(Change.id == number)
        return zlib.decompress(self._db.execute(query).fetchall()[0][0])
