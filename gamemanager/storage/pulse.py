"""Lets a window move its progress bar while a long read or write is under way."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

STEPS_IN_A_PULSE = 1000  # of SQLite's virtual machine


class Pulse:
    """Is called by long loops and by SQLite, and passes that on to any listener."""

    _listener: Callable[[], None] | None = None

    def __call__(self) -> None:
        if self._listener:
            self._listener()

    @contextmanager
    def heard_by(
        self, listener: Callable[[], None], connections: Sequence[sqlite3.Connection]
    ) -> Iterator[None]:
        self._listener = listener
        for each in connections:
            each.set_progress_handler(self, STEPS_IN_A_PULSE)
        try:
            yield
        finally:
            self._listener = None
            for each in connections:
                with suppress(sqlite3.ProgrammingError):  # it is closed if the file has failed
                    each.set_progress_handler(None, 0)
