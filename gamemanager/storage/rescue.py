"""What can be done with a damaged campaign. The damaged file itself is only ever renamed."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from gamemanager.core.errors import Problem
from gamemanager.storage import database
from gamemanager.storage.file import CampaignFile
from gamemanager.storage.tables import TABLES, Change

GIVE_UP_AFTER = 20_000  # unreadable rows in a row


def set_aside(path: Path, now: datetime) -> Path:
    stems = (f"{path.stem} (damaged {now:%Y-%m-%d}{f' {n}' * (n > 1)})" for n in range(1, 1000))
    aside = next(each for each in map(path.with_stem, stems) if not each.exists())
    try:
        path.rename(aside)
        with suppress(FileNotFoundError):  # left there, it would be played into the next file
            path.with_name(f"{path.name}-journal").rename(aside.with_name(f"{aside.name}-journal"))
    except OSError as error:
        raise Problem(f"“{path.name}” could not be set aside: {error.strerror}.") from error
    return aside


def salvage(damaged: Path, to: Path) -> None:
    """A new campaign of every row that can still be read. The undo history is left behind."""

    def fill(file: CampaignFile) -> None:
        with closing(database.existing(damaged, "ro")) as old:
            old.text_factory = lambda text: text.decode(errors="replace")
            with suppress(sqlite3.Error):
                old.execute("PRAGMA writable_schema = ON")  # lets a file that is cut short open
            for table in (each.__name__ for each in TABLES if each is not Change):
                for row in _rows(old, table):
                    with suppress(sqlite3.IntegrityError):
                        marks = ", ".join("?" * len(row))
                        file.connection.execute(f"INSERT INTO {table} VALUES ({marks})", row)
        file.connection.execute("DELETE FROM setting WHERE NOT json_valid(CAST(body AS TEXT))")
        if not file.documents.rows():
            raise Problem(f"Nothing in “{damaged.name}” can be read.")

    CampaignFile.create(to, fill)


def _rows(connection: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """One at a time, stepping over those on a damaged page."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    start = misses = 0
    while misses < GIVE_UP_AFTER:
        try:
            found = connection.execute(query, (start,)).fetchall()
        except (sqlite3.Error, UnicodeError, OverflowError):
            start, misses = start + 1, misses + 1
            continue
        if not found:
            return
        start, misses = max(start, found[0][0]) + 1, 0 if found[0][0] >= start else misses + 1
        yield found[0][1:]
