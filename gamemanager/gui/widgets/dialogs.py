"""Small windows. In a fight, none is modal."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from gamemanager.core.text import shortened
from gamemanager.gui.widgets.basics import Banner, Button, Deed, paragraph, restyle
from gamemanager.gui.widgets.fields import ENTER, Line
from gamemanager.gui.widgets.layout import STRETCH, column, row, wrap


class Panel(QDialog):
    """Some content over a row of buttons. Each closes it, unless its deed returns False."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        content: QWidget,
        deeds: Mapping[str, Deed],
        size: tuple[int, int] = (440, 0),
        cancel: str = "Cancel",
        modal: bool = False,
    ) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        parent.destroyed.connect(self.reject)  # what it would change has gone
        self.buttons = [
            Button(text, self._then_close(deed), "" if number else "primary")
            for number, (text, deed) in enumerate(deeds.items())
        ]
        self._leave = leave = Button(cancel)
        leave.clicked.connect(self.reject)  # whatever is half typed
        buttons = row(STRETCH, leave, *reversed(self.buttons))
        body = column(
            paragraph(shortened(title, 80), "name"),
            (content, 1),
            buttons,
            gap=12,
            pad=(20, 16, 20, 16),
        )
        self.banner = Banner()
        wrap(self, column((restyle(body, look="page"), 1), self.banner, gap=0))
        room = parent.screen().availableSize()
        width = min(max(size[0], self.minimumSizeHint().width()), room.width())
        self.resize(width, min(size[1] or self.heightForWidth(width), room.height() - 60))
        self.setModal(modal)
        self.show()
        if self.focusWidget() is leave and self.buttons:
            self.buttons[0].setFocus()

    def _then_close(self, deed: Deed) -> Deed:
        def do() -> None:
            if deed() is not False:
                self.accept()

        return do

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.buttons:
            focused = self.focusWidget()
            next((b for b in (*self.buttons, self._leave) if b is focused), self.buttons[0]).click()
        else:
            super().keyPressEvent(event)


def ask_text(
    parent: QWidget, title: str, verb: str, deed: Callable[[str], object], text: str = ""
) -> Panel:
    line = Line(title, placeholder="")
    line.setText(text)
    line.selectAll()
    panel = Panel(
        parent, title, line, {verb: lambda: line.text().strip() and deed(line.text().strip())}
    )
    line.setFocus()
    return panel
