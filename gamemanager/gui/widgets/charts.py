"""Draws small charts. Every figure is also written out, so that colour is never the only signal."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.rolls.odds import OddsBar, OddsSegment, percent
from gamemanager.gui import theme
from gamemanager.gui.widgets.layout import stack
from gamemanager.gui.widgets.painting.log_lines import LogLinesView
from gamemanager.gui.widgets.widget_pools import WidgetPool

CENTRED = Qt.AlignmentFlag.AlignCenter


class Strip(QWidget):
    """Draws the shares of a whole side by side. The muted ones are left empty."""

    def __init__(self, slices: Sequence[OddsSegment] = ()) -> None:
        super().__init__()
        self.setFixedHeight(self.fontMetrics().height() * 2 // 3)
        self.show_slices(slices)

    def show_slices(self, slices: Sequence[OddsSegment]) -> None:
        self._slices = slices
        self.setAccessibleName(", ".join(f"{each.label} {percent(each.chance)}" for each in slices))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, x = theme.colours(), 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for each in self._slices:
                width = each.chance * self.width()
                shade = {"muted": "line", "text": "faint"}.get(each.tone, each.tone)
                painter.setBrush(colours.named(shade))
                painter.drawRoundedRect(QRectF(x, 0, max(0.5, width - 2), self.height()), 2, 2)
                x += width


class _BarChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._strip, self._key = Strip(), LogLinesView()
        self._bar: OddsBar | None = None
        stack(self, self._strip, self._key, gap=2)

    def show_bar(self, bar: OddsBar) -> None:
        if bar == self._bar:
            return
        self._bar, slices = bar, [each for each in bar.slices if each.chance > 1e-12]
        template = ("{:name}   " if bar.title else "") + "   ".join(
            f"{{:{s.tone}}}" for s in slices
        )
        words = [_in_words(each).replace(" ", "\xa0") for each in slices]
        self._strip.show_slices(slices)
        self._key.show_lines([LogLine(template, (*([bar.title] if bar.title else []), *words))])


def _in_words(share: OddsSegment) -> str:
    """Returns a share's label and chance, with a colon if the label ends in a number."""
    return f"{share.label}{':' if share.label[-1:].isdigit() else ''} {percent(share.chance)}"


class BarCharts(WidgetPool[_BarChart]):
    def __init__(self, *bars: OddsBar, gap: int = 6) -> None:
        super().__init__(_BarChart, gap)
        self.show_bars(bars)

    def show_bars(self, bars: Sequence[OddsBar]) -> None:
        for chart, bar in zip(self.take(len(bars)), bars, strict=True):
            chart.show_bar(bar)


class Point(NamedTuple):
    label: str
    chance: float
    margin: float = 0


class ColumnChart(QWidget):
    def __init__(self, name: str, points: Sequence[Point], top: float | None = None) -> None:
        super().__init__()
        self._points, self._top = (
            points,
            top or max((point.chance for point in points), default=0) or 1,
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(name)
        self.setAccessibleDescription(", ".join(f"{p.label}: {percent(p.chance)}" for p in points))

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().height() * 7)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.colours(), self.fontMetrics().height()
        pitch = min(self.width() / max(1, len(self._points)), line * 5)
        floor, tall = self.height() - line, self.height() - 2 * line - 2
        with QPainter(self) as painter:
            painter.setFont(theme.styled(self.font(), theme.SMALL))
            for number, point in enumerate(self._points):
                left, height = number * pitch, tall * point.chance / self._top
                painter.fillRect(
                    QRectF(left + 3, floor - height - 1, pitch - 6, height + 1),
                    QColor(colours.accent),
                )
                painter.setPen(QColor(colours.text))
                low, high = (
                    floor - tall * min(1, max(0, (point.chance + m) / self._top))
                    for m in (-point.margin, point.margin)
                )
                if point.margin:
                    painter.drawLine(
                        QPointF(left + pitch / 2, low), QPointF(left + pitch / 2, high)
                    )
                painter.drawText(
                    QRectF(left - 8, high - line - 1, pitch + 16, line),
                    CENTRED,
                    percent(point.chance),
                )
                painter.setPen(QColor(colours.muted))
                painter.drawText(QRectF(left - 8, floor, pitch + 16, line), CENTRED, point.label)
