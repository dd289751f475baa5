"""Shows what is about to be rolled, and its odds."""

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.rolls.odds import Odds, percent
from gamemanager.gui.widgets.basics import hint, label, paragraph, set_shown
from gamemanager.gui.widgets.charts import BarCharts
from gamemanager.gui.widgets.layout import card, column, row, wrap


class RollPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._headline, self._remark = paragraph(look="formula"), hint()
        self._chance, self._of, self._bars = label(look="title"), label(look="muted"), BarCharts()
        top = row((self._headline, 1), self._chance, self._of)
        wrap(self, card(column(top, self._bars, self._remark, gap=4), pad=(16, 8, 16, 8)))

    def tell(self, headline: str, remark: str = "", odds: Odds | None = None) -> None:
        lead = odds.lead if odds else None
        self._headline.setText(headline)
        self._chance.setText(percent(lead.chance) if lead else "")
        self._of.setText(lead.label if lead else "")
        self._bars.show_bars(odds.bars if odds else ())
        self._remark.setText(
            f"{odds.remark if odds else ''} {remark[:1].upper()}{remark[1:]}".strip()
        )
        set_shown(self._remark, bool(self._remark.text()))
        set_shown(self, bool(headline))
