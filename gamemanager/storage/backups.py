"""Dated copies of campaigns. Each is a whole campaign file, checked before it is kept."""

import hashlib
import sqlite3
import uuid
import zlib
from collections.abc import Iterable
from contextlib import closing, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gamemanager.core.errors import Problem
from gamemanager.storage import database
from gamemanager.storage.failures import cause

UNSAVED, FLAWED = "unsaved-", "-flawed"  # the start and the end of a version
RECENT, DAILY, WEEKLY = 6, 7, 8
STAMP = "%Y-%m-%dT%H%M%S.%fZ"


class Backup(NamedTuple):
    made: datetime
    path: Path
    version: str  # it differs whenever the source has been written to

    @property
    def has_unsaved_edits(self) -> bool:
        return self.version.startswith(UNSAVED)

    @property
    def campaign(self) -> str:
        return self.path.parent.name.rpartition(" ")[0]


def folder_for(root: Path, campaign: Path) -> Path:
    """Campaigns of one name in different places do not share a folder."""
    place = hashlib.sha256(bytes(campaign.resolve())).hexdigest()[:8]
    return root / f"{campaign.stem[:40]} {place}"


def found(folder: Path, pattern: str = "*.campaign") -> list[Backup]:
    """The newest first. Files with other names are not ours, and are left alone."""
    backups = []
    for path in folder.glob(pattern):
        stamp, _, version = path.stem.partition(" ")
        try:
            made = datetime.strptime(stamp, STAMP).replace(tzinfo=UTC)
        except ValueError:
            continue
        backups.append(Backup(made, path, version))
    return sorted(backups, reverse=True)


def make(
    root: Path, campaign: Path, now: datetime, unsaved: sqlite3.Connection | None = None
) -> None:
    """Nothing is done if the campaign is as it was at its last backup.

    `unsaved` stands in for a file that can no longer be written.
    """
    folder = folder_for(root, campaign)
    try:
        version = (
            f"{UNSAVED}{id(unsaved):x}-{unsaved.total_changes}" if unsaved else _version(campaign)
        )
        earlier = found(folder)
        if earlier and earlier[0].version.removesuffix(FLAWED) == version:
            return
        copy(
            unsaved or campaign,
            made := folder / f"{now.astimezone(UTC):{STAMP}} {version}.campaign",
        )
        if not _has_whole_records(made):
            made.rename(made.with_stem(made.stem + FLAWED))
        for backup in surplus(found(folder)):
            backup.path.unlink()
    except OSError as error:
        raise Problem(
            f"“{campaign.name}” could not be read or copied: {error.strerror}."
        ) from error


def _version(campaign: Path) -> str:
    """SQLite's change counter, and the time too, since a restored file starts its count again."""
    with campaign.open("rb") as file:
        return f"{file.read(28)[24:].hex()}-{campaign.stat().st_mtime_ns:x}"


def surplus(newest_first: Iterable[Backup]) -> list[Backup]:
    """All but the last few, and the last of each of the latest days and weeks that have one.

    The latest with unsaved edits stays too, and the latest in which every record can be read.
    """
    backups = list(newest_first)
    days = {each.made.date(): each for each in reversed(backups)}
    weeks = {each.made.isocalendar()[:2]: each for each in reversed(backups)}
    kept = {*backups[:RECENT], *[*days.values()][-DAILY:], *[*weeks.values()][-WEEKLY:]}
    kept |= {*[each for each in backups if each.has_unsaved_edits][:1]}
    kept |= {*[each for each in backups if not each.version.endswith(FLAWED)][:1]}
    return [each for each in backups if each not in kept]


def _reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(database.existing(path, "ro"))


def copy(source: Path | sqlite3.Connection, to: Path) -> None:
    """The copy appears whole or not at all, and never in place of another file."""
    draft = to.with_name(f".{uuid.uuid4().hex}.new")
    name = f"“{source.name}”" if isinstance(source, Path) else "The campaign"
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        opened = _reading(source) if isinstance(source, Path) else nullcontext(source)
        with opened as old, closing(sqlite3.connect(draft)) as new:
            database.copy_into(old, new).execute("SELECT count(*) FROM record").fetchall()
            if not database.is_sound(new):
                raise Problem(f"{name} is damaged, so it was not copied.")
        if to.exists():
            raise Problem(f"“{to.name}” already exists. Choose another name.")
        draft.rename(to)
    except (sqlite3.Error, OSError) as error:
        raise Problem(f"{name} could not be copied to “{to.parent}”: {cause(error)}.") from error
    finally:
        if draft.is_file():
            draft.unlink()


def _has_whole_records(path: Path) -> bool:
    """SQLite's own check does not look inside them."""
    try:
        with _reading(path) as file:
            return all(
                zlib.decompress(body) for (body,) in file.execute("SELECT packed FROM record")
            )
    except (sqlite3.Error, zlib.error, TypeError):
        return False


def is_good(backup: Backup) -> bool:
    try:
        with _reading(backup.path) as file:
            return database.is_sound(file) and contents(backup) is not None
    except sqlite3.Error:
        return False


def contents(backup: Backup) -> dict[str, int] | None:
    """How many records it holds of each kind, or None if it cannot be read."""
    try:
        with _reading(backup.path) as file:
            return dict(
                file.execute("SELECT kind, count(*) FROM record WHERE NOT trashed GROUP BY 1")
            )
    except sqlite3.Error:
        return None


def name_in(backup: Backup) -> str:
    query = "SELECT json_extract(CAST(body AS TEXT), '$') FROM setting WHERE key = 'name'"
    try:
        with _reading(backup.path) as file:
            return "".join(str(name) for (name,) in file.execute(query))
    except sqlite3.Error:
        return ""
