"""Backs up a campaign, brings a backup back, and replaces a damaged file."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path

from gamemanager import paths
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.core.held_files import discard
from gamemanager.core.output_files import draft_beside
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import ITEM_KINDS
from gamemanager.core.text import counted, dotted, listed
from gamemanager.storage import backups, database, rescue
from gamemanager.storage.backups import Backup as Backup
from gamemanager.storage.failures import cause


def _root() -> Path:
    return paths.user_folder() / "backups"


@contextmanager
def _backing_up() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise Problem(f"No backup was made. {problem}") from problem


def back_up(campaign: Campaign) -> None:
    """Backs up the campaign, with any edits that its own file could not take."""
    file = campaign.file
    with _backing_up():
        make = partial(backups.make, _root(), file.path, datetime.now(UTC))
        if file.unsaved or file.is_locked:
            make(file.connection, bool(file.unsaved))
        else:
            file.pulse.during(make)


def back_up_file(path: Path) -> None:
    with _backing_up():
        backups.make(_root(), path, datetime.now(UTC))


def every() -> list[Backup]:
    """Returns the backups of all campaigns, since the one that needs restoring may not open."""
    return backups.found(_root(), "*/*.campaign")


def last_good(path: Path) -> Backup | None:
    return next(filter(backups.is_good, backups.belonging_to(_root(), path)), None)


def last_made_at(path: Path) -> Backup | None:
    """Returns the newest backup of whichever campaign has had that path."""
    return next(iter(backups.made_at(_root(), path)), None)


def title(backup: Backup) -> str:
    """Returns the name of a backup's campaign, and of its file where that differs."""
    name = backups.name_in(backup)
    return f"{name} ({backup.campaign})" if name not in ("", backup.campaign) else backup.campaign


def summary(backup: Backup) -> str:
    counts = backups.contents(backup)
    if counts is None:
        return "This backup cannot be read"
    unnamed = (*ITEM_KINDS, "evening", "table", "event", "clock")
    named = (kind for kind in KINDS.values() if kind.key not in unnamed)
    return dotted(
        *(counted(counts.get(kind.key, 0), kind.name, kind.plural) for kind in named),
        counted(sum(counts.get(kind, 0) for kind in ITEM_KINDS), "item"),
    )


def restore(backup: Backup, to: Path) -> None:
    """Copies a backup to a new file. Nothing is overwritten, so a wrong choice loses nothing."""
    backups.copy(backup.path, to)


def keep_own_version(campaign: Campaign) -> Path:
    """Saves what is on show beside the file that has replaced it, or else in the data folder."""
    file = campaign.file

    def save_in(folder: Path) -> Path:
        stem = f"{file.path.stem[:150]} (my version {datetime.now():%Y-%m-%d %H.%M}"
        names = (f"{stem}, {n}).campaign" if n > 1 else f"{stem}).campaign" for n in count(1))
        path = next(folder / name for name in names if not os.path.lexists(folder / name))
        backups.copy(file.connection, path)
        return path

    try:
        return save_in(file.path.parent)
    except Problem:
        return save_in(paths.user_folder())


def replace_damaged(path: Path, backup: Backup | None, release: Callable[[], None]) -> str:
    """Replaces a damaged file with a backup or its readable part, and says what was done.

    `release` is called once the replacement is ready, to close the damaged file if it is open.
    """
    draft = draft_beside(path)
    if backup:
        restore(backup, draft)
        told = "The backup is restored."
    else:
        told = _rescue(path, draft)
    try:
        release()
        aside = rescue.set_aside(path, datetime.now())
        database.put_in_place(draft, path)
    except OSError as error:
        raise Problem(f"“{path.name}” could not be put back: {cause(error)}.") from error
    finally:
        discard(draft)
    return f"{told} The damaged file is now “{aside}”."


def _rescue(path: Path, to: Path) -> str:
    last = last_good(path)
    read, older, fights = rescue.salvage(path, to, last and last.path)
    told = f"{counted(read, 'record')} could be read"
    if older:
        names = listed([*older[:5], *([f"{len(older) - 5} more"] if len(older) > 5 else [])])
        told += f", and the backup gave {names}, without any later changes"
    told += f". {counted(fights, 'fight')} could not be read whole" if fights else ""
    return f"{told}. Anything else that was in the damaged part is missing, so look through it."
