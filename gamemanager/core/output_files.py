"""Writes every output file: whole or not at all, and never over a campaign."""

import os
import shutil
import sys
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from gamemanager.core import held_files
from gamemanager.core.errors import Problem

SQLITE_HEADER = b"SQLite format 3\0"
CAMPAIGN_ENDINGS = (".campaign", ".campaign-journal")
# What is too large to hold in memory is given as a function, which writes it to an empty draft.
FileContents = bytes | Callable[[Path], None]


def write(path: Path, data: FileContents) -> None:
    write_all([(path, data)])


def write_all(files: Iterable[tuple[Path, FileContents]]) -> None:
    """Writes several files, and puts none in its place until every one has been made."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files:
            check(path)
            place = Path(os.path.realpath(path))  # a link stays a link
            drafts[draft := draft_beside(place)] = place
            try:
                with draft.open("wb") as file:
                    if callable(data):
                        data(draft)
                    else:
                        file.write(data)
                    file.flush()
                    _sync(file.fileno())
            except OSError as error:
                raise _unwritten(path, error.strerror) from error
            with suppress(OSError):  # there may be no earlier file, or no modes on this drive
                shutil.copymode(place, draft)
        for draft, place in drafts.items():
            try:
                held_files.patiently(partial(draft.replace, place))
            except OSError as error:
                held_files.require_closed(place)  # it may have been opened meanwhile
                why = held_files.HELD if held_files.is_held(error) else error.strerror
                raise _unwritten(place, why) from error
    finally:
        for draft in drafts:
            held_files.discard(draft)
    for folder in {place.parent for place in drafts.values()}:
        sync_folder(folder)


def check(path: Path) -> None:
    """Raises a Problem if output must not go there. A damaged campaign is known by its name."""
    try:
        if path.exists() and not path.is_file():
            raise _unwritten(path, "it is a folder" if path.is_dir() else "it is not a file")
        names = (path.name.lower(), os.path.realpath(path).lower())
        is_named_so = any(name.endswith(CAMPAIGN_ENDINGS) for name in names)
        if not is_named_so:
            held_files.require_closed(path)
        if is_named_so or _is_database(path):
            what = "a campaign file" if path.exists() else "a name for a campaign file"
            raise Problem(f"“{path.name}” is {what}. Choose another name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise _unwritten(path, "it is read-only")
    except OSError as error:
        raise _unwritten(path, error.strerror) from error


def draft_beside(path: Path) -> Path:
    """Returns an unused name in the same folder, from which a file can be renamed into place."""
    return path.parent / f".{uuid.uuid4().hex}.new"


def sync_folder(folder: Path) -> None:
    """Makes a rename in the folder outlast a power cut, where the system and the drive allow it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive does not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _is_database(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


def _unwritten(path: Path, why: str | None) -> Problem:
    return Problem(f"“{path}” could not be written: {why}.")
