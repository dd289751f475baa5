"""Builds the page that runs a plain rehearsal, and compares it with one that was kept."""

from PySide6.QtWidgets import QWidget

from gamemanager.app.rehearsal.simulation import Rehearsal, RehearsalTally
from gamemanager.core.errors import Problem
from gamemanager.core.text import listed, shortened
from gamemanager.gui.rehearsal import results
from gamemanager.gui.rehearsal.job import RehearsalJob
from gamemanager.gui.rehearsal.job_page import JobPage, PageHost
from gamemanager.gui.widgets.basics import Button, hint, paragraph, set_shown
from gamemanager.gui.widgets.layout import STRETCH, column, row, scrolled, section, wrap

MOST_WARNINGS = 6
QUICK_CAST = 24  # a batch with more combatants is too slow to play where it cannot be stopped


class ResultPage(JobPage[RehearsalTally]):
    when_stopped = "Stopped before any fight was over."

    def __init__(self, host: PageHost) -> None:
        super().__init__(host)
        self.rehearsal: Rehearsal | None = None
        self.keep = Button("Keep, to compare", self._keep_or_drop)
        self._kept: tuple[Rehearsal, RehearsalTally] | None = None
        self._tactics, self._warnings = hint(), paragraph(tone="warning")
        tactics = section("Tactics", self._tactics)
        wrap(self, scrolled(self._warnings, self.found, STRETCH, tactics, gap=8, pad=(0, 12, 4, 0)))

    def run(self) -> None:
        def work(job: RehearsalJob[RehearsalTally]) -> None:
            for tally in rehearsal.tallies(job.play):
                job.publish(tally)

        self.rehearsal = rehearsal = self.host.rehearsal()
        self._warn(rehearsal)
        stated = rehearsal.ruleset.engine.tactics.stated
        self._tactics.setText(f"{stated} After {rehearsal.round_limit} rounds it is a draw.")
        self.start(work, rehearsal.fights, head_start=len(rehearsal.cast) <= QUICK_CAST)

    def draw(self, result: RehearsalTally) -> QWidget:
        assert self.rehearsal
        this = results.of_run("This run" if self._kept else "", self.rehearsal, result)
        if not self._kept:
            return this
        kept = results.of_run("Kept", *self._kept)
        return row((column(kept, STRETCH), 1), (column(this, STRETCH), 1), gap=24)

    def ended(self, result: RehearsalTally) -> None:
        if self.host.prepared and self.rehearsal:
            try:
                self.host.prepared.keep_verdict(self.rehearsal, result, self.basis)
            except Problem as problem:
                self.host.banner.report(problem)

    def _keep_or_drop(self) -> None:
        tally = self.job.result if self.job else None
        if self._kept:
            self._kept = None
        elif self.rehearsal and tally:
            self._kept = self.rehearsal, tally
        else:
            raise Problem("Rehearse the encounter first, then keep the result.")
        self.keep.rename("Drop the kept run" if self._kept else "Keep, to compare")
        if tally:
            self.found.hold(self.draw(tally))

    def _warn(self, rehearsal: Rehearsal) -> None:
        ruleset = rehearsal.ruleset
        plain = {f.record.title: f for f in rehearsal.cast if ruleset.lacks_figures(f.record)}
        names = shortened(listed(plain), 120)
        told = [f"No figures under {ruleset.name}, so plain defaults for: {names}"] if plain else []
        told += rehearsal.warnings
        if len(told) > MOST_WARNINGS:
            more = len(told) - MOST_WARNINGS + 1
            told[MOST_WARNINGS - 1 :] = [f"There are {more} more like these."]
        self._warnings.setText("\n".join(told))
        set_shown(self._warnings, told)
