"""An open campaign. Every write is one transaction, one undo step and one notice."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from gamemanager.app.campaign.built_ins import BuiltIns
from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, Record
from gamemanager.core.ruleset import Ruleset, Summary
from gamemanager.core.text import fold
from gamemanager.core.value import Value
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.failures import Damaged
from gamemanager.storage.fight_store import FightDump
from gamemanager.storage.packing import LARGE, pack
from gamemanager.storage.record_store import RecordRow

T = TypeVar("T")
_RECORD = msgspec.json.Decoder[Record](Record)


class ChangeNotice(NamedTuple):
    """What has just changed."""

    records: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    fights: tuple[str, ...] = ()  # replaced or taken out whole


class PastValues(NamedTuple):
    """The JSON that records and settings have had, the latest first. None stands for absence."""

    records: dict[str, list[bytes | None]]
    settings: dict[str, list[bytes | None]]


class _Bodies(Value, frozen=True):
    """One side of a change. None stands for something that is not there."""

    records: dict[str, bytes | None]
    settings: dict[str, bytes | None]
    fights: dict[str, FightDump | None] = {}


@lru_cache(maxsize=4)
def _decode_large(body: bytes) -> Record:
    """A record with long notes is read many times over whenever its page is refreshed."""
    return _RECORD.decode(body)


def decode(row: RecordRow) -> Record:
    body = row.body
    try:
        return _decode_large(body) if len(body) > LARGE else _RECORD.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Problem(f"The record “{row.name}” cannot be read: {error}") from error


def readable(
    campaign: "Campaign", rows: Iterable[RecordRow], skipped: list[str] | None = None
) -> Iterator[Record]:
    """The records, but for any that cannot be read, whose names are added to `skipped`."""
    for row in rows:
        try:
            record = decode(row)
            campaign.rulebook.facts(record)  # which reads its profiles
        except Problem:
            if skipped is not None:
                skipped.append(row.name)
        else:
            yield record


def _row(record: Record, rulebook: Rulebook) -> RecordRow:
    words = (*record.searchable_text(), *rulebook.words(record))
    summary = rulebook.summary(record) if isinstance(record, Character) else Summary()
    return RecordRow(
        id=record.id,
        kind=record.kind,
        name=record.title,
        folded=fold(record.title),
        words=fold("\n".join(words)),
        tags="\n".join(record.tags),
        holds=" ".join(copy.item.id for copy in getattr(record, "inventory", ())),
        ailing=bool(summary.wounds),
        changing=bool(summary.wounds) or summary.changing,
        trashed=record.trashed,
        changed=time.time(),
        packed=pack(msgspec.json.encode(record)),
    )


class Campaign:
    def __init__(
        self, file: CampaignFile, rulesets: tuple[Ruleset[Any], ...], built_ins: BuiltIns
    ) -> None:
        self.file = file
        self.built_ins = built_ins
        self.rulebook = Rulebook(rulesets, built_ins)
        self.rows: dict[str, RecordRow] = {}
        self.listeners: list[Callable[[ChangeNotice], None]] = []
        self._settings: dict[str, bytes] = {}
        self.revision = 0  # goes up with every change to the library
        # The revision at which each record, and each setting, last changed.
        self._record_revisions: dict[str, int] = {}
        self._setting_revisions: dict[str, int] = {}
        self._version: object = None
        self._typing: tuple[str, int] = ("", 0)
        self._typing_by_change: dict[int, str] = {}
        self.changes_made = 0  # undo steps added here; amending one does not count
        self.refresh()

    @classmethod
    def open(
        cls,
        path: Path,
        rulesets: tuple[Ruleset[Any], ...],
        built_ins: BuiltIns,
        back_up: Callable[[Path], None],
    ) -> "Campaign":
        """`back_up` is called before a file in an older format is changed."""
        file = CampaignFile.open(path, back_up)
        try:
            return cls(file, rulesets, built_ins)
        except Problem:
            file.close()
            raise

    @staticmethod
    def create(
        path: Path, rulesets: tuple[Ruleset[Any], ...], built_ins: BuiltIns, example: bool = False
    ) -> None:
        name, people = built_ins.example() if example else (path.stem, [])
        rulebook = Rulebook(rulesets, built_ins)

        def fill(file: CampaignFile) -> None:
            file.records.put(_row(r, rulebook) for r in (*built_ins.records.values(), *people))
            file.records.put_setting("name", msgspec.json.encode(name))

        CampaignFile.create(path, fill)

    @property
    def name(self) -> str:
        return self.setting("name", str) or self.file.path.stem

    @property
    def setting_keys(self) -> list[str]:
        return list(self._settings)

    def get(self, record_id: str) -> Record | None:
        """None for one that has been deleted, or cannot be read."""
        row = self.rows.get(record_id)
        return next(readable(self, [row]), None) if row else None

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
        """Commits in a row with the same `typing` key, the keystrokes of one field, undo as one.

        `step` is called for each record before anything is written, and may raise to stop it.
        """
        after = _Bodies(
            {r.id: msgspec.json.encode(r) for r in put} | dict.fromkeys(delete),
            {k: None if v is None else msgspec.json.encode(v) for k, v in (settings or {}).items()},
            dict(fights or {}),
        )
        before = self._current(after)
        if before == after:
            return
        rows, history = [], self.file.history
        for body in filter(None, after.records.values()):
            step()
            rows.append(_row(_RECORD.decode(body), self.rulebook))
        # An amended step keeps its first `before`, so it must cover the same things.
        typing = typing and "\n".join((typing, *after.records, *after.settings))

        def write() -> int:
            self.refresh()
            if self._current(after) != before:
                raise Problem("Another window has just changed that. Look again, then repeat it.")
            self._write(rows, after)
            for picture in pictures:
                self.file.records.put_picture(picture)
            last = history.next(undone=False)
            if typing and last and self._typing == (typing, last.id):
                history.amend(last.id, msgspec.msgpack.encode(after))
                return last.id
            return history.add(label, *map(msgspec.msgpack.encode, (before, after)))

        now = (typing, self.file.write(write))
        if not typing or now != self._typing:
            self.changes_made += 1
        self._typing, self._typing_by_change[now[1]] = now, typing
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
        after = _Bodies({}, {key: msgspec.json.encode(value)})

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
        """The label of what undo would take back, or redo would make again; empty if nothing."""
        with self.file.reading():
            change = self.file.history.next(undone=redo)
        return change.label if change else ""

    def would_undo(self) -> ChangeNotice:
        with self.file.reading():
            change = self.file.history.next(undone=False)
            bodies = self._bodies(change.id, redo=False) if change else _Bodies({}, {})
        return ChangeNotice(tuple(bodies.records), tuple(bodies.settings))

    def replaced_records(self) -> Iterator[tuple[str, bytes]]:
        """Yields the id and JSON of each version that undo could bring back, the latest first."""
        with self.file.reading():
            changes = self.file.history.done()
        for change in changes:
            try:
                with self.file.reading():
                    records = self._bodies(change, redo=False).records
            except IndexError:  # another window has just dropped that step
                continue
            yield from ((key, body) for key, body in records.items() if body)

    def past_apart_from(self, other: "Campaign") -> PastValues:
        """Returns what was replaced by the undo steps that another copy does not share.

        Undoing a step that the other copy has made counts as a change too.
        """
        with other.file.reading():
            theirs = other.file.history.digests()
            shared = theirs | other.file.history.digests(undone=True)
        past = PastValues({}, {})

        def note(bodies: _Bodies) -> None:
            for values, replaced in zip(past, (bodies.records, bodies.settings), strict=True):
                for key, body in replaced.items():
                    values.setdefault(key, []).append(body)

        with self.file.reading():
            for change, digest in self.file.history.digests(undone=True).items():
                if theirs.get(change) == digest:
                    note(self._bodies(change, redo=True))
            for change, digest in self.file.history.digests().items():
                if shared.get(change) != digest:
                    note(self._bodies(change, redo=False))
        return past

    def undo(self, redo: bool = False) -> ChangeNotice:
        history = self.file.history

        def write() -> tuple[list[RecordRow], _Bodies] | None:
            self.refresh()
            change = history.next(undone=redo)
            if not change:
                return None
            history.mark(change.id, undone=not redo)
            bodies = self._bodies(change.id, redo)
            if bodies.fights:
                # A fight may have been played on since, and going back again must keep that.
                now = msgspec.msgpack.encode(self._current(bodies))
                history.amend(change.id, now, after=not redo)
            rows = [self._restored(key, body) for key, body in bodies.records.items() if body]
            self._write(rows, bodies)
            return rows, bodies

        written = self.file.write(write)
        self._typing = ("", 0)
        return self._written(*written) if written else ChangeNotice()

    def end_redo_of(self, setting: str) -> None:
        """Within a write: redo is given up if it would change a setting that has been overtaken."""
        history = self.file.history
        if any(setting in self._bodies(change, redo=True).settings for change in history.undone()):
            history.drop_undone()

    def refresh(self) -> bool:
        """Take in whatever another program has written. Returns whether there was anything."""
        with self.file.reading():
            version = self.file.outside_version()
            if version == self._version:
                return False
            rows = {row.id: row for row in self.file.records.rows()}
            settings = self.file.records.settings()
        for key, body in settings.items():
            try:
                msgspec.json.decode(body, type=msgspec.Raw)
            except (msgspec.DecodeError, TypeError) as error:
                raise Damaged(f"“{self.file.path.name}” is damaged: “{key}” is garbled.") from error
        notice = ChangeNotice(tuple(self.rows | rows), tuple(self._settings | settings))
        self._count_revision(
            (key for key in notice.records if self.rows.get(key) != rows.get(key)),
            (key for key in notice.settings if self._settings.get(key) != settings.get(key)),
        )
        if (rows, settings) != (self.rows, self._settings):
            self._typing_by_change.clear()  # another program may have used their numbers again
        self.rows, self._settings, self._version = rows, settings, version
        self.rulebook.load(settings)
        self.announce(notice)
        return True

    def announce(self, notice: ChangeNotice) -> None:
        for listener in list(self.listeners):
            listener(notice)

    def picture(self, digest: str) -> bytes:
        with self.file.reading():
            return self.file.records.picture(digest)

    def keep_picture(self, data: bytes) -> str:
        return self.file.write(lambda: self.file.records.put_picture(data))

    def close(self) -> None:
        self.file.close()

    def _count_revision(self, records: Iterable[str], settings: Iterable[str]) -> None:
        if self.revision:  # the first reading of the file changes nothing
            self._record_revisions |= dict.fromkeys(records, self.revision + 1)
            self._setting_revisions |= dict.fromkeys(settings, self.revision + 1)
        self.revision += 1

    def _bodies(self, change: int, redo: bool) -> _Bodies:
        return msgspec.msgpack.decode(self.file.history.side(change, after=redo), type=_Bodies)

    def _current(self, of: _Bodies) -> _Bodies:
        fights = {}
        for key in of.fights:
            with self.file.reading():
                fights[key] = self.file.fights.whole(key)
        return _Bodies(
            {key: self.rows[key].body if key in self.rows else None for key in of.records},
            {key: self._settings.get(key) for key in of.settings},
            fights,
        )

    def _restored(self, record_id: str, body: bytes) -> RecordRow:
        """One that could not be read when it was deleted comes back in the trash."""
        try:
            return _row(_RECORD.decode(body), self.rulebook)
        except (Problem, msgspec.DecodeError, UnicodeDecodeError):
            stub = Character(id=record_id, name="Unreadable record", kind="npc", trashed=True)
            return _row(stub, self.rulebook)._replace(packed=pack(body))

    def _write(self, rows: list[RecordRow], bodies: _Bodies) -> None:
        self.file.records.put(rows)
        self.file.records.delete(key for key, body in bodies.records.items() if body is None)
        for key, body in bodies.settings.items():
            if body != self._settings.get(key):
                self.file.records.put_setting(key, body)
        for key, whole in bodies.fights.items():
            self.file.fights.put_whole(key, whole)

    def _written(self, rows: list[RecordRow], bodies: _Bodies) -> ChangeNotice:
        for key in [key for key, body in bodies.records.items() if body is None]:
            self.rows.pop(key, None)
        self.rows.update((row.id, row) for row in rows)
        self._settings = {k: v for k, v in (self._settings | bodies.settings).items() if v}
        self.rulebook.load(self._settings)
        self._count_revision(bodies.records, bodies.settings)
        notice = ChangeNotice(tuple(bodies.records), tuple(bodies.settings), tuple(bodies.fights))
        self.announce(notice)
        return notice
