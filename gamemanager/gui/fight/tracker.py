"""Shows the list of combatants in the order in which they act."""

from collections.abc import Callable
from functools import partial
from itertools import cycle, groupby
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library.roster import SIDES
from gamemanager.core.combat.names.aliases import alias_of
from gamemanager.core.combat.positions import range_between
from gamemanager.core.combat.state import Badge, Combatant, TrackerRow
from gamemanager.core.combat.ways_out.rows import full_order
from gamemanager.core.errors import Problem
from gamemanager.core.text import dotted
from gamemanager.gui.fight.side_picker import SidePicker
from gamemanager.gui.shell.portraits import thumbnail
from gamemanager.gui.widgets.basics import attempt
from gamemanager.gui.widgets.dragging import DropMark
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

OTHER_SIDES = ("bad", "good", "warning", "muted")  # colours
UP_NEXT = 2  # rows kept in view under the one that is acting


class OrderRow(NamedTuple):
    """Holds one row of the list, which is a combatant or a folded group."""

    members: tuple[TrackerRow, ...]

    @property
    def ids(self) -> list[int]:
        return [each.id for each in self.members]


def _group(fighter: Combatant) -> tuple[str, str]:
    return fighter.side, fighter.group


def _side_colours(fighters: tuple[Combatant, ...]) -> dict[str, str]:
    """Names a colour for each side. The party's is the one with an agent on it."""
    sides = list(dict.fromkeys(each.side for each in fighters))
    ours = next((f.side for f in fighters if f.record.kind == "agent"), SIDES[0])
    others = (side for side in sides if side != ours)
    return {ours: "party", **dict(zip(others, cycle(OTHER_SIDES)))}


def _headings(ranks: list[OrderRow], due: list[TrackerRow]) -> dict[int, str]:
    fallen = [rank.members[0] for rank in ranks if rank.members[0].out]
    headings = {each.id: "Out of the fight" for each in fallen[:1]}
    return headings | {each.id: "Still to come" for each in due[:1]}


class Tracker(ListingView[OrderRow]):
    def __init__(self, fight: LiveFight) -> None:
        super().__init__("Order", self._describe)
        self._fight = fight
        self._targets: tuple[int, ...] = ()
        self._folded: set[tuple[str, str]] = set()
        self._whose_dice = fight.whose_dice()
        self._dragged, self._pressed_at = -1, QPoint()
        self._drop_places: tuple[SidePicker, DropMark] | None = None  # during a drag
        self.is_open_to_changes = True
        self.change_side: Callable[[list[int], str], None] = lambda who, side: None
        self.rows_in_order: list[TrackerRow] = []
        self.dropped: Callable[[list[int], int], None] | None = None  # who, and by how many places
        self.selection_is_lit = False
        self.picture = partial(thumbnail, fight.campaign)
        self._side_colours: dict[str, str] = {}
        self._headings: dict[int, str] = {}  # by the first combatant under each
        self.when_empty = "Nobody is here yet. Add someone below."
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def acting(self) -> int | None:
        return next((each.id for each in self.rows_in_order if each.acting), None)

    def selected(self) -> list[int]:
        return [who for rank in self.chosen() for who in rank.ids]

    def ids_at(self, point: QPoint) -> list[int]:
        row = self.rowAt(point.y())
        return self.listings.items[row].ids if row >= 0 else []

    def other_sides(self, who: list[int]) -> list[str]:
        """Returns the sides that those combatants are not all on already."""
        fighters = self._fight.state.fighters
        sides = dict.fromkeys(fighter.side for fighter in fighters)
        sides |= dict.fromkeys(SIDES if len(sides) < 2 else ())
        return [side for side in sides if any(fighters[each].side != side for each in who)]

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
        rows = full_order(self._fight.combat, state)
        self.rows_in_order = [each for each in rows if not state.fighters[each.id].way_out]
        self._whose_dice = self._fight.whose_dice()
        self._side_colours = _side_colours(state.fighters)
        due = [
            TrackerRow(f.id, "–", dotted(f.side, f"arrives in round {f.arrives}"), out=True)
            for f in state.fighters
            if f.arrives
        ]

        def row_of(each: TrackerRow) -> object:
            group = _group(state.fighters[each.id])
            way_out = state.fighters[each.id].way_out
            return (group, each.out, way_out, each in due) if group in self._folded else each.id

        ranks = [OrderRow(tuple(members)) for _, members in groupby(rows + due, row_of)]
        same_turn = acting == self.acting
        self._headings = _headings(ranks, due)
        self.show_items(
            ranks,
            [n for n, rank in enumerate(ranks) if same_turn and selected.intersection(rank.ids)],
        )
        usual = self.verticalHeader().defaultSectionSize()
        for row, rank in enumerate(ranks):
            has_heading = rank.members[0].id in self._headings
            self.setRowHeight(row, usual + self.heading_height if has_heading else usual)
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
        self._pressed_at = event.position().toPoint()
        self._dragged = (
            self.rowAt(self._pressed_at.y()) if plain and self.is_open_to_changes else -1
        )
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not 0 <= self._dragged < len(self.listings.items):
            super().mouseMoveEvent(event)
            return
        if not self._drop_places:
            if (point - self._pressed_at).manhattanLength() < QApplication.startDragDistance():
                return
            self._drop_places = SidePicker(self), DropMark(self.viewport())
            self._drop_places[0].offer(self.other_sides(self.listings.items[self._dragged].ids))
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        sides, mark = self._drop_places
        sides.point_at(self.viewport().mapToGlobal(point))
        if (row := self._row_to_move_to(point)) in (-1, self._dragged):
            mark.hide()
        else:
            words = "Act before" if row < self._dragged else "Act after"
            mark.show_at(self.visualRect(self.listings.index(row)), words)

    def _row_to_move_to(self, point: QPoint) -> int:
        return self.rowAt(point.y()) if self.dropped and point.y() < self.height() else -1

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, end = self._dragged, self._row_to_move_to(event.position().toPoint())
        side = self._drop_places[0].side if self._drop_places else ""
        for place in self._drop_places or ():
            place.deleteLater()
        self._dragged, self._drop_places = -1, None
        self.viewport().unsetCursor()
        if not 0 <= start < len(self.listings.items) or (not side and end in (-1, start)):
            super().mouseReleaseEvent(event)
        elif side:
            attempt(self, lambda: self.change_side(self.listings.items[start].ids, side))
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

    def _range_badges(self, who: int) -> tuple[Badge, ...]:
        """Says how far they are from whoever is acting, if that is known and matters."""
        state, rules, acting = self._fight.state, self._fight.combat.positions, self.acting
        distance = "" if acting is None else range_between(state, acting, who)
        if (
            distance
            and rules
            and acting is not None
            and rules.minds_range(state, state.fighters[acting])
        ):
            return (Badge(f"{distance.capitalize()} range"),)
        return ()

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
            badges = standing.badges[:1] if fighter.way_out else badges
        elif not standing.out:
            badges += self._range_badges(fighter.id)
        line = standing.line
        if fighter.seen_as:
            line = dotted(f"Seen as “{alias_of(self._fight.state, fighter)}”", line)
        if self._whose_dice.is_exception(self._fight.state, fighter):
            is_typed = self._whose_dice.types(self._fight.state, fighter.id)
            badges += (Badge("Typed dice" if is_typed else "Dice rolled"),)
        return Listing(
            ("▸ " if standing.acting else "")
            + (f"{fighter.group} ×{size}" if size > 1 else fighter.name),
            line,
            badges
            + ((Badge("Hidden"),) if fighter.hidden else ())
            + ((Badge("◎ Target", "bad"),) if set(rank.ids) & set(self._targets) else ()),
            fighter.record.portrait,
            ring=self._side_colours[fighter.side],
            heading=self._headings.get(rank.members[0].id, ""),
            rank=standing.rank,
            lit=standing.acting,
            dim=standing.out,
        )
