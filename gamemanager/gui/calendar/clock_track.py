"""Shows a clock as a row of segments that are ticked by a click or a key."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamemanager.app.calendar import clocks
from gamemanager.app.notebook.exhibits import ClockExhibit
from gamemanager.core.records.record_types import ProgressClock
from gamemanager.core.text import dotted, shortened
from gamemanager.core.time.game_time import span
from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import Button, banner_of, hint, tipped
from gamemanager.gui.widgets.inputs.pips import Pips
from gamemanager.gui.widgets.layout import card, column, row, shown_when


class ClockTrack(Pips):
    """Narrows its segments where there is not room for squares."""

    def __init__(self, context: Context, clock: Bound[ProgressClock], scale: float = 1.2) -> None:
        self._context, self._clock, self._scale = context, clock, scale
        filled = Bound(lambda: clock.value.filled, lambda count, _: self._fill(count))
        super().__init__(filled, clock.value.title, clock.value.segments)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        clock.watch(self._follow)

    def _follow(self, clock: ProgressClock) -> None:
        self.setAccessibleName(f"Segments of {clock.title}")
        self.set_most(clock.segments)

    def _fill(self, count: int) -> None:
        was, banner = self._clock.value, banner_of(self)
        clock = clocks.set_filled(self._context.campaign, was.id, count)
        if banner and clocks.is_full(clock) and not clocks.is_full(was):
            banner.tell(clocks.state(clock), "warning")

    def sizeHint(self) -> QSize:
        side = round(self.fontMetrics().height() * self._scale)
        return QSize(side * self._most, side)

    def minimumSizeHint(self) -> QSize:
        return QSize(6 * self._most, self.sizeHint().height())

    def _step(self) -> float:
        return min(self.height(), self.width() / self._most)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        segment = int(event.position().x() / self._step()) + 1
        if event.button() == Qt.MouseButton.LeftButton and segment <= self._most:
            self._set(segment - (segment == self.value()))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, step = theme.colours(), self._step()
        ink = colours.named("bad" if self.value() >= self._most else "warning")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(QColor(colours.text), 1, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(
                    QRectF(0.5, 0.5, step * self._most - 1, self.height() - 1), 4, 4
                )
            painter.setPen(QPen(ink, 1.2))
            gap = min(2.5, step / 6)
            for at in range(self._most):
                painter.setBrush(ink if at < self.value() else Qt.BrushStyle.NoBrush)
                box = QRectF(at * step, 0, step, self.height()).adjusted(gap, 2.5, -gap, -2.5)
                painter.drawRoundedRect(box, 3, 3)


def outlook(clock: ProgressClock) -> str:
    """Says whether the clock is full, or else when time will fill it."""
    wait = clocks.fills_in(clock)
    return "Full" if clocks.is_full(clock) else f"Fills in {span(wait)}" if wait else ""


def show_button(
    context: Context, clock: Bound[ProgressClock], text: str, look: str = ""
) -> QWidget:
    """Builds the button that puts a clock on the players' screen, for as long as it is public."""
    button = Button(text, lambda: context.players.show(ClockExhibit(clock.value.id)), look)
    button.set_icon_name("monitor")
    clock.watch(lambda now: button.setAccessibleName(f"Show {now.title} to the players"))
    return shown_when(clock, lambda now: now.public, tipped(button, "Show it to the players"))


def clock_card(context: Context, clock: Bound[ProgressClock]) -> QWidget:
    name, under = RecordLink(clock.value.id), hint()
    edit = tipped(
        Button("", name.follow, "flat", icon="pencil"), "Its size, its pace and its notes"
    )

    def show(now: ProgressClock) -> None:
        name.setText(shortened(now.title, 80))
        edit.setAccessibleName(f"Edit {now.title}")
        under.setText(
            dotted(
                outlook(now) or f"{now.filled} of {now.segments}", "Public" if now.public else ""
            )
        )

    clock.watch(show)
    return card(
        column(
            name,
            ClockTrack(context, clock),
            row((under, 1), show_button(context, clock, "", "flat"), edit),
            gap=2,
        ),
        pad=(12, 8, 8, 4),
    )


def clock_cards(context: Context, shown: Bound[tuple[ProgressClock, ...]]) -> QWidget | None:
    cards = [clock_card(context, shown.at(at)) for at in range(len(shown.value))]
    return column(*cards, gap=8) if cards else None
