"""Shares the side of the fight window between the log, the notes and a stat block."""

from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.fight.notes_at_hand import notes_at_hand
from gamemanager.core.combat.state import Combatant
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight import stat_block
from gamemanager.gui.fight.beside.notes import FightNotes
from gamemanager.gui.fight.log import LogPane
from gamemanager.gui.fight.tracker import Tracker
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, paragraph, restyle, set_shown
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.layout import STRETCH, WidgetSlot, column, wrap

SideTab = Literal["log", "notes", "stat_block"]
SIDE_TABS: dict[SideTab, str] = {"log": "Log", "notes": "Notes", "stat_block": "Stat block"}
ANY_HEIGHT = 100_000
SETTLE = 120  # ms for which a slow part waits, so that a key's own result is painted first


class SidePane(QWidget):
    """The log never leaves: under the notes or a stat block, it keeps its latest lines."""

    def __init__(self, context: Context, fight: LiveFight, tracker: Tracker, log: LogPane) -> None:
        super().__init__()
        self._context, self._fight, self._tracker = context, fight, tracker
        self._notes: FightNotes | None = None
        self._shown: tuple[Combatant | None, int] | None = None  # whose stat block, and the round
        self._above, self.figures = WidgetSlot(), WidgetSlot()
        self.figures.setParent(self)
        self.figures.hide()
        has_notes = notes_at_hand(fight.campaign, fight.row.encounter)
        self.tab: Bound[SideTab] = Bound.draft("notes" if has_notes else "log")
        tabs = segments(self.tab, SIDE_TABS)
        tabs.setAccessibleName("Beside the fight")
        for button in tabs.findChildren(Button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAccessibleName(f"{button.text()} tab")
        self._rule = QFrame()
        self._rule.setFixedHeight(1)
        restyle(self._rule, look="rule")
        for part in (self._above, log):  # so that no text moves the line between them
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        wrap(self, column(tabs, (self._above, 3), self._rule, (log, 2)))
        self._timer = QTimer(self, singleShot=True, interval=SETTLE)
        self._timer.timeout.connect(self._show)
        self.tab.watch(lambda _: self._show())
        tracker.picked.connect(partial(self._soon, "stat_block"))

    @property
    def notes(self) -> FightNotes:
        if not self._notes:
            self._notes = FightNotes(self._context, self._fight.row.encounter)
            self._notes.resized.connect(self._share_room)
        return self._notes

    def fight_changed(self) -> None:
        self._soon("stat_block")

    def library_changed(self) -> None:
        self._soon("notes")

    def _soon(self, tab: SideTab) -> None:
        if self.tab.value == tab:
            self._timer.start()

    def _show(self) -> None:
        if self.tab.value == "notes":
            self._above.hold(self.notes, lasting=True)
            self.notes.offer(notes_at_hand(self._fight.campaign, self._fight.row.encounter))
        elif self.tab.value == "stat_block":
            self._show_figures()
            self._above.hold(self.figures, lasting=True)
        else:
            self._above.hold(None)
        set_shown(self._rule, self.tab.value != "log")
        self._share_room()

    def _share_room(self) -> None:
        """Gives the log whatever short notes do not need."""
        notes = self._notes if self.tab.value == "notes" else None
        self._above.setMaximumHeight(min(notes.full_height, ANY_HEIGHT) if notes else ANY_HEIGHT)

    def _show_figures(self) -> None:
        """Shows whoever is selected, or else whoever is acting."""
        state = self._fight.state
        who = next(iter(self._tracker.selected()), self._tracker.acting)
        fighter, was = None if who is None else state.fighters[who], self._shown
        if was == (fighter, state.round):
            return
        self._shown = fighter, state.round
        if not fighter:
            self.figures.hold(column(paragraph("Select someone in the order.", "muted"), STRETCH))
            return
        old = self.figures.content.findChild(QScrollArea) if self.figures.content else None
        is_same = was and was[0] and was[0].id == fighter.id
        scrolled = old.verticalScrollBar().value() if old and is_same else 0
        figures = stat_block.stat_block(self._fight, fighter.id)
        self.figures.hold(column(paragraph(fighter.name, "name"), (figures, 1), gap=4))
        if scrolled:
            QTimer.singleShot(0, figures, partial(figures.verticalScrollBar().setValue, scrolled))
