"""Rescues what can be read of a damaged campaign. The damaged file is only ever renamed."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import peewee

from gamemanager.core.errors import Problem
from gamemanager.core.held_files import patiently
from gamemanager.storage import database
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.failures import cause
from gamemanager.storage.stores.fight_store import FightRow
from gamemanager.storage.stores.record_reader import DAMAGED
from gamemanager.storage.tables import (
    FightTable,
    PictureTable,
    PieceTable,
    RecordTable,
    SettingTable,
    StepTable,
)

GIVE_UP_AFTER = 20_000  # unreadable rows in a row


def set_aside(path: Path, now: datetime) -> Path:
    stems = (
        f"{path.stem} (damaged {now:%Y-%m-%d}{f' {n}' if n > 1 else ''})" for n in range(1, 1000)
    )
    aside = next(each for each in map(path.with_stem, stems) if not each.exists())
    try:
        database.journal_of(aside).unlink(missing_ok=True)
        patiently(lambda: path.rename(aside))
        journal = path.with_name(f"{path.name}-journal")
        with suppress(FileNotFoundError):  # left there, it would be played into the next file
            patiently(lambda: journal.rename(aside.with_name(f"{aside.name}-journal")))
    except OSError as error:
        raise Problem(f"“{path.name}” could not be set aside: {cause(error)}.") from error
    return aside


class Salvaged(NamedTuple):
    read: int = 0  # records
    older: tuple[str, ...] = ()  # the names of those that only the backup had
    broken_fights: int = 0


def salvage(damaged: Path, to: Path, backup: Path | None) -> Salvaged:
    """Makes a new campaign of the readable rows, taking any other records from the backup.

    The undo history is left behind.
    """
    found = Salvaged()

    def fill(file: CampaignFile) -> None:
        nonlocal found
        _copy_rows(
            damaged,
            file,
            (RecordTable, SettingTable, PictureTable, FightTable, StepTable, PieceTable),
        )
        file.connection.execute("DELETE FROM setting WHERE NOT json_valid(CAST(body AS TEXT))")
        file.records.delete([key for key in _names(file) if _is_damaged(file, key)])
        read = _names(file)
        if not read:
            raise Problem(f"Nothing in “{damaged.name}” can be read.")
        if backup:
            _copy_rows(backup, file, (RecordTable, SettingTable, PictureTable, PieceTable))
        broken = [row.id for row in file.fights.all() if not _is_whole(file, row)]
        for fight in broken:
            file.fights.put_whole(fight, None)
        if backup:
            with closing(CampaignFile(backup)) as old:
                for fight in {row.id for row in old.fights.all()} - {
                    r.id for r in file.fights.all()
                }:
                    file.fights.put_whole(fight, old.fights.whole(fight))
        older = sorted(name for key, name in _names(file).items() if key not in read)
        found = Salvaged(len(read), tuple(older), len(broken))

    CampaignFile.create(to, fill)
    return found


def _names(file: CampaignFile) -> dict[str, str]:
    return file.read(lambda records: {key: name for key, _, name, *_ in records.listed()})


def _is_damaged(file: CampaignFile, record_id: str) -> bool:
    return file.read(lambda records: records.bodies([record_id])).get(record_id) == DAMAGED


def _is_whole(file: CampaignFile, row: FightRow) -> bool:
    try:
        whole = file.fights.whole(row.id)
        return bool(whole and row.cursor < len(whole.steps) == file.fights.last_step(row.id) + 1)
    except Problem:
        return False


def _copy_rows(source: Path, file: CampaignFile, tables: Iterable[type[peewee.Model]]) -> None:
    """Copies the rows that the file lacks. Those of an older format may have fewer columns."""
    with closing(database.existing(source, "ro")) as old:
        old.text_factory = lambda text: text.decode(errors="replace")
        with suppress(sqlite3.Error):
            old.execute("PRAGMA writable_schema = ON")  # lets a file that is cut short open
        for table in (each._meta.table_name for each in tables):
            columns = [each[1] for each in file.connection.execute(f"PRAGMA table_info({table})")]
            for row in _rows(old, table):
                names = ", ".join(f'"{name}"' for name in columns[: len(row)])
                marks = ", ".join("?" * len(row))
                insert = f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})"
                file.connection.execute(insert, row)


def _rows(connection: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """Yields a table's rows one at a time, stepping over those on a damaged page."""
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
