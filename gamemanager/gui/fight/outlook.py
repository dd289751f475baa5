"""What is about to be rolled."""

from PySide6.QtWidgets import QWidget

from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.layout import card, column, wrap


class Outlook(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._headline, self._remark = paragraph(look="formula"), hint()
        wrap(self, card(column(self._headline, self._remark, gap=4), pad=(16, 8, 16, 8)))

    def tell(self, headline: str, remark: str = "") -> None:
        self._headline.setText(headline)
        self._remark.setText(remark)
        self._remark.setVisible(bool(remark))
        self.setVisible(bool(headline))
