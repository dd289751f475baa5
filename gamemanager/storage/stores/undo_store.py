"""Stores the library's undo history."""

import zlib
from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

import peewee

from gamemanager.storage.packing import pack, pack_pieces
from gamemanager.storage.tables import ChangeTable

KEPT = 1000


class UndoStep(NamedTuple):
    id: int
    label: str


class UndoStore:
    def __init__(self, db: peewee.SqliteDatabase) -> None:
        self._db = db

    def add(self, label: str, before: Iterable[bytes], after: Iterable[bytes]) -> int:
        """Adds a step, given each of its sides in pieces, and returns its number."""
        self.drop_undone()
        number: int = ChangeTable.insert(
            label=label, undone=False, before=pack_pieces(before), after=pack_pieces(after)
        ).execute(self._db)
        ChangeTable.delete().where(ChangeTable.id <= number - KEPT).execute(self._db)
        return number

    def undone(self) -> list[int]:
        return [
            number
            for (number,) in self._db.execute(
                ChangeTable.select(ChangeTable.id).where(ChangeTable.undone)
            )
        ]

    def done(self) -> list[int]:
        """Returns the changes that undo can take back, the latest first."""
        query = (
            ChangeTable.select(ChangeTable.id).where(~ChangeTable.undone).order_by(-ChangeTable.id)
        )
        return [number for (number,) in self._db.execute(query)]

    def labels(self) -> dict[int, str]:
        """Returns the label of each change, by its number."""
        return dict(self._db.execute(ChangeTable.select(ChangeTable.id, ChangeTable.label)))

    def digests(self, undone: bool = False) -> dict[int, bytes]:
        """Returns a digest of each change in force, or each undone one, the latest first."""
        query = ChangeTable.select(ChangeTable.id, ChangeTable.before, ChangeTable.after)
        rows = self._db.execute(query.where(ChangeTable.undone == undone).order_by(-ChangeTable.id))
        return {number: blake2b(before + after).digest() for number, before, after in rows}

    def drop_undone(self) -> None:
        ChangeTable.delete().where(ChangeTable.undone).execute(self._db)

    def forget(self) -> None:
        """Leaves nothing to undo or redo."""
        ChangeTable.delete().execute(self._db)

    def amend(self, number: int, body: bytes, after: bool = True) -> None:
        side = ChangeTable.after if after else ChangeTable.before
        ChangeTable.update({side: pack(body)}).where(ChangeTable.id == number).execute(self._db)

    def next(self, undone: bool) -> UndoStep | None:
        """Returns the change that undo would take back or, with `undone`, that redo would make."""
        query = ChangeTable.select(ChangeTable.id, ChangeTable.label).where(
            ChangeTable.undone == undone
        )
        found = self._db.execute(
            query.order_by(ChangeTable.id if undone else -ChangeTable.id).limit(1)
        )
        return next(map(UndoStep._make, found.fetchall()), None)

    def mark(self, number: int, undone: bool) -> None:
        ChangeTable.update(undone=undone).where(ChangeTable.id == number).execute(self._db)

    def side(self, number: int, after: bool) -> bytes:
        query = ChangeTable.select(ChangeTable.after if after else ChangeTable.before).where(
            ChangeTable.id == number
        )
        return zlib.decompress(self._db.execute(query).fetchall()[0][0])
