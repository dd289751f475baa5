"""Builds the rehearsal window, with the orders on the left and the results on the right."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gamemanager.app.rehearsal.difficulty import FoeCountSearch
from gamemanager.app.rehearsal.simulation import (
    MOST_FIGHTS,
    ROUND_LIMIT,
    USUAL_FIGHTS,
    Rehearsal,
    RehearsalTally,
)
from gamemanager.core.combat.state import FightState
from gamemanager.core.combat.tactics import Orders
from gamemanager.core.errors import Problem
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import listed, shortened
from gamemanager.core.value import new_id
from gamemanager.gui.bound import Bound
from gamemanager.gui.rehearsal import results
from gamemanager.gui.rehearsal.job import RehearsalJob
from gamemanager.gui.rehearsal.orders import orders_card
from gamemanager.gui.widgets.basics import (
    Banner,
    Button,
    attempt,
    hint,
    paragraph,
    restyle,
    set_shown,
)
from gamemanager.gui.widgets.dialogs import size_up
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    WidgetSlot,
    column,
    labelled,
    row,
    scrolled,
    section,
    wrap,
)

MOST_SIDES, MOST_WARNINGS = 8, 6


class RehearsalWindow(QDialog):
    def __init__(
        self,
        parent: QWidget,
        name: str,
        current_fight: Callable[[], tuple[Ruleset[Any], FightState]],
        recount: Callable[[str, str, int], None] | None = None,  # a record's id, and its side
    ) -> None:
        """Opens the window.

        Each run calls `current_fight`, so it takes in any change made since.
        """
        Rehearsal(*current_fight()).check()
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"Rehearsing {shortened(name)}")
        self._current_fight, self._recount = current_fight, recount
        self._job: RehearsalJob | None = None
        self._orders: Bound[dict[str, Orders]] = Bound.draft({})
        self._fights, self._seed, self._foe = (
            Bound.draft(USUAL_FIGHTS),
            Bound.draft(""),
            Bound.draft(-1),
        )
        self._kept: tuple[Rehearsal, RehearsalTally] | None = None
        self._cast: object = None
        self._settings, self._results, self._banner = WidgetSlot(), WidgetSlot(), Banner()
        self._tactics, self._defaults = hint(), paragraph(tone="warning")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Progress")
        self._stop = Button("Stop", self._cancel)
        self._keep = Button("Keep, to compare", self._keep_or_drop)
        left = scrolled(paragraph(shortened(name), "name"), self._settings, gap=8, pad=(0, 0, 8, 0))
        left.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 44)
        foot = row(
            (self._progress, 1),
            self._stop,
            STRETCH,
            self._keep,
            Button("Close", self.reject),
            Button("Rehearse again", self._run, "primary"),
        )
        tactics = section("Tactics", self._tactics)
        right = scrolled(self._defaults, self._results, STRETCH, tactics, gap=8, pad=(0, 0, 4, 0))
        body = column(
            (row(left, (right, 1), gap=20), 1),
            foot,
            gap=12,
            pad=(20, 16, 20, 16),
        )
        wrap(self, column((restyle(body, look="page"), 1), self._banner, gap=0))
        size_up(self, 1240, 700)
        self.finished.connect(self._cancel)
        parent.window().installEventFilter(self)
        self.show()
        attempt(self, self._run)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Closes this window along with the one that opened it, whose fight it reads."""
        if event.type() == QEvent.Type.Close:
            self.reject()
        return False

    def _rehearsal(self) -> Rehearsal:
        rehearsal = Rehearsal(
            *self._current_fight(),
            self._orders.value,
            self._fights.value,
            self._seed.value.strip() or new_id(),
        )
        rehearsal.check()
        self._warn_of_defaults(rehearsal)
        if (
            cast := (rehearsal.ruleset.key, [(f.id, f.name, f.side) for f in rehearsal.cast])
        ) != self._cast:
            self._cast = cast
            self._show_settings(rehearsal)
        return rehearsal

    def _warn_of_defaults(self, rehearsal: Rehearsal) -> None:
        ruleset = rehearsal.ruleset
        plain = {f.record.title: f for f in rehearsal.cast if ruleset.lacks_figures(f.record)}
        names = shortened(listed(plain), 120)
        told = [f"No figures under {ruleset.name}, so plain defaults for: {names}"] if plain else []
        told += (*rehearsal.left_out, *rehearsal.gear_warnings)
        if len(told) > MOST_WARNINGS:
            told[MOST_WARNINGS - 1 :] = [
                f"There are {len(told) - MOST_WARNINGS + 1} more like these."
            ]
        self._defaults.setText("\n".join(told))
        set_shown(self._defaults, told)

    def _show_settings(self, rehearsal: Rehearsal) -> None:
        # Fresh drafts of the same values, so that the old widgets stop watching.
        self._orders = Bound.draft(self._orders.value)
        self._fights, self._seed = Bound.draft(self._fights.value), Bound.draft(self._seed.value)
        tactics = rehearsal.ruleset.engine.tactics
        self._tactics.setText(f"{tactics.stated} After {ROUND_LIMIT} rounds it is a draw.")
        foes = {(f.record.id, f.side): f for f in rehearsal.cast if f.record.kind != "agent"}
        # Allies of the first side come last, since it is rarely their number that is in doubt.
        ranked = sorted(foes.values(), key=lambda f: f.side == rehearsal.sides[0])
        names = {f.id: f"{f.record.title}, {f.side}" for f in ranked}
        self._foe = Bound.draft(next(iter(names), -1))
        varying = section(
            "How many can they take?",
            Combo(self._foe, names, "Foe"),
            row(Button("Vary the number", self._vary), STRETCH),
        )
        self._settings.hold(
            column(
                labelled(
                    "Fights",
                    stepper(self._fights, "Fights", 1, MOST_FIGHTS),
                    (TextField(self._seed, "Seed, if any"), 1),
                    width=6,
                ),
                *(self._side(side, tactics.orders) for side in rehearsal.sides[:MOST_SIDES]),
                varying if names else None,
                gap=12,
            )
        )

    def _side(self, side: str, heeded: Sequence[str]) -> QWidget:
        orders = self._orders.via(
            lambda now: now.get(side, Orders()), lambda now, new: now | {side: new}
        )
        return orders_card(side, orders, heeded)

    def _begin(
        self,
        rehearsals: Sequence[Rehearsal],
        draw: Callable[[RehearsalJob], QWidget],
        is_enough: Callable[[int, RehearsalTally], bool] = lambda number, tally: False,
    ) -> None:
        self._cancel()
        if self._job:
            self._job.deleteLater()
        self._draw = draw
        self._job = RehearsalJob(self, rehearsals, self._show, is_enough)
        self._progress.setMaximum(sum(each.fights for each in rehearsals))
        self._show(self._job)

    def _run(self) -> None:
        self._begin([self._rehearsal()], self._compared)

    def _compared(self, job: RehearsalJob) -> QWidget:
        this = results.of_run("This run" if self._kept else "", job.rehearsals[0], job.tallies[0])
        if not self._kept:
            return this
        return row(
            (column(results.of_run("Kept", *self._kept), STRETCH), 1),
            (column(this, STRETCH), 1),
            gap=24,
        )

    def _vary(self) -> None:
        def adopt(number: int) -> None:
            assert self._recount
            self._recount(ladder.record, ladder.foes_side, number)
            self._run()
            self._banner.tell(f"The encounter now has {number} × {shortened(ladder.foe)}.")

        def draw(job: RehearsalJob) -> QWidget:
            # Not while it runs, since the buttons would be replaced under the pointer.
            ready = self._recount and not job.running
            return results.of_numbers(ladder, job.tallies, adopt if ready else None)

        whole = self._rehearsal()
        ladder = FoeCountSearch.against(whole, self._foe.value)
        self._begin(ladder.rehearsals, draw, ladder.is_enough)

    def _keep_or_drop(self) -> None:
        job = self._job
        if not self._kept and not (job and len(job.tallies) == 1 and job.played):
            raise Problem("Rehearse the encounter first, then keep the result.")
        assert job
        self._kept = None if self._kept else (job.rehearsals[0], job.tallies[0])
        self._keep.rename("Drop the kept run" if self._kept else "Keep, to compare")
        self._show(job)

    def _cancel(self) -> None:
        if self._job and self._job.running:
            self._job.cancel()
            self._show(self._job)

    def _show(self, job: RehearsalJob) -> None:
        self._progress.setValue(job.played)
        for widget in (self._progress, self._stop):
            widget.setVisible(job.running)
        stopped = not (job.running or job.played or self._kept)
        self._results.hold(
            paragraph("Stopped before any fight was over.", "muted") if stopped else self._draw(job)
        )
        if job.problem:
            self._banner.report(job.problem)
