"""Provides small dialog windows. In a fight, none is modal."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from gamemanager.core.text import shortened
from gamemanager.gui.widgets.basics import Banner, Button, Callback, paragraph, restyle
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import STRETCH, column, flow, row, wrap

USUAL_LINE = 18  # pixels, for the text that sizes are given for
TITLE_BAR = 60
_TABBED = Qt.FocusPolicy.TabFocus


def with_text(length: int) -> int:
    """Returns a length in pixels, grown in step with large text."""
    return max(length, length * QFontMetrics(QApplication.font()).height() // USUAL_LINE)


def size_up(window: QWidget, width: int, height: int = 0) -> None:
    """Sizes a window to suit the text and the screen. With no height, it fits its content."""
    room = (window.parentWidget() or window).screen().availableSize()
    width = min(max(with_text(width), window.minimumSizeHint().width()), room.width())
    height = with_text(height) or window.heightForWidth(width)
    window.resize(width, min(height, room.height() - TITLE_BAR))


class Panel(QDialog):
    """Shows content over a row of buttons. Each closes it, unless its callback returns False."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        content: QWidget,
        callbacks: Mapping[str, Callback],
        size: tuple[int, int] = (440, 0),
        cancel: str = "Cancel",
        modal: bool = False,
        aside: Button | None = None,  # at the other end of the buttons
    ) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        parent.destroyed.connect(self.reject)  # what it would change has gone
        self.buttons = [
            Button(text, self._then_close(callback), "" if number else "primary")
            for number, (text, callback) in enumerate(callbacks.items())
        ]
        self.leave = leave = Button(cancel)
        self._aside = aside
        leave.clicked.connect(self.reject)  # whatever is half typed
        buttons = row(aside, STRETCH, leave, *reversed(self.buttons))
        body = column(
            paragraph(shortened(title, 80), "name"),
            (content, 1),
            buttons,
            gap=12,
            pad=(20, 16, 20, 16),
        )
        self.banner = Banner()
        wrap(self, column((restyle(body, look="page"), 1), self.banner, gap=0))
        size_up(self, *size)
        self.setModal(modal)
        self.show()
        inside = content.findChildren(QWidget)
        if self.buttons and not any(w.focusPolicy() & _TABBED for w in (content, *inside)):
            self.buttons[0].setFocus()  # or it would go to the first button, which cancels

    def _then_close(self, callback: Callback) -> Callback:
        def do() -> None:
            if callback() is not False:
                self.accept()

        return do

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.buttons:
            focused = self.focusWidget()
            own = (*self.buttons, self.leave, self._aside)
            next((b for b in own if b and b is focused), self.buttons[0]).click()
        else:
            super().keyPressEvent(event)


def ask_text(
    parent: QWidget,
    title: str,
    verb: str,
    callback: Callable[[str], object],
    text: str = "",
    answers: Iterable[str] = (),
) -> Panel:
    """Asks for a line of text. Each of the `answers` is offered as a chip, to save typing it."""

    def answer(chosen: str) -> None:
        line.setText(chosen)
        panel.buttons[0].click()

    line = LineEdit(title, placeholder="")
    line.setText(text)
    line.selectAll()
    chips = [Button(each, partial(answer, each), "chip") for each in answers]
    content = column(line, flow(*chips, gap=4) if chips else None)
    panel = Panel(
        parent,
        title,
        content,
        {verb: lambda: line.text().strip() and callback(line.text().strip())},
    )
    line.setFocus()
    return panel


@contextmanager
def between_windows() -> Iterator[None]:
    """Keeps the program from quitting as one window closes to make way for another."""
    QApplication.setQuitOnLastWindowClosed(False)
    try:
        yield
    finally:
        QApplication.setQuitOnLastWindowClosed(True)
