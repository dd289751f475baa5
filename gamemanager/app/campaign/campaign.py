"""Reads and changes an open campaign. A write is one transaction, one undo step and one notice."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, compress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from gamemanager.app.campaign import undo_history
from gamemanager.app.campaign.built_ins import BuiltIns, ExampleAdventure
from gamemanager.app.campaign.indexing import heading_links, record_rows, relinking
from gamemanager.app.campaign.indexing.record_index import IndexEntry, RecordIndex
from gamemanager.app.campaign.indexing.record_rows import record_from, row_of
from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.campaign.setup_choices import GameSetup
from gamemanager.app.campaign.undo_history import UndoSide
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Record
from gamemanager.core.ruleset import Ruleset
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.failures import Damaged
from gamemanager.storage.stores.fight_store import FightDump
from gamemanager.storage.stores.record_reader import batches
from gamemanager.storage.stores.record_store import RecordRow

T = TypeVar("T")


class ChangeNotice(NamedTuple):
    """Names the records, settings and fights that have just changed."""

    records: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    fights: tuple[str, ...] = ()  # replaced or taken out whole


class Campaign:
    def __init__(
        self, file: CampaignFile, rulesets: tuple[Ruleset[Any], ...], built_ins: BuiltIns
    ) -> None:
        self.file = file
        self.built_ins = built_ins
        self.rulebook = Rulebook(rulesets, built_ins)
        self.index = RecordIndex(file)
        self.listeners: list[Callable[[ChangeNotice], None]] = []
        self.revision = 1  # goes up with every change to the library
        # The revision at which each record, and each setting, last changed.
        self._record_revisions: dict[str, int] = {}
        self._setting_revisions: dict[str, int] = {}
        self._typing: tuple[str, int] = ("", 0)
        self._typing_by_change: dict[int, str] = {}
        # For each run of typing that renames something, its records as they were before it.
        self._before_renames: dict[int, dict[str, bytes | None]] = {}
        self.joining: tuple[Record, ...] = ()  # new records that the next change also saves
        self.changes_made = 0  # undo steps added here; amending one does not count
        with file.reading():
            self._version, self._settings = file.outside_version(), self._checked_settings()
        self.rulebook.load(self._settings)
        record_rows.rebuild_search_columns(file, self.rulebook)
        self.index.load_if_small()

    @classmethod
    def open(
        cls,
        path: Path,
        rulesets: tuple[Ruleset[Any], ...],
        built_ins: BuiltIns,
        back_up: Callable[[Path], None],
    ) -> "Campaign":
        """Opens a campaign, and calls `back_up` before changing a file in an older format."""
        file = CampaignFile.open(path, back_up)
        try:
            return cls(file, rulesets, built_ins)
        except Problem:
            file.close()
            raise

    @staticmethod
    def create(
        path: Path,
        rulesets: tuple[Ruleset[Any], ...],
        built_ins: BuiltIns,
        example: bool = False,
        setup: GameSetup | None = None,
    ) -> None:
        """Makes a campaign file. Without a `setup`, it has every rule system and all the gear."""
        name, people = built_ins.example() if example else (path.stem, [])
        adventure = built_ins.adventure() if example else ExampleAdventure()
        rulebook = Rulebook(rulesets, built_ins)
        settings = {"name": name, **(setup.as_settings(rulesets) if setup else {})}
        shipped = [
            record
            for record in built_ins.records.values()
            if not setup or built_ins.gear_guide.belongs(record, setup.periods)
        ]

        def fill(file: CampaignFile) -> None:
            file.records.put(row_of(r, rulebook) for r in (*shipped, *people, *adventure.records))
            for picture in adventure.pictures:
                file.records.put_picture(picture)
            for key, value in (*settings.items(), *adventure.settings):
                if value is not None:
                    file.records.put_setting(key, msgspec.json.encode(value))

        CampaignFile.create(path, fill)

    @property
    def name(self) -> str:
        return self.setting("name", str) or self.file.path.stem

    @property
    def setting_keys(self) -> list[str]:
        return list(self._settings)

    def get(self, record_id: str) -> Record | None:
        """Returns the record, or None if it has been deleted or cannot be read."""
        entry = self.index.get(record_id)
        return next(self.readable([entry]), None) if entry else None

    def read(self, record_id: str) -> Record:
        """Returns the record, or raises a Problem that says why it cannot be read."""
        return self.read_many([record_id])[0]

    def read_many(self, ids: Iterable[str]) -> list[Record]:
        """Returns the records in that order, far sooner than `read` would one by one."""
        return list(self.read_each(ids))

    def read_each(self, ids: Iterable[str]) -> Iterator[Record]:
        """Yields the records of `read_many`, without holding all of them at once."""
        for key, body in self.json_of(ids):
            if body is None:
                raise Problem("That record has been deleted, perhaps in another window.")
            yield record_from(body, self.index[key].name)

    def readable(
        self, entries: Iterable[IndexEntry], skipped: list[str] | None = None
    ) -> Iterator[Record]:
        """Yields the records, but for any that cannot be read, whose names join `skipped`."""
        entries = list(entries)
        for entry, (_, body) in zip(entries, self.json_of(e.id for e in entries), strict=True):
            try:
                record = record_from(body or b"")
                self.rulebook.facts(record)  # which reads its profiles
            except Problem:
                if skipped is not None:
                    skipped.append(entry.name)
            else:
                yield record

    def json_of(self, ids: Iterable[str]) -> Iterator[tuple[str, bytes | None]]:
        """Yields each id with its record's stored JSON, or None. They are fetched in batches."""
        for batch in batches(ids):
            bodies = self._stored([*compress(batch, self.index.entries(batch))])
            yield from ((key, bodies.get(key)) for key in batch)

    def setting(self, key: str, shape: type[T]) -> T | None:
        body = self._settings.get(key)
        return msgspec.json.decode(body, type=shape) if body else None

    def commit(
        self,
        label: str,
        put: Iterable[Record] = (),
        delete: Iterable[str] = (),
        settings: Mapping[str, object] | None = None,
        typing: str = "",
        fights: Mapping[str, FightDump] | None = None,
        pictures: Collection[bytes] = (),
        step: Callable[[], None] = lambda: None,
    ) -> None:
        """Writes one change, and relinks what it renames. A run of one `typing` key is one undo.

        `step` is called for each record before anything is written, and may raise to stop it.
        """
        bodies, places = relinking.encoded(self.file, chain(self.joining, put), delete)
        after = UndoSide(
            bodies,
            {k: None if v is None else msgspec.json.encode(v) for k, v in (settings or {}).items()},
            dict(fights or {}),
        )
        self.index.load()
        before = self._current(after)
        if before == after:
            return
        # An amended step keeps its first `before`, so it must cover the same things.
        typing = typing and "\n".join((typing, *after.records, *after.settings))
        goes_on = typing and typing == self._typing[0]
        first = self._before_renames.get(self._typing[1], {}) if goes_on else {}
        linked = relinking.relinked(self.file, self.json_of, before.records, bodies, places, first)
        typed = after.records | linked if typing else {}
        linked |= heading_links.followed(self.file, self.json_of, before.records | first, typed)
        before.records.update(self.json_of(key for key in linked if key not in after.records))
        after.records.update(linked)
        rows, history, seen = [], self.file.history, self.index.entries(after.records)
        for key, body in after.records.items():
            step()
            if body:
                earlier = record_rows.counted_version(self.file, before.records[key])
                rows.append(self._stamped(row_of(record_from(body), self.rulebook, earlier, body)))

        def write() -> int:
            self.refresh()
            # Where there is no spare, `before` was read from the file and may be newer than `seen`.
            is_as_seen = seen == self.index.entries(after.records)
            last = history.next(undone=False)
            amended = last.id if typing and last and self._typing == (typing, last.id) else 0
            if not is_as_seen or self._current(after) != before or (first and not amended):
                raise Problem("Another window has just changed that. Look again, then repeat it.")
            self._write(rows, after)
            for picture in pictures:
                self.file.records.put_picture(picture)
            if amended:
                undo_history.amend(self.file, amended, after, before if linked else None)
                return amended
            return undo_history.add(self.file, label, before, after)

        now = (typing, self.file.write(write))
        if not typing or now != self._typing:
            self.changes_made += 1
        self._typing, self._typing_by_change[now[1]] = now, typing
        self._before_renames[now[1]] = before.records | first if typing and linked else {}
        self._written(rows, after)

    def resume_typing(self) -> str:
        """Returns the `typing` key of the change that undo would take back, or else nothing.

        A commit with that key then amends the change, and leaves whatever could be redone.
        """
        with self.file.reading():
            last = self.file.history.next(undone=False)
        self._typing = (self._typing_by_change.get(last.id, ""), last.id) if last else ("", 0)
        return self._typing[0].partition("\n")[0]

    def set_without_undo(self, key: str, value: object) -> None:
        """Stores a setting that is not an edit, so that undo and redo stay as they are."""
        after = UndoSide({}, {key: msgspec.json.encode(value)})

        def write() -> None:
            self.refresh()
            self._write([], after)

        self.file.write(write)
        self._written([], after)

    def changed_since(self, revision: int) -> ChangeNotice:
        """Returns the records and settings changed after that revision, here or elsewhere."""
        return ChangeNotice(
            tuple(key for key, at in self._record_revisions.items() if at > revision),
            tuple(key for key, at in self._setting_revisions.items() if at > revision),
        )

    def undoable(self, redo: bool = False) -> str:
        """Returns the label of what undo would take back or redo would make again, if any."""
        with self.file.reading():
            change = self.file.history.next(undone=redo)
        return change.label if change else ""

    def would_undo(self) -> ChangeNotice:
        with self.file.reading():
            change = self.file.history.next(undone=False)
            bodies = (
                undo_history.side(self.file, change.id, after=False) if change else UndoSide({}, {})
            )
        return ChangeNotice(tuple(bodies.records), tuple(bodies.settings))

    def undo(
        self, redo: bool = False, progress: Callable[[int, int], None] = lambda done, total: None
    ) -> ChangeNotice:
        """Takes back the last change, or makes it again.

        `progress` is called for each record before anything is written, and may raise to stop it.
        """
        history = self.file.history
        self.index.load()
        prepared = record_rows.rows_to_restore(self.file, self.rulebook, redo, progress)

        def write() -> tuple[list[RecordRow], UndoSide] | None:
            self.refresh()
            change = history.next(undone=redo)
            if not change:
                return None
            history.mark(change.id, undone=not redo)
            bodies = undo_history.side(self.file, change.id, after=redo)
            if bodies.fights:
                # A fight may have been played on since, and going back again must keep that.
                now = msgspec.msgpack.encode(self._current(bodies))
                history.amend(change.id, now, after=not redo)
            rows = [
                self._stamped(
                    prepared.get(body) or record_rows.restored_row(key, body, self.rulebook)
                )
                for key, body in bodies.records.items()
                if body
            ]
            self._write(rows, bodies)
            return rows, bodies

        written = self.file.write(write)
        self._typing = ("", 0)
        return self._written(*written) if written else ChangeNotice()

    def end_redo_of(self, setting: str) -> None:
        """Gives up redo if it would change that setting. It must be called within a write."""
        history = self.file.history
        undone = (undo_history.side(self.file, each, after=True) for each in history.undone())
        if any(setting in each.settings for each in undone):
            history.drop_undone()

    def refresh(self) -> bool:
        """Takes in whatever another program has written, and says whether there was anything."""
        with self.file.reading():
            version = self.file.outside_version()
            if version == self._version:
                return False
            settings = self._checked_settings()
            changed = self.index.reload()
        notice = ChangeNotice(
            tuple(dict.fromkeys((*self.index, *changed))), tuple(self._settings | settings)
        )
        self._count_revision(
            changed,
            (key for key in notice.settings if self._settings.get(key) != settings.get(key)),
        )
        if changed or settings != self._settings:
            self._typing_by_change.clear()  # another program may have used their numbers again
            self._typing = ("", 0) if self._before_renames.get(self._typing[1]) else self._typing
        self._settings, self._version = settings, version
        self.rulebook.load(settings)
        self.announce(notice)
        return True

    def announce(self, notice: ChangeNotice) -> None:
        for listener in list(self.listeners):
            listener(notice)

    def picture(self, digest: str) -> bytes:
        stored = self.file.read(lambda records: records.picture(digest))
        return stored or self.file.records.held_picture(digest)

    def keep_picture(self, data: bytes) -> str:
        return self.file.write(lambda: self.file.records.hold_picture(data))

    def close(self) -> None:
        self.file.close()

    def _checked_settings(self) -> dict[str, bytes]:
        settings = self.file.records.settings()
        for key, body in settings.items():
            try:
                msgspec.json.decode(body, type=msgspec.Raw)
            except (msgspec.DecodeError, TypeError) as error:
                raise Damaged(f"“{self.file.path.name}” is damaged: “{key}” is garbled.") from error
        return settings

    def _count_revision(self, records: Iterable[str], settings: Iterable[str]) -> None:
        self._record_revisions |= dict.fromkeys(records, self.revision + 1)
        self._setting_revisions |= dict.fromkeys(settings, self.revision + 1)
        self.revision += 1

    def _stored(self, ids: list[str]) -> dict[str, bytes]:
        return self.file.read(lambda records: records.bodies(ids)) if ids else {}

    def _current(self, of: UndoSide) -> UndoSide:
        fights = {}
        for key in of.fights:
            with self.file.reading():
                fights[key] = self.file.fights.whole(key)
        records: dict[str, bytes | None] = {}
        for batch in batches(of.records):
            self.file.pulse()
            records.update(self.json_of(batch))
        return UndoSide(records, {key: self._settings.get(key) for key in of.settings}, fights)

    def _stamped(self, row: RecordRow) -> RecordRow:
        """Gives the row another time than its last, even where the clock is coarse."""
        last = self.index.load().get(row.id)
        if last and 0 <= last.changed - row.changed < 1:
            return row._replace(changed=math.nextafter(last.changed, math.inf))
        return row

    def _write(self, rows: list[RecordRow], bodies: UndoSide) -> None:
        self.file.records.put(rows)
        self.file.records.delete(key for key, body in bodies.records.items() if body is None)
        for key, body in bodies.settings.items():
            if body != self._settings.get(key):
                self.file.records.put_setting(key, body)
        for key, whole in bodies.fights.items():
            self.file.fights.put_whole(key, whole)

    def _written(self, rows: list[RecordRow], bodies: UndoSide) -> ChangeNotice:
        self.file.pulse(at_once=True)
        self.index.update(rows, (key for key, body in bodies.records.items() if body is None))
        self._settings = {k: v for k, v in (self._settings | bodies.settings).items() if v}
        self.rulebook.load(self._settings)
        self._count_revision(bodies.records, bodies.settings)
        notice = ChangeNotice(tuple(bodies.records), tuple(bodies.settings), tuple(bodies.fights))
        self.announce(notice)
        return notice
