"""Runs rehearsals in the background, so that the window stays responsive."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from threading import Event, Thread
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from gamemanager.app.rehearsal.simulation import Batch, RehearsalTally, play_batch
from gamemanager.app.rehearsal.workers import Workers
from gamemanager.core.errors import Problem

T = TypeVar("T")
FIRST_LOOK, LOOK_EVERY = 30, 150  # ms


class _Cancelled(Exception):
    pass


def _halt(cancelled: Event, workers: Workers) -> None:
    cancelled.set()
    workers.abandon()


class RehearsalJob(QObject, Generic[T]):
    """Calls `work` on another thread, and `report` on the window's as it gets on.

    `work` plays its fights with `play`, and hands over what it has found with `publish`.
    """

    def __init__(
        self,
        parent: QObject,
        work: Callable[["RehearsalJob[T]"], None],
        report: Callable[["RehearsalJob[T]"], None],
        most: int,  # fights
        head_start: bool = False,  # the first batch is played before any worker is started
    ) -> None:
        super().__init__(parent)
        self.most, self.played, self.note = most, 0, ""
        self.result: T | None = None
        self.problem: Problem | None = None
        self._task, self._report, self._has_head_start = work, report, head_start
        self._cancelled, self._workers = Event(), Workers()
        self._seen: tuple[int, str, T | None] = (0, "", None)
        self._thread = Thread(target=self._work, daemon=True)
        self._timer = QTimer(self, interval=FIRST_LOOK)
        self._timer.timeout.connect(self._look)
        self._halt = halt = partial(_halt, self._cancelled, self._workers)
        self.destroyed.connect(lambda: halt())
        self._thread.start()
        self._timer.start()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def cancel(self) -> None:
        self._halt()
        self._timer.stop()

    def play(self, batches: Iterable[Batch]) -> Iterator[RehearsalTally]:
        batches = iter(batches)
        if self._has_head_start and not self.played:
            yield self._counted(play_batch(*next(batches)))
        yield from map(self._counted, self._workers.play(batches))

    def publish(self, result: T) -> None:
        if not self._cancelled.is_set():
            self.result = result

    def tell(self, note: str) -> None:
        self.note = note

    def _counted(self, tally: RehearsalTally) -> RehearsalTally:
        if self._cancelled.is_set():
            raise _Cancelled
        self.played += tally.fights
        return tally

    def _work(self) -> None:
        try:
            with closing(self._workers):
                self._task(self)
        except Exception as error:  # a thread has nobody else to tell
            if not self._cancelled.is_set():
                reason = str(error) or type(error).__name__
                self.problem = Problem(f"The rehearsal stopped: {reason}")

    def _look(self) -> None:
        is_done, now = not self._thread.is_alive(), (self.played, self.note, self.result)
        if is_done:
            self._timer.stop()
        elif now == self._seen:
            return
        elif now[2] is not None:
            self._timer.setInterval(LOOK_EVERY)
        self._seen = now
        self._report(self)
