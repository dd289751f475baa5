"""Shows the list of combatants in the order in which they act."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.state import Badge, Combatant, TrackerRow
from gamemanager.core.errors import Problem
from gamemanager.core.text import dotted
from gamemanager.gui.widgets.basics import attempt
from gamemanager.gui.widgets.listing import Listing, ListingView

UP_NEXT = 2  # rows kept in view under the one that is acting


class OrderRow(NamedTuple):
    """Holds one row of the list, which is a combatant or a folded group."""

    members: tuple[TrackerRow, ...]

    @property
    def ids(self) -> list[int]:
        return [each.id for each in self.members]


def _group(fighter: Combatant) -> tuple[str, str]:
    return fighter.side, fighter.group


class Tracker(ListingView[OrderRow]):
    def __init__(self, fight: LiveFight) -> None:
        super().__init__("Order", self._describe)
        self._fight = fight
        self._targets: tuple[int, ...] = ()
        self._folded: set[tuple[str, str]] = set()
        self._dragged = -1
        self.rows_in_order: list[TrackerRow] = []
        self.dropped: Callable[[list[int], int], None] | None = None  # who, and by how many places
        self.selection_is_lit = False
        self.when_empty = "Nobody is here yet. Add someone below."
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def acting(self) -> int | None:
        return next((each.id for each in self.rows_in_order if each.acting), None)

    def selected(self) -> list[int]:
        return [who for rank in self.chosen() for who in rank.ids]

    def select(self, who: int) -> None:
        self.selectRow(self._row_of(who))

    def fold(self, ids: list[int]) -> None:
        """Folds these combatants' groups into one row each, or unfolds them."""
        groups = {
            _group(fighter) for who in ids if (fighter := self._fight.state.fighters[who]).group
        }
        self._folded = self._folded - groups if groups <= self._folded else self._folded | groups
        self.refresh()

    def refresh(self) -> None:
        acting, selected, state = self.acting, set(self.selected()), self._fight.state
        self.rows_in_order = self._fight.combat.standings(state)
        due = [
            TrackerRow(f.id, "–", dotted(f.side, f"arrives in round {f.arrives}"), out=True)
            for f in state.fighters
            if f.arrives
        ]

        def row_of(each: TrackerRow) -> object:
            group = _group(state.fighters[each.id])
            return (group, each.out, each in due) if group in self._folded else each.id

        ranks = [
            OrderRow(tuple(members)) for _, members in groupby(self.rows_in_order + due, row_of)
        ]
        same_turn = acting == self.acting
        self.show_items(
            ranks,
            [n for n, rank in enumerate(ranks) if same_turn and selected.intersection(rank.ids)],
        )
        for row, rank in enumerate(ranks):
            if self.acting in rank.ids and not same_turn:
                self.reveal(min(row + UP_NEXT, len(ranks) - 1))
                self.reveal(row)

    def mark_targets(self, targets: tuple[int, ...]) -> None:
        if targets != self._targets:
            self._targets = targets
            self.listings.redescribe()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or (
            event.text().strip().isprintable() and event.text().strip()
        ):
            event.ignore()  # these belong to the window
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._dragged = self.rowAt(int(event.position().y())) if plain and self.dropped else -1
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged < 0:
            super().mouseMoveEvent(event)
        elif self.rowAt(int(event.position().y())) != self._dragged:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, end = self._dragged, self.rowAt(int(event.position().y()))
        self._dragged = -1
        self.viewport().unsetCursor()
        if start < 0 or end in (-1, start):
            super().mouseReleaseEvent(event)
        else:
            attempt(self, lambda: self._move(start, end))

    def shift(self, who: int, by: int) -> None:
        """Moves a combatant's row past `by` others. A folded group counts as one row."""
        start = self._row_of(who)
        self._move(start, start + by)

    def _move(self, start: int, end: int) -> None:
        assert self.dropped
        ranks, way = self.listings.items, 1 if end > start else -1
        passed = ranks[start + 1 : end + 1] if way > 0 else ranks[max(0, end) : start]
        places = sum(len(rank.members) for rank in passed)
        if not places:
            raise Problem("They cannot be moved that way in the order.")
        self.dropped(ranks[start].ids[::-way], places * way)

    def _row_of(self, who: int) -> int:
        return next(n for n, rank in enumerate(self.listings.items) if who in rank.ids)

    def _describe(self, rank: OrderRow) -> Listing:
        standing = next((each for each in rank.members if each.acting), rank.members[0])
        fighter, size = self._fight.state.fighters[standing.id], len(rank.members)
        timers = {"rounds": "{} {}", "removed": "{}"}
        badges = (
            *standing.badges,
            *(
                Badge(timers.get(c.until, "{} …").format(c.name, c.rounds), "warning")
                for c in fighter.conditions
            ),
        )
        if size > 1:
            hurt = sum(bool(each.badges) for each in rank.members)
            badges = (Badge(f"{hurt} marked", "warning"),) if hurt else ()
        return Listing(
            ("▸ " if standing.acting else "")
            + (f"{fighter.group} ×{size}" if size > 1 else fighter.name),
            standing.line,
            badges
            + ((Badge("Hidden"),) if fighter.hidden else ())
            + ((Badge("◎ Target", "bad"),) if set(rank.ids) & set(self._targets) else ()),
            rank=standing.rank,
            lit=standing.acting,
            dim=standing.out,
        )
