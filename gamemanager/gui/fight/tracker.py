"""The list of combatants."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gamemanager.app.fight import LiveFight
from gamemanager.core.fight import Badge, Standing
from gamemanager.gui.widgets.listing import Listing, ListingView


class Tracker(ListingView[Standing]):
    def __init__(self, fight: LiveFight) -> None:
        super().__init__("Order", self._describe)
        self._fight = fight
        self._target: int | None = None
        self.selection_is_lit = False
        self.when_empty = "Nobody is here yet. Add someone below."
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def acting(self) -> int | None:
        return next((each.id for each in self.listings.items if each.acting), None)

    def selected(self) -> list[int]:
        return [each.id for each in self.chosen()]

    def refresh(self) -> None:
        acting, selected = self.acting, self.selected()
        standings = self._fight.combat.standings(self._fight.state)
        same_turn = acting == next((each.id for each in standings if each.acting), None)
        self.show_items(
            standings, [n for n, s in enumerate(standings) if same_turn and s.id in selected]
        )
        for row, each in enumerate(standings):
            if each.acting and not same_turn:
                self.reveal(row)

    def mark_target(self, who: int | None) -> None:
        if who != self._target:
            self._target = who
            self.listings.redescribe()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or event.text().isalnum():
            event.ignore()  # these belong to the window
        else:
            super().keyPressEvent(event)

    def _describe(self, standing: Standing) -> Listing:
        name = self._fight.state.fighters[standing.id].name
        target = (Badge("◎ Target", "bad"),) * (standing.id == self._target)
        return Listing(
            "▸ " * standing.acting + name,
            standing.line,
            standing.badges + target,
            rank=standing.rank,
            lit=standing.acting,
            dim=standing.out,
        )
