"""Builds the rehearsal window, with the orders on the left and its pages on the right."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QTabWidget, QWidget

from gamemanager.app.rehearsal.prepared import PreparedEncounter
from gamemanager.app.rehearsal.simulation import MOST_FIGHTS, USUAL_FIGHTS, Rehearsal
from gamemanager.core.combat.tactics import Orders
from gamemanager.core.text import shortened
from gamemanager.core.value import new_id
from gamemanager.gui.bound import Bound
from gamemanager.gui.rehearsal.balance_page import BalancePage
from gamemanager.gui.rehearsal.factors_page import FactorsPage
from gamemanager.gui.rehearsal.job_page import PageHost
from gamemanager.gui.rehearsal.last_verdict import STALE
from gamemanager.gui.rehearsal.orders import levels_stated, orders_card
from gamemanager.gui.rehearsal.result_page import ResultPage
from gamemanager.gui.rehearsal.watch_page import WatchPage
from gamemanager.gui.widgets.basics import (
    Banner,
    Button,
    attempt,
    badge,
    paragraph,
    restyle,
    tipped,
)
from gamemanager.gui.widgets.dialogs import size_up
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    WidgetSlot,
    column,
    labelled,
    row,
    scrolled,
    wrap,
)

MOST_SIDES = 8
TITLES = ("How it goes", "Balance it", "What matters most", "Watch one")
Page = ResultPage | BalancePage | FactorsPage | WatchPage


class RehearsalWindow(QDialog):
    def __init__(
        self, parent: QWidget, name: str, subject: PreparedEncounter | Callable[[], Rehearsal]
    ) -> None:
        """Opens the window on a prepared encounter, or on whatever fight a function returns.

        Each run reads its subject afresh, so it takes in any change made since.
        """
        prepared = subject if isinstance(subject, PreparedEncounter) else None
        current = subject.rehearsal if isinstance(subject, PreparedEncounter) else subject
        current().check()
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"Rehearsing {shortened(name)}")
        self._current, self._prepared = current, prepared
        self._orders: Bound[dict[str, Orders]] = Bound.draft({})
        self._fights, self._seed = Bound.draft(USUAL_FIGHTS), Bound.draft("")
        self._cast: object = None
        self._settings, self._banner = WidgetSlot(), Banner()
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName("Progress")
        self._stop = Button("Stop", lambda: self._page.stop())
        self._stale = tipped(badge("Stale", "warning"), STALE)
        host = PageHost(self._rehearsal, prepared, self._show_progress, self._run, self._banner)
        self._result = result = ResultPage(host)
        factors = FactorsPage(host)
        self._pages: tuple[Page, ...] = (
            result,
            BalancePage(host, lambda: self._tabs.setCurrentWidget(factors)),
            factors,
            WatchPage(host, result),
        )
        self._tabs = QTabWidget()
        self._tabs.tabBar().setAccessibleName("Parts of the rehearsal")
        for place, title in enumerate(TITLES):
            self._tabs.addTab(self._pages[place], title)
        self._tabs.currentChanged.connect(self._page_changed)
        left = scrolled(paragraph(shortened(name), "name"), self._settings, gap=8, pad=(0, 0, 8, 0))
        left.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 44)
        foot = row(
            (self._progress, 1),
            self._stop,
            STRETCH,
            self._stale,
            result.keep,
            Button("Close", self.reject),
            Button("Rehearse again", self._run, "primary"),
        )
        body = column((row(left, (self._tabs, 1), gap=20), 1), foot, gap=12, pad=(20, 16, 20, 16))
        wrap(self, column((restyle(body, look="page"), 1), self._banner, gap=0))
        size_up(self, 1240, 700)
        self.finished.connect(self._clear)
        if prepared:
            stop_listening = prepared.listen(self._show_if_stale)
            self.finished.connect(lambda: stop_listening())
        parent.window().installEventFilter(self)
        attempt(self, self._run)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Closes this window along with the one that opened it, whose fight it reads."""
        if event.type() == QEvent.Type.Close:
            self.reject()
        return False

    @property
    def _page(self) -> Page:
        return self._pages[self._tabs.currentIndex()]

    def _rehearsal(self) -> Rehearsal:
        now = self._current()
        orders = dict(now.orders) if self._prepared else self._orders.value
        seed = self._seed.value.strip() or new_id()
        rehearsal = now._replace(orders=orders, fights=self._fights.value, seed=seed)
        rehearsal.check()
        cast = (rehearsal.ruleset.key, rehearsal.sides)
        given = {side: each for side, each in self._orders.value.items() if each != Orders()}
        if cast != self._cast or (self._prepared and given != orders):
            self._cast = cast
            self._show_settings(rehearsal)
        return rehearsal

    def _show_settings(self, rehearsal: Rehearsal) -> None:
        def orders_of(side: str) -> Bound[Orders]:
            return self._orders.via(
                lambda now: now.get(side, Orders()), lambda now, new: now | {side: new}
            )

        # Fresh drafts of the same values, so that the old widgets stop watching.
        self._orders = orders = Bound.draft(dict(rehearsal.orders))
        self._fights, self._seed = Bound.draft(self._fights.value), Bound.draft(self._seed.value)
        if prepared := self._prepared:
            orders.on_refresh(lambda: prepared.keep_orders(orders.value))
        tactics = rehearsal.ruleset.engine.tactics
        heeded = tactics.orders
        self._settings.hold(
            column(
                labelled(
                    "Fights",
                    stepper(self._fights, "Fights", 1, MOST_FIGHTS),
                    (TextField(self._seed, "Seed, if any"), 1),
                    width=6,
                ),
                *(orders_card(s, orders_of(s), heeded) for s in rehearsal.sides[:MOST_SIDES]),
                levels_stated(tactics.levels),
                gap=12,
            )
        )

    def _run(self) -> None:
        """Rehearses afresh, and drops whatever the other pages found about the last run."""
        self._result.run()
        for page in self._pages[1:]:
            page.clear()
        self._tabs.setCurrentIndex(0)

    def _page_changed(self) -> None:
        attempt(self, self._page.opened)
        self._result.keep.setVisible(self._page is self._result)
        self._show_progress()

    def _show_progress(self) -> None:
        job = self._page.job
        if job:
            self._progress.setMaximum(job.most)
            self._progress.setValue(min(job.played, job.most))
        for widget in (self._progress, self._stop):
            widget.setVisible(bool(job and job.running))
        self._show_if_stale()

    def _show_if_stale(self) -> None:
        self._stale.setVisible(self._page.is_stale)

    def _clear(self) -> None:
        for page in self._pages:
            page.clear()
