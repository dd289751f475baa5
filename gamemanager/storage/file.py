"""Opening, creating and writing to a campaign file."""

import os
import sqlite3
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from gamemanager.core.errors import Problem
from gamemanager.storage import backups, database, failures
from gamemanager.storage.database import Database, Statement
from gamemanager.storage.documents import Documents
from gamemanager.storage.failures import FAILURES, Damaged, Foreign, NotSaved, cause
from gamemanager.storage.fights import Fights
from gamemanager.storage.history import History
from gamemanager.storage.migrations import MIGRATIONS, Migration, migrate, newest
from gamemanager.storage.tables import APPLICATION_ID, TABLES

T = TypeVar("T")


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = Database(path)
        self.documents = Documents(self._db)
        self.history = History(self._db)
        self.fights = Fights(self._db)
        # When the file fails, a window carries on in memory; a command just reports it.
        self.carries_on = False
        self.unsaved = ""  # why, while it does
        self.given_up = False  # the GM has been told, and is leaving all the same
        self.watchers: list[Callable[[], None]] = []  # told when that changes
        self._checked = False
        self._spare: sqlite3.Connection | None = None
        self._spare_version = self._connections = 0
        self._left_as = b""
        self._owed: list[Statement] = []

    @classmethod
    def open(
        cls,
        path: Path,
        back_up: Callable[[Path], None],
        migrations: Sequence[Migration] = MIGRATIONS,
    ) -> "CampaignFile":
        """`back_up` is called before an older format is changed."""
        version, file = _version(path), cls(path)
        if version > newest(migrations):
            raise Problem(f"“{path.name}” was saved by a newer Game Manager. Update to open it.")
        if version < newest(migrations):
            try:
                file.check()
                back_up(path)
                migrate(file._db, migrations)
            except Exception as error:  # whatever a migration raises, the file is rolled back
                file.close()
                raise (Damaged if isinstance(error, Damaged) else Problem)(
                    f"“{path.name}” could not be brought up to date, and is as it was: "
                    f"{cause(error).removesuffix('.')}."
                ) from error
        return file

    @classmethod
    def create(cls, path: Path, stock: Callable[["CampaignFile"], None]) -> None:
        """The file appears whole or not at all, and never in place of another."""
        draft = cls(path.with_name(f".{uuid.uuid4().hex}.new"))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft._db.atomic(), draft._db.bind_ctx(TABLES):
                draft._db.create_tables(TABLES)
                draft._db.pragma("application_id", APPLICATION_ID)
                draft._db.pragma("user_version", newest())
                stock(draft)
            draft.close()
            if path.exists():
                raise Problem(f"“{path.name}” already exists. Choose another name.")
            draft.path.rename(path)
        except FAILURES as error:
            raise Problem(f"“{path}” could not be created: {cause(error)}.") from error
        finally:
            draft.close()
            if draft.path.is_file():
                draft.path.unlink()

    @property
    def connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection = self._db.connection()  # type: ignore[no-untyped-call]
        return connection

    def check(self) -> None:
        """Looks through the whole file, once. Too slow for opening, it comes before any write."""
        if not self._checked:
            with self.reading():
                if not database.is_sound(self.connection):
                    raise Damaged(f"“{self.path.name}” is damaged. It has been left as it was.")
            self._checked = True

    def write(self, deed: Callable[[], T]) -> T:
        """One transaction. If the file fails, the deed may be called again, on the spare."""
        self.check()
        self._db.written = []
        try:
            with self._db.atomic("IMMEDIATE"):
                done = deed()
        except FAILURES as error:
            if not self._cast_off(error):
                raise NotSaved(f"Not saved to “{self.path.name}”: {cause(error)}.") from error
            return self.write(deed)
        written, self._db.written = self._db.written, []
        if self.unsaved:
            self._owed += written
        elif self._spare:
            try:
                database.replay(self._spare, written)
            except sqlite3.Error:
                self._drop_spare()
        return done

    @contextmanager
    def reading(self) -> Iterator[None]:
        if self._db.in_transaction():
            yield
            return
        try:
            with self._db.atomic():
                yield
        except FAILURES as error:
            damaged = not (self._spare and self._cast_off(error)) and failures.is_damage(error)
            told = f"“{self.path.name}” could not be read: {cause(error)}."
            raise (Damaged if damaged else Problem)(told) from error

    def outside_version(self) -> tuple[int, int]:
        """It changes whenever another program writes to the file."""
        return self._connections, int(self._db.pragma("data_version"))

    def keep_spare(self) -> None:
        """Keeps a second copy in step, since a drive that is pulled out cannot be read."""
        self.check()
        with self.reading():
            version = self.outside_version()[1]
        if not self.unsaved and not (self._spare and version == self._spare_version):
            with suppress(sqlite3.Error):  # without one, a failed write tries the file itself
                spare = database.spare_of(self.connection)
                self._drop_spare()
                self._spare, self._spare_version = spare, version

    def try_again(self) -> None:
        """Write to the file all that has been kept in memory since it failed."""
        if not self.unsaved:
            return
        try:
            with closing(database.existing(self.path)) as file:
                saved = database.replay(file, self._owed, only_if=self._left_as)
        except FAILURES as error:
            why = cause(error) if os.path.exists(self.path) else "the file is not there"  # noqa: PTH110
            raise NotSaved(f"Still not saved to “{self.path.name}”: {why}.") from error
        if not saved:
            raise NotSaved(f"“{self.path.name}” has changed meanwhile. Save a copy elsewhere.")
        self._connect_to(None, "")

    def save_copy(self, to: Path) -> None:
        backups.copy(self.connection if self.unsaved else self.path, to)

    def close(self) -> None:
        self._drop_spare()
        self._db.close()

    def _cast_off(self, error: BaseException) -> bool:
        if self.unsaved or not (self.carries_on and failures.is_lasting(error)):
            return False
        try:
            memory = database.spare_of(self._spare or self.connection, in_memory=True)
            self._left_as = database.fingerprint(memory)
        except FAILURES:
            return False
        self._connect_to(memory, cause(error))
        return True

    def _connect_to(self, stand_in: sqlite3.Connection | None, unsaved: str) -> None:
        with suppress(*FAILURES):
            self.close()
        self._db.stand_in, self.unsaved, self._owed = stand_in, unsaved, []
        self._connections += 1
        for watcher in list(self.watchers):
            watcher()

    def _drop_spare(self) -> None:
        if self._spare:
            self._spare.close()
        self._spare = None


def _version(path: Path) -> int:
    """Read without SQLite, which would otherwise write to a file that is not ours."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
        size = path.stat().st_size
    except OSError as error:
        raise Problem(f"“{path}” could not be opened: {cause(error)}.") from error
    left = "It has been left as it was."
    if not header:
        raise Damaged(f"“{path.name}” is empty, so it is not a campaign. {left}")
    if not header.startswith(b"SQLite format 3\0") or (
        int.from_bytes(header[68:72]) != APPLICATION_ID
    ):
        raise Foreign(f"“{path.name}” is not a Game Manager campaign. {left}")
    version = int.from_bytes(header[60:64])
    if not version or (size % 512 and not path.with_name(f"{path.name}-journal").exists()):
        raise Damaged(f"“{path.name}” could not be read: it is cut short or damaged. {left}")
    return version
