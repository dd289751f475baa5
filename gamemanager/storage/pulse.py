"""Lets a window answer, or at least move its progress bar, during a long read or write."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Protocol

from gamemanager.core.worker_thread import on_a_thread

STEPS_IN_A_PULSE = 1000  # of SQLite's virtual machine


class PulseListener(Protocol):
    def pulse(self) -> None:
        """Is called in the middle of a query. It must neither raise nor use the file."""

    def pause(self, can_stop: bool, at_once: bool) -> None:
        """May read the file but not write to it. If it can stop the work, it does so by raising."""


class Pulse:
    """Is called by long loops and by SQLite, and passes that on to any listener."""

    def __init__(self, can_pause: Callable[[], bool]) -> None:
        self._can_pause = can_pause
        self._listener: PulseListener | None = None
        self.is_paused = False
        self.can_stop = True  # until something has been saved

    def __call__(self, at_once: bool = False) -> None:
        """Offers a pause. `at_once` says that a slow stretch follows, in which there is none."""
        if not self._listener or self.is_paused:
            return
        if not self._can_pause():
            self._listener.pulse()
            return
        self.is_paused = True
        try:
            self._listener.pause(self.can_stop, at_once)
        finally:
            self.is_paused = False

    def during(self, work: Callable[[], None]) -> None:
        """Does work that needs none of the file's connections, on a thread if anyone listens."""
        if not self._listener:
            work()
            return
        could_stop, self.can_stop = self.can_stop, False  # the thread would go on regardless
        try:
            on_a_thread(work, self)
        finally:
            self.can_stop = could_stop

    def without_pausing(self) -> None:
        if self._listener and not self.is_paused:
            self._listener.pulse()

    @contextmanager
    def heard_by(
        self, listener: PulseListener, connections: Sequence[sqlite3.Connection]
    ) -> Iterator[None]:
        self._listener, self.can_stop = listener, True
        for each in connections:
            each.set_progress_handler(self.without_pausing, STEPS_IN_A_PULSE)
        try:
            yield
        finally:
            self._listener = None
            for each in connections:
                with suppress(sqlite3.ProgrammingError):  # it is closed if the file has failed
                    each.set_progress_handler(None, 0)
