"""Builds the commands that pass items around in a fight, and the list of what is on the ground."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.item_rules import LooseItem
from gamemanager.core.combat.items import moving
from gamemanager.core.errors import Problem
from gamemanager.core.text import shortened
from gamemanager.gui.fight.items.panel import ItemPanel, ItemPanelKind, within_reach
from gamemanager.gui.fight.tracker import Tracker
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.widgets.basics import attempt, menu_action, set_shown, tipped
from gamemanager.gui.widgets.layout import section
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

MOST_ROWS = 3  # of the ground in view at once
_COMMANDS: tuple[tuple[ItemPanelKind, str, str, str], ...] = (
    ("give", "combatant.give", "Give…", "Shift+H"),
    ("drop", "combatant.drop", "Drop…", "Shift+L"),
    ("pick up", "combatant.pick_up", "Pick up or take…", "Shift+U"),
)


class ItemControls:
    def __init__(self, fight: LiveFight, tracker: Tracker, do: RunCommand) -> None:
        self._fight, self._tracker, self._do = fight, tracker, do
        self._list = ListingView[LooseItem]("On the ground", self._describe, tall=False)
        self._list.setSelectionMode(self._list.SelectionMode.NoSelection)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # its keys are those of the menu
        self._list.clicked.connect(lambda at: attempt(tracker, partial(self._clicked, at.row())))
        self.ground = section("On the ground", tipped(self._list, "Click an item to pick it up"))
        self.ground.hide()

    def add_to(self, menu: QMenu) -> list[QAction]:
        """Adds the commands to a menu, and returns them."""
        items = QMenu("Items", menu)
        return [
            menu.addMenu(items),
            *(
                menu_action(items, action_id, text, partial(self._ask, kind), key)
                for kind, action_id, text, key in _COMMANDS
            ),
        ]

    def refresh(self) -> None:
        lying = moving.on_the_ground(self._fight.combat, self._fight.state)
        if lying or self._list.listings.items:
            self._list.show_items(lying)
            height = self._list.verticalHeader().defaultSectionSize()
            self._list.setFixedHeight(min(MOST_ROWS, len(lying)) * height + 2)
            set_shown(self.ground, lying)

    def _describe(self, item: LooseItem) -> Listing:
        combat, state = self._fight.combat, self._fight.state
        name = shortened(state.fighters[item.holder].name, 18)
        return Listing(moving.described(combat, state, item), total=f"{name}’s")

    def _clicked(self, row: int) -> None:
        if self._tracker.is_open_to_changes:
            self._ask("pick up", self._list.listings.items[row])

    def _ask(self, kind: ItemPanelKind, item: LooseItem | None = None) -> None:
        """Whoever's turn it is acts. Where there are no turns, whoever is selected does."""
        fight, selected, acting = self._fight, self._tracker.selected(), self._tracker.acting
        standing = [f.id for f in fight.state.present if fight.combat.is_standing(fight.state, f)]
        if not standing:
            raise Problem("Nobody is standing.")
        if kind == "pick up" and not within_reach(fight):
            raise Problem("Nothing lies on the ground, or can be taken from the fallen.")
        if kind == "give" and len(fight.state.present) < 2:
            raise Problem("There is nobody to give anything to.")
        likeliest = [who for who in selected if who in standing] or standing
        actor = likeliest[0] if acting is None else acting
        others = [who for who in selected if who != actor]
        ItemPanel(fight, self._do, kind, actor, others).show(self._tracker, item)
