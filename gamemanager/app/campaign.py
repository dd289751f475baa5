"""An open campaign. Every write is one transaction, one undo step and one notice."""

import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from gamemanager.app.rulebook import Rulebook
from gamemanager.app.stock import Stock
from gamemanager.core.errors import Problem
from gamemanager.core.records import Character, Record
from gamemanager.core.ruleset import Ruleset, Summary
from gamemanager.core.text import fold
from gamemanager.core.value import Value
from gamemanager.storage.documents import Row
from gamemanager.storage.file import CampaignFile

T = TypeVar("T")
_RECORD = msgspec.json.Decoder[Record](Record)


class Notice(NamedTuple):
    """What has just changed."""

    records: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()


class _Bodies(Value, frozen=True):
    """One side of a change. None stands for something that is not there."""

    records: dict[str, bytes | None]
    settings: dict[str, bytes | None]


def decode(row: Row) -> Record:
    try:
        return _RECORD.decode(row.body)
    except msgspec.DecodeError as error:
        raise Problem(f"The record “{row.name}” cannot be read: {error}") from error


def _row(record: Record, rulebook: Rulebook) -> Row:
    words = (record.name, *record.tags, record.notes, *rulebook.words(record))
    summary = rulebook.summary(record) if isinstance(record, Character) else Summary()
    return Row(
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
        packed=zlib.compress(msgspec.json.encode(record)),
    )


class Campaign:
    def __init__(
        self, file: CampaignFile, rulesets: tuple[Ruleset[Any], ...], stock: Stock
    ) -> None:
        self.file = file
        self.stock = stock
        self.rulebook = Rulebook(rulesets, stock)
        self.rows: dict[str, Row] = {}
        self.listeners: list[Callable[[Notice], None]] = []
        self._settings: dict[str, bytes] = {}
        self._version = -1
        self._typing: tuple[str, int] = ("", 0)
        self.refresh()

    @classmethod
    def open(cls, path: Path, rulesets: tuple[Ruleset[Any], ...], stock: Stock) -> "Campaign":
        file = CampaignFile.open(path)
        try:
            return cls(file, rulesets, stock)
        except Problem:
            file.close()
            raise

    @classmethod
    def create(
        cls, path: Path, rulesets: tuple[Ruleset[Any], ...], stock: Stock, example: bool = False
    ) -> "Campaign":
        name, people = stock.example() if example else (path.stem, [])
        rulebook = Rulebook(rulesets, stock)

        def fill(file: CampaignFile) -> None:
            file.documents.put(_row(r, rulebook) for r in (*stock.records.values(), *people))
            file.documents.put_setting("name", msgspec.json.encode(name))

        CampaignFile.create(path, fill)
        return cls.open(path, rulesets, stock)

    @property
    def name(self) -> str:
        return self.setting("name", str) or self.file.path.stem

    def get(self, record_id: str) -> Record | None:
        row = self.rows.get(record_id)
        return decode(row) if row else None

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
    ) -> None:
        """Commits in a row with the same `typing` key, the keystrokes of one field, undo as one."""
        after = _Bodies(
            {r.id: msgspec.json.encode(r) for r in put} | dict.fromkeys(delete),
            {k: None if v is None else msgspec.json.encode(v) for k, v in (settings or {}).items()},
        )
        before = self._current(after)
        if before == after:
            return
        history = self.file.history
        # An amended step keeps its first `before`, so it must cover the same things.
        typing = typing and "\n".join((typing, *after.records, *after.settings))
        with self.file.writing():
            if self.refresh() and self._current(after) != before:
                raise Problem("Another window has just changed that. Look again, then repeat it.")
            rows = self._write(after)
            last = history.next(undone=False)
            if typing and last and self._typing == (typing, last.id):
                number = last.id
                history.amend(number, msgspec.msgpack.encode(after))
            else:
                number = history.add(label, *map(msgspec.msgpack.encode, (before, after)))
        self._typing = (typing, number)
        self._written(rows, after)

    def undoable(self, redo: bool = False) -> str:
        """The label of what undo would take back, or redo would make again; empty if nothing."""
        with self.file.reading():
            change = self.file.history.next(undone=redo)
        return change.label if change else ""

    def would_undo(self) -> Notice:
        with self.file.reading():
            change = self.file.history.next(undone=False)
            bodies = self._bodies(change.id, redo=False) if change else _Bodies({}, {})
        return Notice(tuple(bodies.records), tuple(bodies.settings))

    def undo(self, redo: bool = False) -> Notice:
        with self.file.writing():
            self.refresh()
            change = self.file.history.next(undone=redo)
            if not change:
                return Notice()
            self.file.history.mark(change.id, undone=not redo)
            bodies = self._bodies(change.id, redo)
            rows = self._write(bodies)
        self._typing = ("", 0)
        return self._written(rows, bodies)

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
            rows = {row.id: row for row in self.file.documents.rows()}
            settings = self.file.documents.settings()
        notice = Notice(tuple(self.rows | rows), tuple(self._settings | settings))
        self.rows, self._settings, self._version = rows, settings, version
        self.rulebook.load(settings)
        self.announce(notice)
        return True

    def announce(self, notice: Notice) -> None:
        for listener in list(self.listeners):
            listener(notice)

    def picture(self, digest: str) -> bytes:
        with self.file.reading():
            return self.file.documents.picture(digest)

    def keep_picture(self, data: bytes) -> str:
        with self.file.writing():
            return self.file.documents.put_picture(data)

    def close(self) -> None:
        self.file.close()

    def _bodies(self, change: int, redo: bool) -> _Bodies:
        return msgspec.msgpack.decode(self.file.history.side(change, after=redo), type=_Bodies)

    def _current(self, of: _Bodies) -> _Bodies:
        return _Bodies(
            {key: self.rows[key].body if key in self.rows else None for key in of.records},
            {key: self._settings.get(key) for key in of.settings},
        )

    def _write(self, bodies: _Bodies) -> list[Row]:
        rows = [_row(_RECORD.decode(b), self.rulebook) for b in bodies.records.values() if b]
        self.file.documents.put(rows)
        self.file.documents.delete(key for key, body in bodies.records.items() if body is None)
        for key, body in bodies.settings.items():
            if body != self._settings.get(key):
                self.file.documents.put_setting(key, body)
        return rows

    def _written(self, rows: list[Row], bodies: _Bodies) -> Notice:
        for key in [key for key, body in bodies.records.items() if body is None]:
            self.rows.pop(key, None)
        self.rows.update((row.id, row) for row in rows)
        self._settings = {k: v for k, v in (self._settings | bodies.settings).items() if v}
        self.rulebook.load(self._settings)
        notice = Notice(tuple(bodies.records), tuple(bodies.settings))
        self.announce(notice)
        return notice
