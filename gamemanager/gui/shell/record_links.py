"""Makes a record's name open the record, from any window of a campaign."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.text import shortened
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Callback
from gamemanager.gui.widgets.links import LinkLabel


def context_of(widget: QWidget) -> Context | None:
    """Returns the context of a widget's window, or else of the window that opened that one."""
    above: QWidget | None = widget
    while above and not isinstance(above, BaseWindow):
        above = above.parentWidget()
    return above.context if isinstance(above, BaseWindow) else None


class RecordLink(LinkLabel):
    """Opens a record in the main window. It is plain text while the library has no such record.

    It is also plain text in a modal panel, since turning the page behind one may close it and lose
    what was typed. `in_panels` is for a panel that does not belong to the page.
    """

    def __init__(
        self, record_id: str, text: str = "", look: str = "strong", in_panels: bool = False
    ) -> None:
        super().__init__(text, look)
        self.record_id, self._in_panels = record_id, in_panels

    def leads_somewhere(self) -> bool:
        if self.window().isModal() and not self._in_panels:
            return False
        context = context_of(self)
        return context is not None and self.record_id in context.campaign.index

    def follow(self) -> None:
        if context := context_of(self):
            context.open_record(self.record_id)

    def as_choice(self, text: str = "Open") -> tuple[str, Callback | None]:
        """Returns the same as a menu's choice, which is how the keyboard reaches it."""
        return text, self.follow if self.leads_somewhere() else None

    def on_one_line(self) -> "RecordLink":
        """Keeps the link from wrapping, for a row or a flow of them."""
        self.setWordWrap(False)
        self.setMinimumWidth(0)
        return self


def openers(context: Context, *ids: str) -> dict[str, Callable[[], None]]:
    """Returns a banner's buttons for opening those records."""
    rows = filter(None, map(context.campaign.index.get, ids))
    return {f"Open {shortened(row.name, 24)}": partial(context.open_record, row.id) for row in rows}
