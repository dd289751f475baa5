"""Defines what the pages of the rehearsal window share."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QWidget

from gamemanager.app.rehearsal.prepared import PreparedEncounter
from gamemanager.app.rehearsal.simulation import Rehearsal
from gamemanager.app.rehearsal.variations import ChangedRehearsal, with_foes_recounted
from gamemanager.gui.rehearsal.job import RehearsalJob
from gamemanager.gui.widgets.basics import Banner, paragraph
from gamemanager.gui.widgets.layout import WidgetSlot

T = TypeVar("T")


class PageHost(NamedTuple):
    """Holds what a page asks of its window."""

    rehearsal: Callable[[], Rehearsal]  # as things stand now, with the orders on show
    prepared: PreparedEncounter | None  # None for a fight that is under way
    show_progress: Callable[[], None]
    rehearse_again: Callable[[], None]
    banner: Banner

    def variants(self, base: Rehearsal) -> ChangedRehearsal:
        if self.prepared:
            return self.prepared.variants(base)
        return lambda change: with_foes_recounted(base, change)


class JobPage(QWidget, Generic[T]):
    """Shows what one background job has found. Starting another job ends the last."""

    when_stopped = "Stopped before it was done."

    def __init__(self, host: PageHost) -> None:
        super().__init__()
        self.host, self.found = host, WidgetSlot()
        self.job: RehearsalJob[T] | None = None
        self.basis = ""  # of a prepared encounter, when the job began
        self._note = paragraph(look="muted")
        self._note.setParent(self.found)
        self._note.hide()
        self._drawn: T | None = None

    def opened(self) -> None:
        """Is called whenever the page comes to the front."""

    def current_basis(self) -> str:
        """Returns what a job that began now would rest on."""
        return self.host.prepared.basis() if self.host.prepared else ""

    @property
    def is_stale(self) -> bool:
        prepared = self.host.prepared
        return bool(self.job and prepared and prepared.has_changed_since(self.basis))

    def draw(self, result: T) -> QWidget:
        raise NotImplementedError

    def ended(self, result: T) -> None:
        """Is called when the job has finished, or the GM has stopped it, with any result."""

    def start(
        self, work: Callable[[RehearsalJob[T]], None], most: int, head_start: bool = False
    ) -> None:
        self.clear()
        self.basis = self.current_basis()
        self.job = RehearsalJob(self, work, self._show, most, head_start)
        self._show(self.job)

    def stop(self) -> None:
        if self.job and self.job.running:
            self.job.cancel()
            self._show(self.job)

    def clear(self) -> None:
        if self.job:
            self.job.cancel()
            self.job.deleteLater()
        self.job = self._drawn = None
        self.found.hold(None)

    def _show(self, job: RehearsalJob[T]) -> None:
        result = job.result
        if result is None:
            self._note.setText(
                job.note or "Setting the stage…" if job.running else self.when_stopped
            )
            self.found.hold(self._note, lasting=True)
        elif result is not self._drawn:
            self._drawn = result
            self.found.hold(self.draw(result))
        self.host.show_progress()
        if job.problem:
            self.host.banner.report(job.problem)
        elif result is not None and not job.running:
            self.ended(result)
