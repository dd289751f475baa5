"""Shows the pages and records that the link being typed could lead to."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, QStringListModel, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gamemanager.app.notebook.links import LinkCompletion
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.text import dotted
from gamemanager.gui import theme
from gamemanager.gui.widgets.basics import restyle
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon
from gamemanager.gui.widgets.painting.text_painter import text_painter

_MOST_IN_VIEW, _WIDTH_IN_DIGITS = 8, 56
_Index = QModelIndex | QPersistentModelIndex


def _icon_and_detail(choice: LinkCompletion) -> tuple[str, str]:
    place = choice.place
    if "#" in choice.text:
        return "format-size", place.name
    kind = KINDS[place.kind]
    real_name = place.name if choice.label != place.name else ""
    return kind.icon, dotted(real_name, kind.title, place.folder if place.kind == "page" else "")


class _ChoiceRows(QStyledItemDelegate):
    choices: Sequence[LinkCompletion] = ()

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, option.fontMetrics.height() + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        choice, colours = self.choices[index.row()], theme.colours()
        icon, detail = _icon_and_detail(choice)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colours.named("wash"))
            painter.fillRect(
                QRect(option.rect.topLeft(), QSize(2, option.rect.height())),
                colours.named("accent"),
            )
        box, side = option.rect.adjusted(8, 0, -8, 0), icon_side(option.fontMetrics)
        paint_icon(painter, QRect(box.left(), box.top(), side, box.height()), icon, "muted")
        box.setLeft(box.left() + side + 8)
        large, small = text_painter(option.font), text_painter(option.font, theme.SMALL)
        detail = small.fitted(
            detail, max(box.width() // 2, box.width() - large.width(choice.label) - 12)
        )
        name = large.fitted(choice.label, box.width() - small.width(detail) - 8)
        painter.setPen(colours.named("text"))
        large.write(painter, box.left(), box.top(), box.height(), name)
        painter.setPen(colours.named("muted"))
        small.write(painter, box.right() - small.width(detail), box.top(), box.height(), detail)


class LinkChoices(QListView):
    """Lies over the window and never takes the focus, so that typing goes on in the text."""

    def __init__(self, window: QWidget, choose: Callable[[], object]) -> None:
        super().__init__(window)
        self._names, self._rows = QStringListModel(self), _ChoiceRows(self)
        self.setAccessibleName("Link to")
        self.setModel(self._names)
        self.setItemDelegate(self._rows)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        restyle(self, look="choices")
        self.entered.connect(self.setCurrentIndex)
        self.clicked.connect(lambda: choose())

    @property
    def chosen(self) -> LinkCompletion:
        return self._rows.choices[self.currentIndex().row()]

    def offer(self, choices: Sequence[LinkCompletion], caret: QRect) -> None:
        """Shows the choices under the caret, which is in the window's coordinates, or over it."""
        self._rows.choices = choices
        self._names.setStringList([dotted(c.label, _icon_and_detail(c)[1]) for c in choices])
        self.setCurrentIndex(self._names.index(0))
        self.ensurePolished()
        room = self.window().rect().adjusted(4, 4, -4, -4)
        width = min(room.width(), self.fontMetrics().horizontalAdvance("0") * _WIDTH_IN_DIGITS)
        height = self.sizeHintForRow(0) * min(len(choices), _MOST_IN_VIEW) + 2 * self.frameWidth()
        fits_under = caret.bottom() + 4 + height <= room.bottom()
        top = caret.bottom() + 4 if fits_under else caret.top() - 4 - height
        self.setGeometry(min(caret.left(), room.right() - width), top, width, height)
        self.raise_()
        self.show()

    def move_by(self, rows: int) -> None:
        row = (self.currentIndex().row() + rows) % self._names.rowCount()
        self.setCurrentIndex(self._names.index(row))
