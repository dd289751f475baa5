"""Keeps dated copies of campaigns. Each is a whole campaign file, checked before it is kept.

A folder of backups is named "<file's name> <place>-<identity>". The identity keeps a campaign's
backups apart from those of any other that has had its path. The place, a digest of the path, finds
them when the file is gone, and keeps apart two copies made by a file manager, which share an
identity. Format 1 had no identity, and its folders end with the place.
"""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gamemanager.core.errors import Problem
from gamemanager.core.held_files import discard, patiently
from gamemanager.core.output_files import draft_beside
from gamemanager.storage import database, provenance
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

    @property
    def identity(self) -> str:
        return self.path.parent.name.rpartition(" ")[2].partition("-")[2]


def _place(campaign: Path) -> str:
    return hashlib.sha256(bytes(campaign.resolve())).hexdigest()[:8]


def _identity(source: Path | sqlite3.Connection) -> str:
    """Returns nothing for a file that is in format 1, missing, or too damaged to say."""
    try:
        with _opened(source) as file:
            return provenance.identity(file)
    except sqlite3.Error:
        return ""


def folder_for(root: Path, campaign: Path, stand_in: sqlite3.Connection | None = None) -> Path:
    key = "-".join(filter(None, (_place(campaign), _identity(stand_in or campaign))))
    return root / f"{campaign.stem[:40]} {key}"


def made_at(root: Path, campaign: Path) -> list[Backup]:
    """Returns the backups of every campaign that has had this path, the newest first."""
    return found(root, f"* {_place(campaign)}*/*.campaign")


def belonging_to(root: Path, campaign: Path) -> list[Backup]:
    """Returns the backups of the campaign at that path, the likeliest to be wanted first.

    A file that cannot say which campaign it is, is taken for the last that was backed up there.
    """
    here = made_at(root, campaign)
    identity = _identity(campaign) or (here[0].identity if here else "")
    moved = found(root, f"*-{identity}/*.campaign") if identity else []
    own = [each for each in here if each.identity == identity]
    return list(dict.fromkeys((*own, *moved, *(each for each in here if not each.identity))))


def found(folder: Path, pattern: str = "*.campaign") -> list[Backup]:
    """Returns the backups in a folder, the newest first. Files with other names are ignored."""
    backups = []
    for path in folder.glob(pattern):
        stamp, _, version = path.stem.partition(" ")
        try:
            made = datetime.fromisoformat(stamp)  # strptime takes 5 ms to load, at every start
        except ValueError:
            continue
        if made.strftime(STAMP) == stamp:
            backups.append(Backup(made, path, version))
    return sorted(backups, reverse=True)


def make(
    root: Path,
    campaign: Path,
    now: datetime,
    stand_in: sqlite3.Connection | None = None,
    is_unsaved: bool = False,
) -> None:
    """Makes a backup, unless the campaign is as it was at its last one.

    `stand_in` is copied in place of a file that is out of reach.
    """
    folder = folder_for(root, campaign, stand_in)
    try:
        if stand_in:
            version = f"{UNSAVED if is_unsaved else ''}{provenance.last_write(stand_in)}"
        else:
            version = _version(campaign)
        earlier = found(folder)
        if earlier and earlier[0].version.removesuffix(FLAWED) == version:
            return
        made = folder / f"{now.astimezone(UTC):{STAMP}} {version}.campaign"
        copy(stand_in or campaign, made, keeps_identity=True)
        if not _has_whole_records(made):
            patiently(lambda: made.rename(made.with_stem(made.stem + FLAWED)))
        for backup in surplus(found(folder)):
            with suppress(OSError):  # one that is open elsewhere goes another time
                backup.path.unlink()
    except OSError as error:
        raise Problem(f"“{campaign.name}” could not be read or copied: {cause(error)}.") from error


def _version(campaign: Path) -> str:
    """SQLite's change counter, and the time too, since a restored file starts its count again."""
    with campaign.open("rb") as file:
        return f"{file.read(28)[24:].hex()}-{campaign.stat().st_mtime_ns:x}"


def surplus(newest_first: Iterable[Backup]) -> list[Backup]:
    """Returns the backups to delete: all but the last few, and one for each recent day and week.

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


def _opened(source: Path | sqlite3.Connection) -> AbstractContextManager[sqlite3.Connection]:
    return _reading(source) if isinstance(source, Path) else nullcontext(source)


def copy(source: Path | sqlite3.Connection, to: Path, keeps_identity: bool = False) -> None:
    """Copies a campaign. The copy appears whole or not at all, and never in place of a file."""
    draft = draft_beside(to)
    name = f"“{source.name}”" if isinstance(source, Path) else "The campaign"
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        with _opened(source) as old, closing(sqlite3.connect(draft)) as new:
            database.make_durable(new)
            database.copy_into(old, new).execute("SELECT count(*) FROM record").fetchall()
            if not database.is_sound(new):
                raise Problem(f"{name} is damaged, so it was not copied.")
            if not keeps_identity and _identity(new):  # format 1 gets one when it is opened
                with new:
                    provenance.give_identity(new)
        database.put_in_place(draft, to)
    except (sqlite3.Error, OSError) as error:
        raise Problem(f"{name} could not be copied to “{to.parent}”: {cause(error)}.") from error
    finally:
        discard(draft)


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
    """Counts a backup's records by kind, or returns None if it cannot be read."""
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
