"""Opening, creating and writing to a campaign file."""

import sqlite3
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import peewee

from gamemanager.core.errors import Problem
from gamemanager.storage.documents import Documents
from gamemanager.storage.fights import Fights
from gamemanager.storage.history import History
from gamemanager.storage.tables import APPLICATION_ID, FORMAT_VERSION, TABLES

_FAILURES = (peewee.PeeweeException, sqlite3.Error, OSError)


class NotSaved(Problem):
    """A write did not reach the file."""


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        # The rollback journal keeps the whole campaign in the one file between writes.
        self._db = peewee.SqliteDatabase(
            str(path), pragmas={"journal_mode": "delete", "synchronous": "full"}, timeout=5
        )
        self.documents = Documents(self._db)
        self.history = History(self._db)
        self.fights = Fights(self._db)

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        _check_header(path)
        return cls(path)

    @classmethod
    def create(cls, path: Path, stock: Callable[["CampaignFile"], None]) -> None:
        """The file appears whole or not at all, and never in place of another."""
        draft = cls(path.with_name(f".{uuid.uuid4().hex}.new"))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft._db.atomic(), draft._db.bind_ctx(TABLES):
                draft._db.create_tables(TABLES)
                draft._db.pragma("application_id", APPLICATION_ID)
                draft._db.pragma("user_version", FORMAT_VERSION)
                stock(draft)
            draft.close()
            if path.exists():
                raise Problem(f"“{path.name}” already exists. Choose another name.")
            draft.path.rename(path)
        except _FAILURES as error:
            raise Problem(f"“{path}” could not be created: {_cause(error)}.") from error
        finally:
            draft.close()
            if draft.path.is_file():
                draft.path.unlink()

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            with self._db.atomic("IMMEDIATE"):
                yield
        except _FAILURES as error:
            raise NotSaved(f"Not saved to “{self.path.name}”: {_cause(error)}.") from error

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            with self._db.atomic():
                yield
        except _FAILURES as error:
            raise Problem(f"“{self.path.name}” could not be read: {_cause(error)}.") from error

    def outside_version(self) -> int:
        """A number that changes whenever another program writes to the file."""
        return int(self._db.pragma("data_version"))

    def close(self) -> None:
        self._db.close()


def _cause(error: BaseException) -> str:
    # A failed rollback would otherwise hide the failure that called for it.
    while isinstance(error.__context__, _FAILURES):
        error = error.__context__
    return getattr(error, "strerror", None) or str(error)


def _check_header(path: Path) -> None:
    """Read without SQLite, which would otherwise write to a file that is not ours."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except OSError as error:
        raise Problem(f"“{path}” could not be opened: {_cause(error)}.") from error
    if not header.startswith(b"SQLite format 3\0") or (
        int.from_bytes(header[68:72]) != APPLICATION_ID
    ):
        what = "is not a Game Manager campaign" if header else "is empty, so it is not a campaign"
        raise Problem(f"“{path.name}” {what}. It has been left as it was.")
    if int.from_bytes(header[60:64]) > FORMAT_VERSION:
        raise Problem(f"“{path.name}” was saved by a newer Game Manager. Update to open it.")
