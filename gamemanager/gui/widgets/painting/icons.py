"""Provides Material Design Icons, by names such as "dice-d20", in the theme's colours.

A tone is a field of `theme.Colours`, such as "text", "muted" or "accent".
"""

from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QIcon, QIconEngine, QPainter, QPixmap

from gamemanager.gui import theme
from gamemanager.printing.icon_shapes import draw_icon, icon_shape


def icon_side(metrics: QFontMetrics) -> int:
    """Returns the size, in pixels, of an icon that goes beside text."""
    return round(metrics.height() * 0.95)


@lru_cache(512)
def _drawn(name: str, rgba: int, side: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(side * ratio), round(side * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    if not pixmap.isNull():
        with QPainter(pixmap) as painter:
            draw_icon(painter, pixmap.rect(), name, QColor.fromRgba(rgba))
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def icon_pixmap(name: str, side: int, tone: str = "text", ratio: float = 1) -> QPixmap:
    """Returns a picture of an icon, which keeps its colour if the theme changes later."""
    return QPixmap(_drawn(name, theme.colours().named(tone).rgba(), side, ratio))


def paint_icon(painter: QPainter, box: QRect, name: str, tone: str = "text") -> None:
    """Paints an icon as large as fits, in the middle of `box`. It is quick enough for a list."""
    side = min(box.width(), box.height())
    left, top = box.x() + (box.width() - side) // 2, box.y() + (box.height() - side) // 2
    ratio = painter.device().devicePixelRatioF()
    painter.drawPixmap(left, top, icon_pixmap(name, side, tone, ratio))


class _ThemedEngine(QIconEngine):
    def __init__(self, name: str, tone: str) -> None:
        super().__init__()
        self._name, self._tone = name, tone

    def _tone_in(self, mode: QIcon.Mode) -> str:
        return "faint" if mode == QIcon.Mode.Disabled else self._tone

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        paint_icon(painter, rect, self._name, self._tone_in(mode))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return icon_pixmap(self._name, min(size.width(), size.height()), self._tone_in(mode))

    def clone(self) -> QIconEngine:
        return _ThemedEngine(self._name, self._tone)


@lru_cache(None)
def themed_icon(name: str, tone: str = "text") -> QIcon:
    """Returns an icon that follows the theme as it changes. An empty name gives no icon."""
    if not name:
        return QIcon()
    icon_shape(name)  # a wrong name fails here, and not while painting
    return QIcon(_ThemedEngine(name, tone))
