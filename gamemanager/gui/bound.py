"""Ties a widget to part of an immutable value, wherever that value is kept."""

from collections.abc import Callable
from operator import attrgetter, itemgetter
from typing import Any, Generic, TypeVar

from gamemanager.core.records.record_types import ProfileSlot
from gamemanager.core.value import put_at, replace
from gamemanager.gui.shell.typing_saver import TypingSaver

T = TypeVar("T")
U = TypeVar("U")


class Bound(Generic[T]):
    def __init__(
        self,
        read: Callable[[], T],
        write: Callable[[T, str], None],
        watchers: list[Callable[[], None]] | None = None,
        saver: TypingSaver | None = None,
        is_cut_off: Callable[[], bool] = lambda: False,
    ) -> None:
        """Given a `saver`, text boxes write through it at a pause, and not at each key."""
        self.saver, self.is_cut_off = saver, is_cut_off
        self._read = read
        self._write = write
        self._watchers = [] if watchers is None else watchers

    @staticmethod
    def draft(value: U) -> "Bound[U]":
        """A value that is kept only in memory."""

        def write(new: U, typing: str) -> None:
            nonlocal value
            value = new
            bound.refresh()

        bound: Bound[U] = Bound(lambda: value, write)
        return bound

    @property
    def value(self) -> T:
        return self._read()

    def set(self, value: T, typing: str = "") -> None:
        """`typing` marks the saves of one run of typing, which make one change together."""
        if not self.is_cut_off():
            self._write(value, typing)

    def set_even_if_cut_off(self, value: T, typing: str) -> None:
        """For undoing typing after its page has been left."""
        self._write(value, typing)

    def edit(self, change: Callable[[T], T]) -> None:
        self.set(change(self.value))

    def via(self, get: Callable[[T], U], put: Callable[[T, U], T]) -> "Bound[U]":
        read = self._read
        return Bound(
            lambda: get(read()),
            lambda part, typing: self._write(put(self.value, part), typing),
            self._watchers,
            self.saver,
            self.is_cut_off,
        )

    def derived(self, get: Callable[[T], U]) -> "Bound[U]":
        """For showing only."""
        return self.via(get, lambda whole, _: whole)

    def __getitem__(self: "Bound[Any]", key: str | int) -> "Bound[Any]":
        """A struct's field, or a tuple's item."""
        if isinstance(key, int):
            return self.via(itemgetter(key), lambda whole, v: put_at(whole, key, v))
        return self.via(attrgetter(key), lambda w, v: replace(w, **{key: v}))

    def profile(self: "Bound[Any]", slot: ProfileSlot[Any]) -> "Bound[Any]":
        return self.via(slot.of, slot.put)

    def has(self: "Bound[Any]", member: object) -> "Bound[bool]":
        """Whether a tuple holds something."""
        return self.via(
            lambda whole: member in whole,
            lambda whole, on: (*(m for m in whole if m != member), *([member] if on else [])),
        )

    def watch(self, show: Callable[[T], object]) -> None:
        """Show the value now, and again whenever it is different."""
        shown = self.value

        def look() -> None:
            nonlocal shown
            if (value := self._read()) is not shown and value != shown:
                shown = value
                show(value)

        self._watchers.append(look)
        show(shown)

    def on_refresh(self, look: Callable[[], None]) -> None:
        self._watchers.append(look)

    def refresh(self) -> None:
        for look in list(self._watchers):
            look()

    def fork(self, saver: TypingSaver | None = None) -> tuple["Bound[T]", Callable[[], None]]:
        """The same value for widgets that will not last, and a way to cut them off."""
        watchers: list[Callable[[], None]] = []
        closed = False

        def is_cut_off() -> bool:
            return closed or self.is_cut_off()

        def close() -> None:
            nonlocal closed
            closed = True
            watchers.clear()

        return Bound(self._read, self._write, watchers, saver or self.saver, is_cut_off), close
