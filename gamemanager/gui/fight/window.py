"""Builds the encounter window, which shows the order, the current action and the log."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QMenu

from gamemanager.app.campaign.campaign import ChangeNotice
from gamemanager.app.fight import aftermath, runs
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library import roster, search
from gamemanager.app.rehearsal.simulation import Rehearsal
from gamemanager.core.combat.commands import End, Next, Remark
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import CARD_KINDS, prints_as_card
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import fold, shortened
from gamemanager.gui.actions.move_page import OWN_DICE
from gamemanager.gui.actions.task_move import GoalMove
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight import copy_log, stat_block
from gamemanager.gui.fight.action_area import NEXT_TURN_ID, ActionArea
from gamemanager.gui.fight.beside.side_pane import SIDE_TABS, SidePane
from gamemanager.gui.fight.combatant_menu import CombatantMenu
from gamemanager.gui.fight.dice_controls import DiceControls
from gamemanager.gui.fight.goals import panels
from gamemanager.gui.fight.goals.strip import GoalStrip
from gamemanager.gui.fight.items.controls import ItemControls
from gamemanager.gui.fight.library_links import LibraryLinks
from gamemanager.gui.fight.log import LogPane
from gamemanager.gui.fight.tracker import Tracker
from gamemanager.gui.printing.window import PrintWindow
from gamemanager.gui.rehearsal.window import RehearsalWindow
from gamemanager.gui.sheets.encounter import add_line
from gamemanager.gui.shell.base_window import PALETTE_ID, BaseWindow
from gamemanager.gui.shell.command_palette import PaletteEntry
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.shortcuts import Rebindable
from gamemanager.gui.widgets.basics import (
    Button,
    badge,
    fill_on_show,
    label,
    menu_action,
    squeezable,
)
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.inputs.fields import EntryLine
from gamemanager.gui.widgets.layout import Rebuilt, finish_layout, row

WORK_ID = "fight.work_on_task"


class FightWindow(BaseWindow):
    closed = Signal()
    least_scale = 0.85

    def __init__(self, context: Context, fight: LiveFight) -> None:
        super().__init__(context, "encounter", [350, 664, 350], grows=1)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{fight.row.name} – Game Manager".replace("[*]", "[*][*]"))
        self.fight, self._system = fight, context.system(fight.ruleset.key)
        self.tracker, self.log = Tracker(fight), LogPane(fight)
        self.action_area = ActionArea(context, fight, self.tracker)
        self.beside = SidePane(context, fight, self.tracker, self.log)
        self._do = self.action_area.do
        self._round, self._side = label(look="strong"), Bound.draft("")
        self._headline = label(tone="warning")
        self._dice = DiceControls(context.preferences, fight, self._dice_changed)
        self._rehearse = Button("Rehearse", self._open_rehearsal)
        self._undo = Button("Undo", self._step_back)
        self._redo = Button("Redo", self._step_on)
        self._end = Button("End fight", partial(self._do, End()))
        self._next = Button(self._system.next_name, partial(self._do, Next()), key="N")
        self._add_line = add_line(context, "Add a combatant", self._join, improvising=True)
        self._add_line.setPlaceholderText("+ 2d6 hound")
        self._joining = row((self._add_line, 3), (self._sides(), 2))
        self._remark = EntryLine("Roll or note… such as “2d6+1”", lambda t: self._do(Remark(t)))
        self.place(
            "identity",
            squeezable(label(shortened(fight.row.name, 32), "name")),
            badge(context.campaign.rulebook.name_of(fight.row.ruleset, fight.state.variant)),
            self._round,
            self._headline,
        )
        self.place(
            "tools",
            self._dice.button,
            self._rehearse,
            self._undo,
            self._redo,
            self._end,
            self._next,
        )
        self.statusBar().addPermanentWidget(Button("Players’ screen", self._show_players, "link"))
        self.statusBar().setContentsMargins(0, 0, 12, 0)
        self._goals = GoalStrip(fight, self._do, self._edit_goals, self._work_on_task)
        self.place("goals", self._goals)
        self._items = ItemControls(fight, self.tracker, self._do)
        self.place("order", (self.tracker, 1), self._items.ground, self._joining)
        self.place("action", self.action_area)
        self.place("log", self._dice.offer, (self.beside, 1), self._remark)
        self._add_menus()
        LibraryLinks(context, fight, self.tracker, self.log, self.action_area, self._do)
        self.tracker.picked.connect(self._picked)
        self.tracker.clicked.connect(self._picked)  # it may be selected, yet not the target
        fight.listeners.append(self._refresh)
        context.campaign.listeners.append(self._library_changed)
        self.part(QLabel, "orderHeading").setText(
            "CONTENDERS" if self._system.round_page else "ORDER"
        )
        self._refresh()
        context.players.attach(self, fight)

    def _add_menus(self) -> None:
        keys = QKeySequence.StandardKey
        encounter = self.menu("E&ncounter")
        self._while_fighting = [
            menu_action(
                encounter, NEXT_TURN_ID, self._system.next_name, partial(self._do, Next()), "N"
            ),
            menu_action(
                encounter, "fight.add_combatant", "Add a combatant", self._add_line.setFocus, "+"
            ),
            menu_action(encounter, "fight.goals", "Goals…", self._edit_goals, "Shift+G"),
            menu_action(
                encounter,
                WORK_ID,
                "Work on a task…",
                self._work_on_task,
                *([GoalMove.TASK.key] if self._system.round_page else []),
            ),
            menu_action(
                encounter, "fight.end", "End the fight", partial(self._do, End()), "Ctrl+E"
            ),
        ]
        menu_action(encounter, "fight.dice", "Whose dice…", self._dice.button.showMenu, "Ctrl+D")
        encounter.addSeparator()
        copy = fill_on_show(QMenu("Copy", encounter), partial(copy_log.choices, self, self.fight))
        encounter.addMenu(copy)
        menu_action(
            encounter,
            "fight.save_report",
            "Save a report…",
            partial(copy_log.save_report, self, self.context.preferences, self.fight),
        )
        menu_action(encounter, "fight.print", "Print cards…", self._print, keys.Print)
        menu_action(
            encounter,
            "fight.discard",
            "Discard this fight",
            lambda: aftermath.discard(self.fight.campaign, self.fight.row),
        )
        menu_action(encounter, "fight.close", "Close the window", self.close, keys.Close)
        edit = self.menu("&Edit")
        menu_action(edit, "edit.undo", "Undo", self._step_back, keys.Undo)
        menu_action(edit, "edit.redo", "Redo", self._step_on, keys.Redo, "Ctrl+Y")
        self.log.view.addAction(
            menu_action(
                edit, "fight.rewind", "Rewind to the selected line", self.log.rewind, "Ctrl+R"
            )
        )
        menu_action(edit, "fight.log", "Go to the log", self._to_the_log, "Ctrl+L")
        self._while_fighting.append(
            menu_action(
                edit, "fight.remark", "Roll dice, or add a note", self._remark.setFocus, "/"
            )
        )
        combatant = self.menu("&Combatant")
        self._while_fighting += self._items.add_to(combatant)
        self._who = CombatantMenu(
            combatant,
            self.context,
            self.fight,
            self.tracker,
            self.action_area,
            self._dice,
            partial(self.beside.tab.set, "stat_block"),
        )
        self._while_fighting += self._who.changes
        view = self.add_common_menus()
        view.addSeparator()
        for number, (tab, title) in enumerate(SIDE_TABS.items(), 1):
            show = partial(self.beside.tab.set, tab)
            menu_action(
                view, f"fight.show_{tab}", f"Show the {title.lower()}", show, f"Ctrl+{number}"
            )
        view.addSeparator()
        odds = menu_action(
            view, "fight.show_odds", "Show the odds", lambda: self._show_odds(odds.isChecked())
        )
        odds.setCheckable(True)
        odds.setChecked(self.context.shows_odds)
        menu_action(
            view, "fight.player_view", "Players’ screen", self._show_players, "Ctrl+Shift+P"
        )
        self.add_players_actions(view)
        menu_action(
            view,
            "fight.rules",
            "The rules in brief",
            partial(stat_block.rules, self, self.fight),
            "Shift+F1",
        )
        moves = [
            Rebindable(kind.id, kind.title, kind.key)
            for kind in self._system.move_kinds
            if kind.key
        ]
        self.finish_menus(edit, self.fight.ruleset.key, [*moves, OWN_DICE] if moves else [])
        self.action_area.keys = lambda: self.keys.current
        self.keys.listeners.append(self._refresh)

    def palette_entries(self, text: str) -> list[PaletteEntry]:
        campaign, wanted = self.fight.campaign, fold(text.strip())
        here = [f for f in self.fight.state.present if wanted in fold(f.name)]
        found = [
            PaletteEntry(f.name, "Select and target", partial(self.tracker.select, f.id))
            for f in here
        ]
        rows = campaign.index.of_kinds(CARD_KINDS)
        for each in search.by_name(rows, wanted.removeprefix("add "))[:20]:
            record = campaign.read(each.id)
            if prints_as_card(record):
                read = partial(stat_block.card, self, self.fight, record)
                found.append(PaletteEntry(each.name, "Read its card", read))
            if isinstance(record, Character):
                join = partial(self._join, [roster.CombatantRequest("1", record)])
                found.append(PaletteEntry(f"Add {each.name}", "To the fight", join))
        return found

    def help(self) -> None:
        """Shows the rule of the chip that has the focus, or else opens the manual."""
        focused = self.focusWidget()
        if isinstance(focused, Button) and focused.accessibleDescription():
            self.banner.tell(focused.accessibleDescription())
        else:
            self.read_manual("fights")

    def _to_the_log(self) -> None:
        self.log.view.setFocus()
        self.log.view.setCurrentIndex(self.log.model.index(self.log.model.rowCount() - 1, 0))

    def _show_players(self) -> None:
        self.context.players.open(self.fight)

    def _show_odds(self, shown: bool) -> None:
        self.context.preferences.put("odds", shown)
        self.action_area.refresh()

    def _edit_goals(self) -> None:
        panels.edit_goals(self, self.fight, self._do)

    def _work_on_task(self) -> None:
        acting = self.tracker.acting
        likeliest = self.tracker.selected() if acting is None else [acting]
        panels.work_on_task(self, self.context, self.fight, self._do, likeliest)

    def _open_rehearsal(self) -> None:
        fight = self.fight
        RehearsalWindow(self, fight.row.name, lambda: Rehearsal(fight.ruleset, fight.state))

    @property
    def _is_closed(self) -> bool:
        return bool(runs.closed_as(self.fight.campaign, self.fight.row.id))

    def _refresh(self) -> None:
        fight, closed = self.fight, self._is_closed
        fighting = not (closed or fight.state.over or fight.action)
        for widget in (self._rehearse, self._end, self._next, self._joining, self._remark):
            widget.setEnabled(fighting)
        self.tracker.is_open_to_changes = fighting
        for action in self._while_fighting:
            action.setEnabled(fighting)
        self._undo.setEnabled(fight.can_undo or closed)
        self._redo.setEnabled(fight.can_redo and not closed)
        self._round.setText(f"Round {fight.state.round}" if fight.state.round else "")
        self._headline.setText(fight.combat.headline(fight.state))
        self._side.refresh()
        self._dice.refresh()
        self._next.rekey(self.keys.current[NEXT_TURN_ID])
        self._goals.refresh(fighting, self.keys.current.get(WORK_ID, ""))
        self.tracker.refresh()
        self._items.refresh()
        self.log.refresh()
        self.beside.fight_changed()
        self.action_area.refresh()
        find = QKeySequence(self.keys.current[PALETTE_ID]).toString(
            QKeySequence.SequenceFormat.NativeText
        )
        self.saved(f"{find} finds any command")
        finish_layout()

    def _library_changed(self, notice: ChangeNotice) -> None:
        self.beside.library_changed()
        if self.fight.row.id in notice.fights:
            self.close()  # an import, or its undoing, has replaced it
        elif self.fight.state.over or f"fights/{self.fight.row.id}" in notice.settings:
            self._refresh()

    def _sides(self) -> Rebuilt[str]:
        def names(_: str) -> list[str]:
            return list(
                dict.fromkeys((*(f.side for f in self.fight.state.fighters), *roster.SIDES))
            )

        def build(side: Bound[str]) -> Combo:
            return Combo(side, {"": "Usual side"} | {n: n for n in names("")}, "Side to join")

        return Rebuilt(self._side, build, names)

    def _join(self, wanted: list[roster.CombatantRequest]) -> None:
        self._do(roster.join_all(self.fight.campaign, self.fight.state, wanted, self._side.value))
        if not (self.fight.state.round or self.fight.action):
            self._add_line.setFocus()  # or the letters of the next name would be commands

    def _picked(self) -> None:
        chosen = self.tracker.chosen()
        if len(chosen) == 1 and not self.fight.state.fighters[chosen[0].ids[0]].left:
            self.action_area.aim_at(chosen[0].ids[0])

    def _step_back(self) -> None:
        if self._is_closed:
            aftermath.reopen(self.fight)
        else:
            self.fight.undo()

    def _step_on(self) -> None:
        if not self._is_closed:
            self.fight.redo()

    def _print(self) -> None:
        if self.fight.row.encounter not in self.fight.campaign.index:
            raise Problem("This fight’s encounter has been deleted.")
        PrintWindow(self, self.context, {(self.fight.row.encounter,): self.fight.row.name})

    def _dice_changed(self) -> None:
        self._dice.refresh()
        self.tracker.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.action_area.page.handle_key(event, self.tracker):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.action_area.page.leave()
        super().closeEvent(event)
        self.fight.listeners.remove(self._refresh)
        self.context.campaign.listeners.remove(self._library_changed)
        self.closed.emit()
