"""Ties a widget to part of an immutable value, wherever that value is kept."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, NoReturn, TypeVar, cast

from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Profiled
from gamemanager.core.value import Value, put_at, replace_named
from gamemanager.gui.text_saving import TextSaver

T = TypeVar("T")
U = TypeVar("U")
H = TypeVar("H", bound=Profiled)
P = TypeVar("P", bound=Value)
_Path = tuple[str | int, ...]  # field names and tuple indexes, from the outside in
_NOT_A_PATH = "The function given to `part` may only read fields and tuple items."


class _PathRecorder:
    """Stands in for a value, and notes which fields and items are read from it."""

    def __init__(self, path: _Path) -> None:
        self._path = path

    def __getattr__(self, name: str) -> "_PathRecorder":
        return _PathRecorder((*self._path, name))

    def __getitem__(self, index: int) -> "_PathRecorder":
        return _PathRecorder((*self._path, index))

    def _refuse(self) -> NoReturn:
        raise TypeError(_NOT_A_PATH)

    # Otherwise `a or b` would quietly mean `a`, and a loop over a field would never end.
    __bool__ = __iter__ = _refuse


def _path_of(pick: Callable[[T], object]) -> _Path:
    end = pick(cast(T, _PathRecorder(())))
    if not isinstance(end, _PathRecorder):
        raise TypeError(_NOT_A_PATH)
    return end._path


def field_name(pick: Callable[[T], object]) -> str:
    """Returns the name of the one field that `pick` reads."""
    (name,) = _path_of(pick)
    return str(name)


def _read_at(path: _Path, value: Any) -> Any:
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def _put_at(path: _Path, whole: Any, new: object) -> Any:
    if not path:
        return new
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return put_at(whole, step, _put_at(rest, whole[step], new))
    return replace_named(whole, {step: _put_at(rest, getattr(whole, step), new)})


class Bound(Generic[T]):
    def __init__(
        self,
        read: Callable[[], T],
        write: Callable[[T, str], None],
        watchers: list[Callable[[], None]] | None = None,
        saver: TextSaver | None = None,
        is_cut_off: Callable[[], bool] = lambda: False,
        subject: Callable[[], str] = lambda: "",
    ) -> None:
        """Wraps a value's reader and writer. With a `saver`, typing is saved at each pause.

        Where the widgets can be pointed at another record, `subject` returns that record's id.
        """
        self.saver, self.is_cut_off, self.subject = saver, is_cut_off, subject
        self._read = read
        self._write = write
        self._watchers = [] if watchers is None else watchers
        self._forked_from: tuple[list[Callable[[], None]], ...] = ()  # the watchers of each

    @staticmethod
    def draft(value: U) -> "Bound[U]":
        """Binds to a value that is kept only in memory."""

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
        """Writes the value. Writes with the same `typing` key make one undo step together."""
        if not self.is_cut_off():
            self._write(value, typing)

    def set_even_if_cut_off(self, value: T, typing: str) -> None:
        """Writes the value even after its page has been left, so that typing can be undone."""
        self._write(value, typing)

    def edit(self, change: Callable[[T], T]) -> None:
        if not self.is_cut_off():
            self.set(change(self.value))

    def via(self, get: Callable[[T], U], put: Callable[[T, U], T]) -> "Bound[U]":
        read = self._read
        bound = Bound(
            lambda: get(read()),
            lambda part, typing: self._write(put(self.value, part), typing),
            self._watchers,
            self.saver,
            self.is_cut_off,
            self.subject,
        )
        bound._forked_from = self._forked_from
        return bound

    def beside(self, read: Callable[[], U], write: Callable[[U, str], None]) -> "Bound[U]":
        """Binds to another value, whose widgets are refreshed and cut off along with this one's."""
        bound = Bound(read, write, self._watchers, self.saver, self.is_cut_off, self.subject)
        bound._forked_from = self._forked_from
        return bound

    def derived(self, get: Callable[[T], U]) -> "Bound[U]":
        """Binds to something that is worked out from the value. Setting it changes nothing."""
        return self.via(get, lambda whole, _: whole)

    def part(self, pick: Callable[[T], U]) -> "Bound[U]":
        """Binds to the field that `pick` reads, as in `command.part(lambda v: v.distance)`.

        `pick` is called once, to learn its path. It may only read stored fields and tuple items.
        For anything that is worked out, use `via` or `derived`.
        """
        path = _path_of(pick)
        return self.via(partial(_read_at, path), partial(_put_at, path))

    def at(self: "Bound[tuple[U, ...]]", index: int) -> "Bound[U]":
        """Binds to one item of a tuple."""
        return self.via(lambda whole: whole[index], lambda whole, new: put_at(whole, index, new))

    def required(self: "Bound[U | None]") -> "Bound[U]":
        """Binds to the same value, for widgets that are only built where it is not None."""
        return cast("Bound[U]", self)

    def profile(self: "Bound[H]", slot: ProfileSlot[P]) -> "Bound[P]":
        """Binds to a record's profile in one rule system."""
        return self.converted(slot.of, slot.put)

    def converted(self, convert: Callable[[T], U], put: Callable[[T, U], T]) -> "Bound[U]":
        """Acts as `via`, but converts each value once. `convert` must read nothing else."""
        last: tuple[T, U] | None = None

        def get(whole: T) -> U:
            nonlocal last
            if not last or last[0] is not whole:
                last = whole, convert(whole)
            return last[1]

        return self.via(get, put)

    def has(self: "Bound[tuple[U, ...]]", member: U) -> "Bound[bool]":
        """Binds to whether a tuple holds `member`. Setting it adds or removes the member."""
        return self.via(
            lambda whole: member in whole,
            lambda whole, on: (*(m for m in whole if m != member), *([member] if on else [])),
        )

    def watch(self, show: Callable[[T], object]) -> None:
        """Calls `show` with the value now, and again whenever it changes."""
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

    def fork(self, saver: TextSaver | None = None) -> tuple["Bound[T]", Callable[[], None]]:
        """Returns the same value for short-lived widgets, and a function that disconnects them."""
        watchers: list[Callable[[], None]] = []
        closed = False

        def is_cut_off() -> bool:
            return closed or self.is_cut_off()

        def close() -> None:
            nonlocal closed
            closed = True
            watchers.clear()

        saver = saver or self.saver
        fork = Bound(self._read, self._write, watchers, saver, is_cut_off, self.subject)
        fork._forked_from = (*self._forked_from, self._watchers)
        return fork, close

    @contextmanager
    def adopting_watchers(self) -> Iterator[None]:
        """Takes over whatever starts, in the block, to watch a value that this was forked from.

        A short-lived widget is then disconnected with the fork, whichever of them it was given.
        """
        counts = [len(watchers) for watchers in self._forked_from]
        yield
        for watchers, count in zip(self._forked_from, counts, strict=True):
            self._watchers += watchers[count:]
            del watchers[count:]
