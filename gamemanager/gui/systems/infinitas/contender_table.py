"""Shows many contenders as a table with a line each, whose cells drop down their choices."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from gamemanager.core.combat.rolls.modifiers import total
from gamemanager.core.text import pips, signed
from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.systems.infinitas import wording
from gamemanager.gui.systems.infinitas.edits import ContestEdits
from gamemanager.gui.widgets.basics import as_tip, fill_on_show, restyle
from gamemanager.gui.widgets.inputs.fields import ENTER
from gamemanager.gui.widgets.lists.rows_model import Index, RowsModel
from gamemanager.gui.widgets.painting.text_painter import text_painter
from gamemanager.rulesets.infinitas.combat.contest import USUAL_EQUIPMENT, Contender, Contest

HEADERS = ("Contender", "Points", "Contends with", "Equipment", "Situation", "Roll")
NAME, POINTS, WAY, EQUIPMENT, SITUATION, ROLL = range(len(HEADERS))
DROPS_DOWN = (NAME, WAY, EQUIPMENT, SITUATION)


class _Row(NamedTuple):
    cells: tuple[str, ...]  # fewer than the headers for a heading, or for somebody who is out
    fighter: Contender | None = None

    def drops_down(self, column: int) -> bool:
        return bool(
            self.fighter and column in DROPS_DOWN and (self.fighter.contending or not column)
        )


def _in_contest(state: Contest, fighter: Contender) -> _Row:
    way, found = state.way(fighter), state.modifiers(fighter)
    cells = (
        fighter.name,
        pips(fighter.points, fighter.sheet.points),
        f"{way} {signed(fighter.sheet.skills.get(way, 0))}",
        signed(fighter.stance.equipment),
        signed(total(each for each in found if each.key not in ("skill", "equipment"))),
        wording.roll_text(state, fighter),
    )
    return _Row(cells, fighter)


def _rows(state: Contest) -> list[_Row]:
    rows, contenders = [], state.contenders
    for side in dict.fromkeys(f.side for f in state.present):
        rows += [_Row((side,))] if wording.is_headed(side, state) else []
        rows += [_in_contest(state, f) for f in contenders if f.side == side]
    out = [_Row((f.name, "", wording.fate(f)), f) for f in state.present if not f.contending]
    return rows + ([_Row((wording.OUT,))] if out else []) + out


class _Model(RowsModel[_Row]):
    def __init__(self, state: Bound[Contest]) -> None:
        super().__init__(HEADERS)
        self._state = state

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        (cells, fighter), column = self.rows[index.row()], index.column()
        text = cells[column] if column < len(cells) else ""
        if role == Qt.ItemDataRole.ToolTipRole:
            summed = fighter and fighter.contending and column in (SITUATION, ROLL)
            return as_tip(
                wording.working(self._state.value, fighter) if fighter and summed else text
            )
        return text if role == Qt.ItemDataRole.DisplayRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: _Model) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def get_ready(self) -> None:
        """Works out the fonts and colours once for each painting, and not for every cell."""
        view, font = self._view, self._view.font()
        self._colours, self._heading = theme.colours(), text_painter(font, theme.SMALL, bold=True)
        self._letters = [text_painter(font, bold=n in (NAME, ROLL)) for n in range(len(HEADERS))]
        at = view.currentIndex()
        self._cursor = (at.row(), at.column()) if view.hasFocus() else None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        number, column, place = index.row(), index.column(), option.rect
        row, colours = self._model.rows[number], self._colours
        if (number, column) == self._cursor:
            painter.setPen(colours.named("accent"))
            painter.drawRect(place.adjusted(0, 0, -1, -1))
        if column >= len(row.cells):
            return
        fighter, text, letters, tone = row.fighter, row.cells[column], self._letters[column], "text"
        if not fighter:
            letters, tone, text = self._heading, "muted", text.upper()
        elif column == POINTS or not fighter.contending:
            tone = "muted"
        elif column == EQUIPMENT and abs(fighter.stance.equipment) > USUAL_EQUIPMENT:
            tone = "warning"
        arrow = " ▾" if row.drops_down(column) else ""
        text = letters.fitted(text, place.width() - 12 - letters.width(arrow)) + arrow
        painter.setPen(colours.named(tone))
        letters.write(painter, place.left() + 8, place.top(), place.height(), text)


class ContenderTable(QTableView):
    def __init__(self, state: Bound[Contest], edits: ContestEdits) -> None:
        super().__init__()
        self._edits, self._model = edits, _Model(state)
        self.setAccessibleName("Modifiers")
        self.setModel(self._model)
        self._delegate = _Delegate(self, self._model)
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.setMinimumHeight(self.verticalHeader().defaultSectionSize() * 5)
        header, letters = self.horizontalHeader(), text_painter(self.font(), bold=True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        widest = {POINTS: "●●●●●", EQUIPMENT: "Equipment", SITUATION: "Situation", ROLL: "d6 +00"}
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column, text in widest.items():
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(column, letters.width(text) + 12 * (column in (POINTS, ROLL)))
        restyle(self, look="grid")
        self.clicked.connect(self._drop_down)
        state.derived(_rows).watch(self._show)

    def _show(self, rows: list[_Row]) -> None:
        at, scrolled = self.currentIndex(), self.verticalScrollBar().value()
        was = self._model.rows[at.row()].fighter if at.isValid() else None
        self._model.show(rows)
        self.executeDelayedItemsLayout()  # or it would be painted before that, and again after
        for number, (_, fighter) in enumerate(rows):
            if was and fighter and fighter.id == was.id:
                self.setCurrentIndex(self._model.index(number, at.column()))
        self.verticalScrollBar().setValue(scrolled)

    def _drop_down(self, index: Index) -> None:
        row, edits = self._model.rows[index.row()], self._edits
        if not (row.fighter and row.drops_down(index.column())):
            return
        choices = {
            NAME: edits.more,
            WAY: edits.way,
            EQUIPMENT: edits.equipment,
            SITUATION: edits.situation,
        }[index.column()]
        menu = fill_on_show(QMenu(self), partial(choices, row.fighter))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._delegate.get_ready()
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._drop_down(self.currentIndex())
        elif event.key() in ENTER or event.text().isalnum():
            event.ignore()  # these belong to the window
        else:
            super().keyPressEvent(event)
