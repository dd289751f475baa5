"""Connects to a campaign, and makes the spare copy in which work carries on if the file fails."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import peewee

from gamemanager.core.errors import Problem
from gamemanager.core.held_files import patiently
from gamemanager.core.output_files import sync_folder
from gamemanager.storage.tables import CONTENT_TABLES

Statement = tuple[str, Any]
PATIENCE = 5  # seconds, for another program to finish its write
SPARE_IN_MEMORY = 16_000  # KB; a larger spare goes to a temporary file
LARGE_SPARE_CACHE = 4000  # KB
# EXTRA also syncs the folder once the journal is deleted, which is the moment of a commit.
# Only macOS heeds fullfsync, without which a write may still be in the drive's own cache.
DURABLE = {"synchronous": "extra", "fullfsync": "on"}


class Database(peewee.SqliteDatabase):
    def __init__(self, path: Path, may_create: bool = False, patience: float = PATIENCE) -> None:
        # The rollback journal keeps the whole campaign in the one file between writes.
        # Scratch tables are kept in memory, since the triggers make several for every record.
        pragmas = {"journal_mode": "delete", "temp_store": "memory", **DURABLE}
        address = _uri(path, "rwc" if may_create else "rw")
        super().__init__(address, pragmas=pragmas, timeout=patience, uri=True)
        self.written: list[Statement] = []
        self.stand_in: sqlite3.Connection | None = None  # used in place of the file

    def _connect(self) -> sqlite3.Connection:
        return self.stand_in or super()._connect()  # type: ignore[misc]

    def _close(self, conn: sqlite3.Connection) -> None:
        if conn is not self.stand_in:  # that one is closed by its owner, who may still need it
            conn.close()

    def execute_sql(self, sql: str, params: Any = None) -> Any:
        cursor = super().execute_sql(sql, params)  # type: ignore[no-untyped-call]
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self.written.append((sql, params or ()))
        return cursor


def _uri(path: Path, mode: str) -> str:
    # SQLite takes a Windows share's server as the start of the path, not as the URI's authority.
    return re.sub("^file://(?!/)", "file:////", path.resolve().as_uri()) + f"?mode={mode}"


def existing(path: Path, mode: str = "rw", patience: float = PATIENCE) -> sqlite3.Connection:
    """Opens a plain SQLite connection, which never creates the file."""
    return sqlite3.connect(_uri(path, mode), patience, isolation_level=None, uri=True)


def make_durable(connection: sqlite3.Connection) -> None:
    for name, value in DURABLE.items():
        connection.execute(f"PRAGMA {name} = {value}")


def journal_of(path: Path) -> Path:
    place = path.resolve()  # SQLite keeps it beside the file itself, not beside a link to it
    return place.with_name(f"{place.name}-journal")


def put_in_place(draft: Path, path: Path) -> None:
    """Gives a finished campaign file its name, which no other file may have."""
    if os.path.lexists(path):
        raise Problem(f"“{path.name}” already exists. Choose another name.")
    # One that an earlier file of this name left behind would be played into the new file.
    with suppress(FileNotFoundError):
        patiently(journal_of(path).unlink)
        sync_folder(path.parent)
    patiently(lambda: draft.rename(path))
    sync_folder(path.parent)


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
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ((size,),) = source.execute(query).fetchall()
    cache = SPARE_IN_MEMORY if size <= SPARE_IN_MEMORY * 1024 else LARGE_SPARE_CACHE
    spare.execute(f"PRAGMA cache_size = -{cache}")
    return copy_into(source, spare)


def is_sound(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)])


def fingerprint(connection: sqlite3.Connection) -> bytes:
    digest = blake2b()
    for table in CONTENT_TABLES:
        for row in connection.execute(f"SELECT * FROM {table._meta.table_name} ORDER BY 1, 2"):
            digest.update(repr(row).encode())
    return digest.digest()


def replay(
    connection: sqlite3.Connection, written: Iterable[Statement], between: Callable[[], None]
) -> None:
    """Runs the statements as one transaction."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, params in written:
            between()
            connection.execute(sql, params)
