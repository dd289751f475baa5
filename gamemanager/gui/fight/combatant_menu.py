"""Builds the Combatant menu, whose commands apply to whoever is selected."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library import record_edits
from gamemanager.core.combat.commands import Correct, Leave
from gamemanager.core.combat.group_commands import Hide, Several
from gamemanager.core.combat.names.aliases import SetAlias, of_a_kind
from gamemanager.core.errors import Problem
from gamemanager.core.value import document, replace
from gamemanager.gui.fight.action_area import ActionArea
from gamemanager.gui.fight.beside import position_panel
from gamemanager.gui.fight.dice_controls import DiceControls
from gamemanager.gui.fight.goals.ways_out_menu import WaysOutMenu
from gamemanager.gui.fight.panels import arrivals, conditions, correct
from gamemanager.gui.fight.tracker import Tracker
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import (
    DELETE,
    Callback,
    MenuChoice,
    attempt,
    banner_of,
    fill_on_show,
    menu_action,
)
from gamemanager.gui.widgets.dialogs import ask_text


class CombatantMenu:
    def __init__(
        self,
        menu: QMenu,
        context: Context,
        fight: LiveFight,
        tracker: Tracker,
        action_area: ActionArea,
        dice: DiceControls,
        show_stat_block: Callback,
    ) -> None:
        self._context, self._fight, self._tracker, self._do = (
            context,
            fight,
            tracker,
            action_area.do,
        )
        self._dice = dice
        self._window: QWidget = tracker.window()
        self._system = system = context.system(fight.ruleset.key)
        menu_action(
            menu,
            "combatant.stat_block",
            "Stat block",
            show_stat_block,
            "Q",
        )
        menu_action(menu, "combatant.open_record", "Open in the library", self._open, "Ctrl+O")
        correcting = menu_action(menu, "combatant.correct", "Correct…", self._correct, "E")
        self.changes: list[QAction] = [
            correcting,
            menu_action(menu, "combatant.condition", "Condition…", self._condition, "Z"),
            menu_action(menu, "combatant.hide", "Hide or reveal", self._hide, "V"),
            menu_action(
                menu, "combatant.alias", "Disguise or reveal the name", self._alias, "Shift+V"
            ),
            menu_action(
                menu,
                "combatant.reinforce",
                "Reinforcements…",
                lambda: arrivals.ask(self._window, context, fight, self._do),
                "Ctrl+Shift+A",
            ),
            menu_action(
                menu,
                "combatant.leave",
                "Leave the fight",
                lambda: self._do(Leave(tuple(self._subjects()))),
                *DELETE,
            ),
        ]
        if fight.combat.positions:
            self.changes.append(
                menu_action(
                    menu, "combatant.position", "Cover and range…", self._position, "Shift+R"
                )
            )
        self._ways_out = WaysOutMenu(menu, fight, tracker, self._do, self._subjects)
        self.changes += self._ways_out.actions
        self.changes.append(menu.addMenu(fill_on_show(QMenu("Change sides", menu), self._sides)))
        tracker.change_side = self._change_side
        if not system.round_page:
            self.changes.append(
                menu_action(
                    menu,
                    "combatant.out_of_turn",
                    "Act out of turn",
                    lambda: action_area.let_act(self._subjects()[0]),
                    "O",
                )
            )
        if system.reorder:
            tracker.dropped = self._move
            self.changes += [
                menu_action(
                    menu,
                    "combatant.move_up",
                    "Move up the order",
                    lambda: tracker.shift(self._subjects()[0], -1),
                    "Ctrl+Up",
                ),
                menu_action(
                    menu,
                    "combatant.move_down",
                    "Move down the order",
                    lambda: tracker.shift(self._subjects()[0], 1),
                    "Ctrl+Down",
                ),
            ]
        menu.addSeparator()
        self._typed = menu_action(
            menu, "combatant.typed_dice", "I type their dice", self._toggle_dice, "Ctrl+Shift+D"
        )
        self._typed.setCheckable(True)
        menu.aboutToShow.connect(self._tick_dice)
        menu_action(menu, "combatant.fold", "Fold or unfold the group", self._fold, "Ctrl+G")
        menu_action(menu, "combatant.save", "Save to the library", self._save)
        tracker.doubleClicked.connect(
            lambda: correcting.isEnabled() and attempt(tracker, self._correct)
        )
        tracker.customContextMenuRequested.connect(
            lambda at: menu.popup(tracker.viewport().mapToGlobal(at))
        )

    def _subjects(self) -> list[int]:
        """Returns the selected combatants, or else the one whose turn it is."""
        acting = self._tracker.acting
        if found := self._tracker.selected() or ([] if acting is None else [acting]):
            return found
        raise Problem("Select a combatant first.")

    def _tick_dice(self) -> None:
        is_anybody = bool(self._tracker.selected()) or self._tracker.acting is not None
        self._typed.setChecked(is_anybody and self._dice.are_typed(self._subjects()))

    def _toggle_dice(self) -> None:
        told = self._dice.toggle(self._subjects())
        if banner := banner_of(self._window):
            banner.tell(told)

    def _open(self) -> None:
        fighter = self._fight.state.fighters[self._subjects()[0]]
        if fighter.record.id not in self._fight.campaign.index:
            raise Problem(
                f"{fighter.name} has no record. Choose “Save to the library” to make one."
            )
        self._context.open_record(fighter.record.id)

    def _sides(self) -> list[MenuChoice]:
        try:
            who = self._subjects()
        except Problem as problem:
            return [(str(problem), None)]
        sides = self._tracker.other_sides(who)
        return [(side, partial(self._change_side, who, side)) for side in sides]

    def _change_side(self, who: list[int], side: str) -> None:
        fighters = (self._fight.state.fighters[each] for each in who)
        moves = [Correct(f.id, document(replace(f, side=side))) for f in fighters if f.side != side]
        self._do(Several(tuple(map(document, moves))))

    def _correct(self) -> None:
        correct.ask(self._window, self._context, self._fight, self._do, self._subjects()[0])

    def _condition(self) -> None:
        conditions.ask(
            self._window,
            self._system,
            self._fight,
            self._do,
            self._subjects(),
            self._tracker.acting,
        )

    def _position(self) -> None:
        position_panel.ask(self._window, self._fight, self._do, self._subjects())

    def _alias(self) -> None:
        """Reveals the real name of the selected foes and their like, or asks for another."""
        state, chosen = self._fight.state, self._subjects()
        foes = [who for who in chosen if state.fighters[who].record.kind != "agent"]
        if not foes:
            raise Problem("Select a foe first. The players know their own agents’ names.")
        if disguised := [who for who in foes if state.fighters[who].seen_as]:
            self._do(SetAlias(of_a_kind(state, disguised)))
            return
        ask_text(
            self._window,
            f"What do the players see in place of {state.fighters[foes[0]].record.title}?",
            "Disguise",
            lambda text: self._do(SetAlias(of_a_kind(self._fight.state, foes), text)),
            answers=("a figure", "a stranger", "something in the dark"),
        )

    def _hide(self) -> None:
        who = self._subjects()
        self._do(Hide(tuple(who), not all(self._fight.state.fighters[each].hidden for each in who)))

    def _move(self, who: list[int], by: int) -> None:
        assert self._system.reorder
        self._do(Several(tuple(document(self._system.reorder(each, by)) for each in who)))

    def _fold(self) -> None:
        """Folds or unfolds the selected combatants' groups, or every group if they have none."""
        fighters = self._fight.state.fighters
        grouped = [who for who in self._tracker.selected() if fighters[who].group]
        self._tracker.fold(grouped or [fighter.id for fighter in fighters])

    def _save(self) -> None:
        saved = record_edits.adopt(
            self._fight.campaign, self._fight.state.fighters[self._subjects()[0]].record
        )
        if banner := banner_of(self._window):
            banner.tell(f"{saved.title} is now in the library.")
