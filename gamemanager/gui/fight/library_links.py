"""Joins a fight's window to the library: names open records, and records can be dropped in."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library import drops, roster
from gamemanager.core.combat import conditions
from gamemanager.core.combat.group_commands import Several
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import shortened
from gamemanager.core.value import document
from gamemanager.gui.fight.log import LogPane
from gamemanager.gui.fight.tracker import Tracker
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.term_tips import TermTips
from gamemanager.gui.widgets.basics import attempt
from gamemanager.gui.widgets.dragging import RECORDS, Dragged, DropTarget, Landing


class LibraryLinks(QObject):
    def __init__(
        self,
        context: Context,
        fight: LiveFight,
        tracker: Tracker,
        log: LogPane,
        action_area: QWidget,
        do: RunCommand,
    ) -> None:
        super().__init__(tracker)
        self._context, self._fight, self._do = context, fight, do
        self._tracker, self._log = tracker, log
        DropTarget(tracker.viewport(), self._landing)
        TermTips(tracker.viewport(), self._terms_of_row)
        TermTips(action_area, lambda _: fight.ruleset.terms(fight.state.rules))
        log.view.setMouseTracking(True)
        log.view.viewport().installEventFilter(self)

    def _terms_of_row(self, point: QPoint) -> dict[str, str]:
        state, terms = self._fight.state, self._fight.ruleset.terms(self._fight.state.rules)
        for who in self._tracker.ids_at(point):
            for each in state.fighters[who].conditions:
                effect = conditions.effects(each)
                on_rolls = f"{effect}, " if effect else "It lasts "
                terms[each.name] = (
                    f"{on_rolls}{conditions.lasting(each, lambda n: state.fighters[n].name)}."
                )
        return terms

    def _landing(self, dragged: Dragged, point: QPoint) -> Landing | None:
        fight, tracker = self._fight, self._tracker
        can_fight = drops.taken_by(fight.campaign, dragged.ids) == ("encounter",)
        if dragged.what != RECORDS or not can_fight or not tracker.is_open_to_changes:
            return None
        if not (beside := tracker.ids_at(point)):
            return Landing("Join the fight", partial(self._join, dragged.ids, ""))
        side, box = fight.state.fighters[beside[0]].side, tracker.visualRect(tracker.indexAt(point))
        return Landing(f"Join {shortened(side, 24)}", partial(self._join, dragged.ids, side), box)

    def _join(self, ids: Sequence[str], side: str) -> None:
        campaign = self._fight.campaign
        people = (each for each in campaign.read_many(ids) if isinstance(each, Character))
        joins = [roster.join(campaign, roster.CombatantRequest("1", who), side) for who in people]
        self._do(joins[0] if len(joins) == 1 else Several(tuple(map(document, joins))))

    def _record_at(self, point: QPoint) -> str:
        """Returns the record of whoever is named at a point in the log."""
        words, at = self._log.name_at(point)
        fighters = self._fight.state.fighters if words else ()
        named = [
            f for f in fighters if f.name in words[max(0, at - len(f.name)) : at + len(f.name)]
        ]
        named.sort(key=lambda fighter: -len(fighter.name))
        # A name may have been broken between two lines.
        named = named or [f for f in fighters if words.strip() and words.strip() in f.name]
        return next(
            (f.record.id for f in named[:1] if f.record.id in self._fight.campaign.index), ""
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and isinstance(watched, QWidget):
            record, shapes = self._record_at(event.position().toPoint()), Qt.CursorShape
            watched.setCursor(shapes.PointingHandCursor if record else shapes.ArrowCursor)
            is_release = event.type() == QEvent.Type.MouseButtonRelease
            if record and is_release and event.button() == Qt.MouseButton.LeftButton:
                attempt(watched, partial(self._context.open_record, record))
        return False
