"""Stores fights and each of their steps."""

import zlib
from collections.abc import Collection, Iterable, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

import peewee

from gamemanager.core.errors import Problem
from gamemanager.storage.tables import FightTable, PieceTable, StepTable

DIGEST = 16
WORTH_PACKING = 256  # bytes
TYPE_WITHIN = 48  # bytes
ZLIB_MARK = b"x"  # which no JSON starts with


class FightRow(NamedTuple):
    id: str
    encounter: str
    name: str
    ruleset: str
    started: float
    cursor: int  # the step that the fight stands at; later ones have been undone
    pending: bytes  # a half-answered action, or empty


class StepDump(NamedTuple):
    command: bytes
    lines: bytes
    pieces: tuple[int, ...]  # places in FightDump.pieces


class FightDump(NamedTuple):
    """Holds all of a fight, so that it can be moved from one file to another."""

    row: FightRow
    pieces: tuple[bytes, ...]
    steps: tuple[StepDump, ...]


_COLUMNS = [getattr(FightTable, name) for name in FightRow._fields]


def _packed(json: bytes) -> bytes:
    return zlib.compress(json) if len(json) > WORTH_PACKING else json


def _inflated(stored: bytes) -> bytes:
    try:
        return zlib.decompress(stored)
    except zlib.error as error:
        raise Problem("This fight cannot be read: part of it is damaged.") from error


def _unpacked(stored: bytes) -> bytes:
    return _inflated(stored) if stored.startswith(ZLIB_MARK) else stored


def _start_of(stored: bytes) -> bytes:
    """Returns enough of a command to hold its type, or nothing if it is damaged."""
    try:
        is_packed = stored.startswith(ZLIB_MARK)
        return zlib.decompressobj().decompress(stored, TYPE_WITHIN) if is_packed else stored
    except zlib.error:
        return b""


def _only(rows: list[tuple[Any, ...]]) -> tuple[Any, ...]:
    if not rows or rows[0][0] is None:
        raise Problem("This fight is no longer in the campaign, or not all of it is.")
    return rows[0]


def _digest(piece: bytes) -> bytes:
    return blake2b(piece, digest_size=DIGEST).digest()


def _digests(joined: bytes) -> list[bytes]:
    return [joined[at : at + DIGEST] for at in range(0, len(joined), DIGEST)]


class FightStore:
    def __init__(self, db: peewee.SqliteDatabase) -> None:
        self._db = db

    def all(self) -> list[FightRow]:
        query = FightTable.select(*_COLUMNS).order_by(-FightTable.started)
        return list(map(FightRow._make, self._db.execute(query)))

    def get(self, fight: str) -> FightRow:
        query = FightTable.select(*_COLUMNS).where(FightTable.id == fight)
        return FightRow._make(_only(self._db.execute(query).fetchall()))

    def put(self, row: FightRow) -> None:
        FightTable.insert(**row._asdict()).on_conflict_replace().execute(self._db)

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
        StepTable.delete().where((StepTable.fight == fight) & (StepTable.number >= number)).execute(
            self._db
        )
        self._keep(piece for piece in pieces if piece not in stored)
        self._put_step(fight, number, command, lines, map(_digest, pieces))

    def last_step(self, fight: str) -> int:
        query = StepTable.select(peewee.fn.MAX(StepTable.number)).where(StepTable.fight == fight)
        return int(_only(self._db.execute(query).fetchall())[0])

    def pieces(self, fight: str, number: int) -> list[bytes]:
        step = StepTable.select(StepTable.pieces).where(
            (StepTable.fight == fight) & (StepTable.number == number)
        )
        return self._bodies(_digests(_only(self._db.execute(step).fetchall())[0]))

    def commands_tagged(self, tag: str, encounter: str = "") -> list[tuple[str, bytes]]:
        """Returns the commands of one type that have not been undone, each after its encounter."""
        mark = f'"{tag}"'.encode()
        is_packed = peewee.fn.substr(StepTable.command, 1, 1) == ZLIB_MARK
        query = (
            FightTable.select(FightTable.encounter, StepTable.command)
            .join(StepTable, on=StepTable.fight == FightTable.id)
            .where(StepTable.number <= FightTable.cursor)
            .where(is_packed | (peewee.fn.instr(StepTable.command, mark) > 0))
        )
        rows = self._db.execute(
            query.where(FightTable.encounter == encounter) if encounter else query
        )
        return [(key, _unpacked(stored)) for key, stored in rows if mark in _start_of(stored)]

    def whole(self, fight: str) -> FightDump | None:
        query = StepTable.select(StepTable.command, StepTable.lines, StepTable.pieces).where(
            StepTable.fight == fight
        )
        places: dict[bytes, int] = {}
        steps = tuple(
            StepDump(
                _unpacked(command),
                _unpacked(lines),
                tuple(places.setdefault(digest, len(places)) for digest in _digests(joined)),
            )
            for command, lines, joined in self._db.execute(query.order_by(StepTable.number))
        )
        return (
            FightDump(self.get(fight), tuple(self._bodies(list(places))), steps) if steps else None
        )

    def put_whole(self, fight: str, whole: FightDump | None) -> None:
        """Replaces a fight and all its steps, or deletes it when given None."""
        StepTable.delete().where(StepTable.fight == fight).execute(self._db)
        FightTable.delete().where(FightTable.id == fight).execute(self._db)
        if whole:
            self.put(whole.row)
            self._keep(whole.pieces)
            digests = [_digest(piece) for piece in whole.pieces]
            for number, (command, lines, places) in enumerate(whole.steps):
                self._put_step(fight, number, command, lines, (digests[n] for n in places))

    def _keep(self, pieces: Iterable[bytes]) -> None:
        fresh = ((_digest(piece), zlib.compress(piece)) for piece in dict.fromkeys(pieces))
        for batch in peewee.chunked(fresh, 400):
            query = PieceTable.insert_many(batch, [PieceTable.digest, PieceTable.body])
            query.on_conflict_ignore().execute(self._db)

    def _put_step(
        self, fight: str, number: int, command: bytes, lines: bytes, digests: Iterable[bytes]
    ) -> None:
        StepTable.insert(
            fight=fight,
            number=number,
            command=_packed(command),
            lines=_packed(lines),
            pieces=b"".join(digests),
        ).execute(self._db)

    def _bodies(self, digests: list[bytes]) -> list[bytes]:
        bodies: dict[bytes, bytes] = {}
        for batch in peewee.chunked(digests, 900):
            query = PieceTable.select(PieceTable.digest, PieceTable.body).where(
                PieceTable.digest.in_(batch)
            )
            bodies.update(self._db.execute(query))
        return [_inflated(bodies.get(digest, b"")) for digest in digests]

    def lines(self, fight: str, first: int, last: int) -> list[bytes]:
        query = StepTable.select(StepTable.lines).where(
            (StepTable.fight == fight) & StepTable.number.between(first, last)
        )
        return [_unpacked(lines) for (lines,) in self._db.execute(query.order_by(StepTable.number))]
