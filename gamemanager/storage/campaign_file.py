"""Opens, creates and writes to a campaign file, and carries on in memory if the file fails."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from gamemanager.core.errors import Problem
from gamemanager.core.held_files import discard
from gamemanager.core.output_files import draft_beside
from gamemanager.storage import backups, database, failures, provenance, unsaved_edits, versions
from gamemanager.storage.database import PATIENCE, Database
from gamemanager.storage.failures import FAILURES, Damaged, Displaced, NotSaved, Trouble, cause
from gamemanager.storage.file_status import FileStatus, status_of
from gamemanager.storage.migrations import MIGRATIONS, Migration, newest
from gamemanager.storage.pulse import Pulse, PulseListener
from gamemanager.storage.stores.fight_store import FightStore
from gamemanager.storage.stores.record_reader import RecordReader, read
from gamemanager.storage.stores.record_store import RecordStore
from gamemanager.storage.stores.undo_store import UndoStore
from gamemanager.storage.tables import APPLICATION_ID, RECORD_INDEXES, TABLES

T = TypeVar("T")
BRIEF_PATIENCE = 0.2  # seconds that a window waits for a lock before it carries on in memory


class CampaignFile:
    def __init__(self, path: Path, is_new: bool = False) -> None:
        self.path = path
        self._db = Database(path, may_create=is_new)
        # In a pause, the window must not be shown what a transaction has yet to commit.
        self.pulse = Pulse(lambda: self._is_spare_in_step or not self._db.in_transaction())
        self.records = RecordStore(self._db, self.pulse)
        self.history = UndoStore(self._db)
        self.fights = FightStore(self._db)
        # When the file fails, a window carries on in memory; a command just reports it.
        self.carries_on = False
        self.trouble: Trouble | None = None  # why, while it does
        self.given_up = False  # the GM has been told, and is leaving all the same
        self.watchers: list[Callable[[], None]] = []  # told when the trouble changes
        self._checked = self._edited_in_memory = False
        # The file as it was last seen. It stays so while work goes on in memory.
        self._spare: sqlite3.Connection | None = None
        self._spare_version: object = None
        self._version_seen = (-1, 0)  # the last answer of outside_version
        self._connections = 0
        self._writer = provenance.new_id()
        self._last_seen = provenance.Write()
        self._status: FileStatus | None = None
        self._format = newest()
        self._upgrade: Callable[[float], None] | None = None  # if the file still needs it

    @classmethod
    def open(
        cls,
        path: Path,
        back_up: Callable[[Path], None],
        migrations: Sequence[Migration] = MIGRATIONS,
    ) -> "CampaignFile":
        """Opens a campaign file, and calls `back_up` before changing one in an older format."""
        version, file = versions.version_of(path, newest(migrations)), cls(path)
        file._format = newest(migrations)
        if version < file._format:
            try:
                file._bring_up_to_date(back_up, migrations)
            except Exception as error:  # whatever a migration raises, the file is rolled back
                file.close()
                raise (Damaged if isinstance(error, Damaged) else Problem)(
                    f"“{path.name}” could not be brought up to date, and is as it was: "
                    f"{cause(error).removesuffix('.')}."
                ) from error
        return file

    @classmethod
    def read_into_memory(cls, path: Path) -> "CampaignFile":
        """Opens a campaign only to be read, which leaves even an older format as it is."""
        versions.version_of(path, newest())
        try:
            memory = versions.upgraded_copy(path, MIGRATIONS)
        except FAILURES as error:
            raise Problem(f"“{path.name}” could not be read: {cause(error)}.") from error
        file = cls(path)
        file._connect_to(memory, Trouble("failed", "it is open only to be read"))
        return file

    @classmethod
    def create(cls, path: Path, fill: Callable[["CampaignFile"], None]) -> None:
        """Makes a campaign file, which appears whole or not at all, and never over another."""
        draft = cls(draft_beside(path), is_new=True)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft._db.atomic(), draft._db.bind_ctx(TABLES):
                draft._db.create_tables(TABLES)
                for index in RECORD_INDEXES:
                    draft._db.execute_sql(index)
                draft._db.pragma("application_id", APPLICATION_ID)
                draft._db.pragma("user_version", newest())
                provenance.give_identity(draft.connection)
                fill(draft)
            draft.close()
            database.put_in_place(draft.path, path)
        except FAILURES as error:
            raise Problem(f"“{path}” could not be created: {cause(error)}.") from error
        finally:
            draft.close()
            discard(draft.path)

    @property
    def connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection = self._db.connection()  # type: ignore[no-untyped-call]
        return connection

    @property
    def unsaved(self) -> str:
        """Says why the file lacks something that is on show. It is empty if all is saved."""
        if not self.trouble:
            return ""
        is_intact = self.is_locked or (self._upgrade and self.trouble.kind == "failed")
        return "" if is_intact and not self._edited_in_memory else self.trouble.cause

    @property
    def is_locked(self) -> bool:
        return self.trouble == failures.LOCKED

    @property
    def is_replaced(self) -> bool:
        """Says whether the file holds one version of the campaign, and memory another."""
        return bool(self.trouble and self.trouble.kind == "replaced")

    @property
    def _is_spare_in_step(self) -> bool:
        return bool(self._spare) and self._spare_version == self._version_seen and not self.trouble

    def check(self) -> None:
        """Looks through the whole file, once. Too slow for opening, it comes before any write."""
        if not self._checked:
            with self.reading():
                self._require_sound(self.connection)

    def write(self, callback: Callable[[], T], is_edit: bool = True) -> T:
        """Runs the callback as one transaction, and again on the spare if the file fails.

        A write that is not an edit does not make the file another version of the campaign.
        """
        if self.pulse.is_paused:
            raise NotSaved("Not saved, since another change is being saved. Try again.")
        self.check()
        if self.carries_on:
            self.keep_spare()
        elif self.trouble:
            raise NotSaved(f"Not saved to “{self.path.name}”: {self.trouble.cause}.")
        self._db.written = []
        try:
            self._verify(thoroughly=True)
            with self._db.atomic("IMMEDIATE"):
                done = callback()
                if self._db.written and is_edit:
                    self.records.restore_held_pictures()
                    self._db.execute_sql(provenance.COUNT_WRITE, (self._writer,))
                last = provenance.last_write(self.connection)
                self.pulse(at_once=True)
        except FAILURES as error:
            if not self._move_to_memory(error):
                raise NotSaved(f"Not saved to “{self.path.name}”: {cause(error)}.") from error
            return self.write(callback, is_edit)
        written, self._db.written = self._db.written, []
        self.pulse.can_stop = False
        if self.trouble:
            self._edited_in_memory |= bool(written)
            self._tell_watchers()
            return done
        self._last_seen = last
        if self._spare:
            try:
                database.replay(self._spare, written, self.pulse)
            except sqlite3.Error:
                self._set_spare(None)
        return done

    def read(self, query: Callable[[RecordReader], T]) -> T:
        """Reads records, from the spare if it is in step, since no other program can touch that."""
        is_the_writer = self._db.in_transaction() and not self.pulse.is_paused
        if self._spare and self._is_spare_in_step and not is_the_writer:
            with suppress(sqlite3.Error):
                return read(self._spare, query)
        with self.reading():
            return read(self.connection, query)

    @contextmanager
    def reading(self) -> Iterator[None]:
        if self._db.in_transaction():
            yield
            return
        try:
            with ExitStack() as transaction:
                try:
                    self._verify()
                    transaction.enter_context(self._db.atomic())
                    self._db.pragma("data_version")  # takes the lock while the spare can step in
                except FAILURES as error:
                    transaction.close()
                    can_be_copied = self._spare or isinstance(error, Displaced)
                    if not (can_be_copied and self._move_to_memory(error)):
                        raise
                    transaction.enter_context(self._db.atomic())
                yield
        except FAILURES as error:
            damaged = not (self._spare and self._move_to_memory(error)) and failures.is_damage(
                error
            )
            told = f"“{self.path.name}” could not be read: {cause(error)}."
            raise (Damaged if damaged else Problem)(told) from error

    def pulsing(self, listener: PulseListener) -> AbstractContextManager[None]:
        """Calls the listener often during long work."""
        both = (None if self._db.is_closed() else self.connection, self._spare)
        return self.pulse.heard_by(listener, [each for each in both if each])

    def outside_version(self) -> tuple[int, int]:
        """Returns a value that changes whenever another program writes to the file."""
        self._version_seen = self._connections, int(self._db.pragma("data_version"))
        return self._version_seen

    def has_every_write_of(self, other: "CampaignFile") -> bool:
        """Says whether the other file is this one as it was earlier, with no edits of its own."""
        with self.reading(), other.reading():
            return provenance.has_write(self.connection, provenance.last_write(other.connection))

    def keep_spare(self) -> None:
        """Keeps a second copy in step, since a file that has been taken away cannot be read."""
        with self.reading():
            version = self.outside_version()
        if self.trouble or (self._spare and version == self._spare_version):
            return
        with suppress(sqlite3.Error):  # without one, a failed write tries the file itself
            spare = database.spare_of(self.connection)
            if provenance.has_write(spare, self._last_seen):
                self._set_spare(spare, version)
            else:
                spare.close()

    def watch(self) -> None:
        """Notices what has become of the file, and saves to it again if it may now take that."""
        if self.is_locked or (self.trouble and status_of(self.path) != self._status):
            with suppress(NotSaved):
                self.try_again(patience=0)
        try:
            self._verify(thoroughly=True)
        except FAILURES as error:
            self._move_to_memory(error)  # if it cannot, the reading below reports the failure
        self.check()
        self.keep_spare()

    def try_again(self, patience: float = 1) -> None:
        """Writes to the file all that has been kept in memory since it failed."""
        if not self.trouble:
            return
        self._status = status_of(self.path)
        try:
            self._save_from_memory(patience)
        except (*FAILURES, Problem) as error:
            why = cause(error).removesuffix(".")
            self.trouble = failures.trouble(error) or Trouble("failed", why)
            self._tell_watchers()
            raise NotSaved(f"Still not saved to “{self.path.name}”: {why}.") from error
        self._set_spare(self._db.stand_in)  # until the file can be copied again
        self._upgrade = None
        self._connect_to(None, None)

    def save_copy(self, to: Path) -> None:
        """Saves what is on show as a campaign of its own, whatever has become of the file."""
        with suppress(Problem):
            self.watch()
        backups.copy(self.connection, to)

    def close(self) -> None:
        self._db.close()
        self._set_spare(None)
        if self._db.stand_in:
            self._db.stand_in.close()

    def _require_sound(self, file: sqlite3.Connection) -> None:
        if not database.is_sound(file):
            raise Damaged(f"“{self.path.name}” is damaged. {versions.LEFT}")
        self._checked = True

    def _bring_up_to_date(
        self, back_up: Callable[[Path], None], migrations: Sequence[Migration]
    ) -> None:
        """Migrates the file, or a copy of it in memory if it cannot be written."""
        upgrade = partial(versions.upgrade, self.path, back_up, migrations)
        try:
            with closing(database.existing(self.path, "ro")) as old:
                self._require_sound(old)
            upgrade(PATIENCE)
        except FAILURES as error:
            if not self._checked and failures.is_damage(error):
                raise Damaged(failures.RUINED.cause) from error
            if not (trouble := failures.trouble(error)):
                raise
            memory = versions.upgraded_copy(self.path, migrations)
            self._upgrade, self._status = upgrade, status_of(self.path)
            self._set_spare(database.spare_of(memory))
            self._connect_to(memory, trouble)

    def _verify(self, thoroughly: bool = False) -> None:
        """Raises Displaced unless the file still has every write that has been seen in it.

        File times are too coarse to show every change, so a write does not rely on them.
        """
        if self.trouble:
            return
        status = status_of(self.path)
        if not status:
            raise Displaced(failures.GONE)
        if status == self._status and not thoroughly:
            return
        # The lasting connection would answer from its cache, or from a file that has lost its name.
        with closing(database.existing(self.path, patience=self._db.timeout)) as file:
            file.execute("BEGIN")
            self._require_same_campaign(file, self._last_seen)
            last = provenance.last_write(file)
        if self._status and (status.inode, last) != (self._status.inode, self._last_seen):
            self._connect_to(None, None)
        self._status, self._last_seen = status, last

    def _require_same_campaign(self, file: sqlite3.Connection, last: provenance.Write) -> None:
        if file.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise Displaced(failures.RUINED)
        if file.execute("PRAGMA user_version").fetchone() != (self._format,):
            raise Displaced(failures.REPLACED)
        if not provenance.has_write(file, last):
            raise Displaced(failures.REPLACED)

    def _save_from_memory(self, patience: float) -> None:
        assert self._spare
        if not self._status:
            raise Displaced(failures.GONE)
        if self._upgrade:
            versions.version_of(self.path, self._format)
            self._upgrade(patience)
        with closing(database.existing(self.path, patience=patience)) as file, file:
            database.make_durable(file)
            file.execute("BEGIN IMMEDIATE" if self._edited_in_memory else "BEGIN")
            self._require_same_campaign(file, self._last_seen)
            # An older format has no record of its writes, so its contents are compared instead.
            if self._upgrade and database.fingerprint(file) != database.fingerprint(self._spare):
                raise Displaced(failures.REPLACED)
            if self._edited_in_memory:
                unsaved_edits.write(self._spare, self.connection, file)
                file.execute(provenance.COUNT_WRITE, (provenance.new_id(),))
            last = provenance.last_write(file)
        self._last_seen = last

    def _move_to_memory(self, error: BaseException) -> bool:
        """Moves the work into memory if it can, and says whether it did."""
        trouble = failures.trouble(error)
        if self.trouble or not (self.carries_on and trouble):
            return False
        if failures.is_damage(error) and not self._checked:  # the spare may have the same damage
            return False
        try:
            if not self._spare:
                self._set_spare(database.spare_of(self.connection))
            assert self._spare
            memory = database.spare_of(self._spare, in_memory=True)
        except FAILURES:
            return False
        self._status = status_of(self.path)
        self._connect_to(memory, trouble)
        return True

    def _connect_to(self, stand_in: sqlite3.Connection | None, trouble: Trouble | None) -> None:
        with suppress(*FAILURES):
            self._db.close()
        self._db.stand_in, self._writer = stand_in, provenance.new_id()
        self._connections += 1
        if trouble != self.trouble:
            self.trouble, self._edited_in_memory = trouble, False
            self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _set_spare(self, spare: sqlite3.Connection | None, version: object = None) -> None:
        if self._spare:
            self._spare.close()
        self._spare, self._spare_version = spare, version
        self._db.timeout = BRIEF_PATIENCE if spare and self.carries_on else PATIENCE
