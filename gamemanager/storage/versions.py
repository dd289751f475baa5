"""Tells whether a file is a campaign and in which format, and brings it up to date."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from gamemanager.core.errors import Problem
from gamemanager.core.output_files import SQLITE_HEADER
from gamemanager.storage import database, failures
from gamemanager.storage.database import Database
from gamemanager.storage.failures import FAILURES, Damaged, Foreign, Missing, cause
from gamemanager.storage.migrations import Migration, migrate
from gamemanager.storage.tables import APPLICATION_ID

LEFT = "It has been left as it was."


def version_of(path: Path, newest: int) -> int:
    """Returns the file's format, read without SQLite, which might write to a foreign file."""
    version = _in_header(path)
    if database.journal_of(path).exists():
        # A write was cut short, and the header may be part of what SQLite now takes back.
        try:
            with closing(database.existing(path)) as file:
                version = file.execute("PRAGMA user_version").fetchone()[0]
        except FAILURES as error:
            kind = Damaged if failures.is_damage(error) else Problem
            raise kind(f"“{path.name}” could not be read: {cause(error)}.") from error
    if version < 1:
        raise _cut_short(path)
    if version > newest:
        raise Problem(f"“{path.name}” was saved by a newer Game Manager. Update to open it.")
    return version


def _in_header(path: Path) -> int:
    try:
        with path.open("rb") as file:
            header = file.read(100)
        size = path.stat().st_size
    except FileNotFoundError as error:
        raise Missing(f"“{path}” could not be opened: it is missing.") from error
    except OSError as error:
        raise Problem(f"“{path}” could not be opened: {cause(error)}.") from error
    if not header:
        raise Damaged(f"“{path.name}” is empty, so it is not a campaign. {LEFT}")
    if not header.startswith(SQLITE_HEADER) or int.from_bytes(header[68:72]) != APPLICATION_ID:
        raise Foreign(f"“{path.name}” is not a Game Manager campaign. {LEFT}")
    if size % 512 and not database.journal_of(path).exists():
        raise _cut_short(path)
    return int.from_bytes(header[60:64])


def _cut_short(path: Path) -> Damaged:
    return Damaged(f"“{path.name}” could not be read: it is cut short or damaged. {LEFT}")


def upgrade(
    path: Path, back_up: Callable[[Path], None], migrations: Sequence[Migration], patience: float
) -> None:
    """Migrates the file after a backup. Whatever is raised, the file is as it was."""
    with closing(Database(path, patience=patience)) as db:
        with db.atomic("IMMEDIATE") as trial:  # a file that cannot be written needs no backup
            db.pragma("application_id", APPLICATION_ID)
            trial.rollback()
        back_up(path)
        migrate(db, migrations)


def upgraded_copy(path: Path, migrations: Sequence[Migration]) -> sqlite3.Connection:
    """Returns the campaign in memory, in the newest format. The file is only read."""
    db = Database(path)
    with closing(database.existing(path, "ro")) as file:
        db.stand_in = database.spare_of(file, in_memory=True)
    migrate(db, migrations)
    return db.stand_in
