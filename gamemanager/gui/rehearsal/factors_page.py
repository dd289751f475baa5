"""Builds the page that lists the changes that move the risk furthest."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.app.rehearsal import factors
from gamemanager.app.rehearsal.factors import Factor, FactorReport
from gamemanager.app.rehearsal.risk import RiskKind, risk_kinds
from gamemanager.core.combat.rolls.odds import OddsSegment
from gamemanager.core.text import counted
from gamemanager.gui.bound import Bound
from gamemanager.gui.rehearsal.job import RehearsalJob
from gamemanager.gui.rehearsal.job_page import JobPage, PageHost
from gamemanager.gui.widgets.basics import hint, label, paragraph
from gamemanager.gui.widgets.charts import Strip
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.layout import WidgetSlot, card, column, labelled, scrolled, wrap


def _line(factor: Factor, largest: float) -> QWidget:
    tone, share = "bad" if factor.shift > 0 else "good", abs(factor.shift) / largest
    strip = Strip([OddsSegment("Of the largest", share, tone), OddsSegment("", 1 - share, "muted")])
    strip.setAccessibleName(factor.effect)
    effect, digit = label(factor.effect, "strong", tone), strip.fontMetrics().horizontalAdvance("0")
    effect.setFixedWidth(digit * 16)
    words = paragraph(factor.words)
    words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    margin = label(f"± {max(1, round(100 * factor.margin))}", "hint")
    margin.setFixedWidth(digit * 4)
    return card((words, 3), (strip, 2), effect, margin, pad=(12, 8, 12, 8))


class FactorsPage(JobPage[FactorReport]):
    def __init__(self, host: PageHost) -> None:
        super().__init__(host)
        self._form, self._words = WidgetSlot(), ""
        self._kind: RiskKind = "death"
        self._kinds: dict[RiskKind, str] = {}
        wrap(self, scrolled(self._form, self.found, pad=(0, 16, 4, 0)))

    def opened(self) -> None:
        if not self.job or self.is_stale or not (self.job.running or self.job.result):
            self._weigh(self._kind)

    def _weigh(self, wanted: RiskKind) -> None:
        def work(job: RehearsalJob[FactorReport]) -> None:
            def tell(words: str) -> None:
                job.tell(f"Trying: {words}…")

            job.publish(factors.weigh(base, changes, kind, job.play, tell))

        base = self.host.rehearsal()
        kinds, changes = risk_kinds(base), factors.what_ifs(base, self.host.variants(base))
        self._kind = kind = wanted if wanted in kinds else "failure"
        if kinds != self._kinds:
            self._kinds = kinds
            self._form.hold(self._choice() if len(kinds) > 1 else None)
        self.start(work, factors.fights_for(base, changes))

    def _choice(self) -> QWidget:
        def choose(kind: RiskKind, typing: str) -> None:
            self._weigh(kind)
            bound.refresh()

        bound = Bound(lambda: self._kind, choose)
        options = {kind: words.capitalize() for kind, words in self._kinds.items()}
        return labelled("The risk is that", (segments(bound, options, "chip"), 1), width=13)

    def draw(self, result: FactorReport) -> QWidget:
        largest = max((abs(each.shift) for each in result.factors), default=1)
        tried = counted(result.tried, "change")
        return column(
            paragraph(f"The chance that {self._kinds[self._kind]} is {result.risk}.", "name"),
            column(*(_line(each, largest) for each in result.factors), gap=4),
            hint(
                f"These moved it furthest, of {tried} tried one at a time. "
                "Any that were within the margin of error are left out."
                if result.factors
                else f"Of {tried} tried, none moved it by more than the margin of error."
            ),
        )
