"""The connection to a campaign, and the spare copy that work carries on in if the file fails."""

import re
import sqlite3
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import Any

import peewee

from gamemanager.storage.tables import TABLES

Statement = tuple[str, Any]
PATIENCE = 5  # seconds, for another program to finish its write
SPARE_IN_MEMORY = 16_000  # KB; the rest of a larger spare goes to a temporary file


class Database(peewee.SqliteDatabase):
    def __init__(self, path: Path) -> None:
        # The rollback journal keeps the whole campaign in the one file between writes.
        pragmas = {"journal_mode": "delete", "synchronous": "full"}
        super().__init__(str(path), pragmas=pragmas, timeout=PATIENCE)
        self.written: list[Statement] = []
        self.stand_in: sqlite3.Connection | None = None  # used in place of the file

    def _connect(self) -> sqlite3.Connection:
        return self.stand_in or super()._connect()  # type: ignore[misc]

    def execute_sql(self, sql: str, params: Any = None) -> Any:
        cursor = super().execute_sql(sql, params)  # type: ignore[no-untyped-call]
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self.written.append((sql, params or ()))
        return cursor


def existing(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """A bare connection, which never creates the file."""
    # SQLite takes a Windows share's server as the start of the path, not as the URI's authority.
    uri = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri()) + f"?mode={mode}"
    return sqlite3.connect(uri, PATIENCE, isolation_level=None, uri=True)


def copy_into(source: sqlite3.Connection, target: sqlite3.Connection) -> sqlite3.Connection:
    source.execute("BEGIN")  # waits a few seconds for a writer; backup() would wait for ever
    try:
        source.execute("SELECT count(*) FROM sqlite_master").fetchone()
        source.backup(target)
    finally:
        source.rollback()
    return target


def spare_of(source: sqlite3.Connection, in_memory: bool = False) -> sqlite3.Connection:
    spare = sqlite3.connect(":memory:" if in_memory else "", isolation_level=None)
    spare.execute(f"PRAGMA cache_size = -{SPARE_IN_MEMORY}")
    return copy_into(source, spare)


def is_sound(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)])


def fingerprint(connection: sqlite3.Connection) -> bytes:
    digest = blake2b()
    for table in TABLES:
        for row in connection.execute(f"SELECT * FROM {table._meta.table_name} ORDER BY 1, 2"):
            digest.update(repr(row).encode())
    return digest.digest()


def replay(
    connection: sqlite3.Connection, written: Iterable[Statement], only_if: bytes = b""
) -> bool:
    """As one transaction. Given a fingerprint, nothing is written unless it still matches."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if only_if and fingerprint(connection) != only_if:
            return False
        for sql, params in written:
            connection.execute(sql, params)
    return True
