"""Lets a prepared encounter's sides take records, and its lines be dragged between sides."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from gamemanager.app.library import drops
from gamemanager.core.records.record_types import Encounter
from gamemanager.core.text import shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets.drop_landings import on_record
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets import dragging
from gamemanager.gui.widgets.dragging import ROSTER_LINES, Dragged, DragStarter, DropTarget, Landing


def draggable_line(card: QWidget, entry_id: str, title: str) -> QWidget:
    DragStarter(card, lambda _: dragging.carry(card, Dragged(ROSTER_LINES, [entry_id], title)))
    return card


def side_target(
    whole: QWidget, context: Context, encounter: Bound[Encounter], side: str
) -> QWidget:
    def landing(dragged: Dragged, point: QPoint) -> Landing | None:
        if dragged.what != ROSTER_LINES:
            return on_record(whole.window(), context, encounter.value.id, dragged, side)
        if all(each.side == side for each in encounter.value.roster if each.id in dragged.ids):
            return None
        move = partial(drops.on_side, entry_ids=dragged.ids, side=side)
        return Landing(f"Move to {shortened(side, 32)}", partial(encounter.edit, move))

    DropTarget(whole, landing)
    return whole
