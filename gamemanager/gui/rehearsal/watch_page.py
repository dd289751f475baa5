"""Builds the page that shows one rehearsed fight as a log."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtWidgets import QWidget

from gamemanager.app.rehearsal import watching
from gamemanager.app.rehearsal.watching import WatchedFight
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.gui.bound import Bound
from gamemanager.gui.rehearsal.job_page import JobPage, PageHost
from gamemanager.gui.rehearsal.result_page import ResultPage
from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.layout import column, scrolled, wrap
from gamemanager.gui.widgets.painting.log_lines import LogLinesView

MOST_LINES = 2000


def _blocks(lines: Sequence[LogLine]) -> list[QWidget]:
    """Gives each round a widget of its own, so that only those in view are painted."""
    return [
        column(LogLinesView(list(block)), pad=(0 if is_heading else 12, 0, 0, 0))
        for is_heading, block in groupby(lines, lambda line: line.tone == "heading")
    ]


class WatchPage(JobPage[WatchedFight]):
    def __init__(self, host: PageHost, results: ResultPage) -> None:
        super().__init__(host)
        self._results, self._is_worst, self._among = results, Bound.draft(False), 0
        self._is_worst.on_refresh(self._watch)
        choice = segments(self._is_worst, {False: "A typical fight", True: "A disaster"}, "chip")
        log = scrolled(self.found, pad=(0, 0, 4, 0))
        wrap(self, column(choice, (log, 1), gap=12, pad=(0, 16, 0, 0)))

    def opened(self) -> None:
        if not self.job or not (self.job.running or self.job.result):
            self._watch()

    def current_basis(self) -> str:
        return self._results.basis

    def _watch(self) -> None:
        rehearsal, job = self._results.rehearsal, self._results.job
        if not (rehearsal and job and (tally := job.result)):
            self.clear()
            self.found.hold(paragraph("No fight has been rehearsed to its end yet.", "muted"))
            return
        result = (watching.worst if self._is_worst.value else watching.typical)(tally)
        self._among = tally.fights
        self.start(lambda job: job.publish(watching.watch(rehearsal, tally, result)), 0)

    def draw(self, result: WatchedFight) -> QWidget:
        which = "One of the worst" if self._is_worst.value else "One of the commonest kind"
        cut = len(result.lines) - MOST_LINES
        return column(
            paragraph(result.summary, "name"),
            hint(f"{which} of {self._among:,} rehearsed fights. It changes no record."),
            *_blocks(result.lines[:MOST_LINES]),
            hint(f"And {cut:,} more lines.") if cut > 0 else None,
            gap=4,
        )
