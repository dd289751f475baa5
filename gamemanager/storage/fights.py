"""Fights, step by step."""

import zlib
from collections.abc import Collection, Sequence
from hashlib import blake2b
from typing import NamedTuple

import peewee

from gamemanager.storage.tables import Fight, Piece, Step

DIGEST = 16
WORTH_PACKING = 256  # bytes
ZLIB_MARK = b"x"  # which no JSON starts with


class FightRow(NamedTuple):
    id: str
    encounter: str
    name: str
    ruleset: str
    started: float
    cursor: int  # the step that the fight stands at; later ones have been undone
    pending: bytes  # a half-answered action, or empty


_COLUMNS = [getattr(Fight, name) for name in FightRow._fields]


def _packed(json: bytes) -> bytes:
    return zlib.compress(json) if len(json) > WORTH_PACKING else json


def _unpacked(stored: bytes) -> bytes:
    return zlib.decompress(stored) if stored.startswith(ZLIB_MARK) else stored


class Fights:
    def __init__(self, db: peewee.SqliteDatabase) -> None:
        self._db = db

    def all(self) -> list[FightRow]:
        query = Fight.select(*_COLUMNS).order_by(-Fight.started)
        return list(map(FightRow._make, self._db.execute(query)))

    def get(self, fight: str) -> FightRow:
        query = Fight.select(*_COLUMNS).where(Fight.id == fight)
        return FightRow._make(self._db.execute(query).fetchall()[0])

    def put(self, row: FightRow) -> None:
        Fight.insert(**row._asdict()).on_conflict_replace().execute(self._db)

    def add_step(
        self,
        fight: str,
        number: int,
        command: bytes,
        lines: bytes,
        pieces: Sequence[bytes],
        stored: Collection[bytes] = (),
    ) -> None:
        """Replaces any undone steps. `stored` are pieces known to be in the file already."""
        Step.delete().where((Step.fight == fight) & (Step.number >= number)).execute(self._db)
        digests = [blake2b(piece, digest_size=DIGEST).digest() for piece in pieces]
        fresh = [
            (digest, zlib.compress(piece))
            for digest, piece in dict(zip(digests, pieces, strict=True)).items()
            if piece not in stored
        ]
        if fresh:
            query = Piece.insert_many(fresh, [Piece.digest, Piece.body])
            query.on_conflict_ignore().execute(self._db)
        Step.insert(
            fight=fight,
            number=number,
            command=_packed(command),
            lines=_packed(lines),
            pieces=b"".join(digests),
        ).execute(self._db)

    def last_step(self, fight: str) -> int:
        query = Step.select(peewee.fn.MAX(Step.number)).where(Step.fight == fight)
        return int(self._db.execute(query).fetchall()[0][0])

    def pieces(self, fight: str, number: int) -> list[bytes]:
        step = Step.select(Step.pieces).where((Step.fight == fight) & (Step.number == number))
        joined = self._db.execute(step).fetchall()[0][0]
        digests = [joined[at : at + DIGEST] for at in range(0, len(joined), DIGEST)]
        query = Piece.select(Piece.digest, Piece.body).where(Piece.digest.in_(digests))
        bodies = dict(self._db.execute(query))
        return [zlib.decompress(bodies[digest]) for digest in digests]

    def lines(self, fight: str, first: int, last: int) -> list[bytes]:
        query = Step.select(Step.lines).where(
            (Step.fight == fight) & Step.number.between(first, last)
        )
        return [_unpacked(lines) for (lines,) in self._db.execute(query.order_by(Step.number))]
