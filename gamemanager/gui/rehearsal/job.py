"""Runs rehearsals in the background, so that the window stays responsive."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from threading import Event, Thread

from PySide6.QtCore import QObject, QTimer

from gamemanager.app.rehearsal.simulation import Rehearsal, RehearsalTally
from gamemanager.app.rehearsal.workers import Workers
from gamemanager.core.errors import Problem

LOOK_EVERY = 150  # ms


def _halt(cancelled: Event, workers: Workers) -> None:
    cancelled.set()
    workers.abandon()


class RehearsalJob(QObject):
    """Plays rehearsals in order, and calls `report` on the window's thread as results come."""

    def __init__(
        self,
        parent: QObject,
        rehearsals: Sequence[Rehearsal],
        report: Callable[["RehearsalJob"], None],
        is_enough: Callable[[int, RehearsalTally], bool],  # whether to stop after that one
    ) -> None:
        super().__init__(parent)
        self.rehearsals, self.tallies = rehearsals, [RehearsalTally() for _ in rehearsals]
        self.problem: Problem | None = None
        self._report, self._cancelled, self._seen = report, Event(), -1
        self._workers, self._is_enough = Workers(), is_enough
        self._thread = Thread(target=self._work, daemon=True)
        self._timer = QTimer(self, interval=LOOK_EVERY)
        self._timer.timeout.connect(self._look)
        self._halt = halt = partial(_halt, self._cancelled, self._workers)
        self.destroyed.connect(lambda: halt())
        self._thread.start()
        self._timer.start()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def played(self) -> int:
        return sum(tally.fights for tally in self.tallies)

    def cancel(self) -> None:
        self._halt()
        self._timer.stop()

    def _work(self) -> None:
        try:
            with closing(self._workers) as workers:
                for number, rehearsal in enumerate(self.rehearsals):
                    for tally in rehearsal.tallies(workers.play):
                        if self._cancelled.is_set():
                            return
                        self.tallies[number] = tally
                    if self._is_enough(number, self.tallies[number]):
                        return
        except Exception as error:  # a thread has nobody else to tell
            if not self._cancelled.is_set():
                reason = str(error) or type(error).__name__
                self.problem = Problem(f"The rehearsal stopped: {reason}")

    def _look(self) -> None:
        if not self._thread.is_alive():
            self._timer.stop()
        elif self.played == self._seen:
            return
        self._seen = self.played
        self._report(self)
