"""The encounter window: the order, the action and the log."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from gamemanager.app import aftermath, roster
from gamemanager.app.campaign import Notice
from gamemanager.app.fight import LiveFight
from gamemanager.core.commands import End, Leave, Next, Remark
from gamemanager.core.errors import Problem
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight import copying, correct
from gamemanager.gui.fight.director import Director
from gamemanager.gui.fight.log import Log
from gamemanager.gui.fight.tracker import Tracker
from gamemanager.gui.press.window import PrintWindow
from gamemanager.gui.rehearsal.window import RehearsalWindow
from gamemanager.gui.sheets.encounter import add_line
from gamemanager.gui.system import Context
from gamemanager.gui.widgets.basics import (
    Button,
    Deed,
    attempt,
    badge,
    fill_on_show,
    item,
    label,
    menu_button,
    shortened,
    squeezable,
)
from gamemanager.gui.widgets.choices import Combo
from gamemanager.gui.widgets.fields import EntryLine
from gamemanager.gui.widgets.layout import Rebuilt, row
from gamemanager.gui.window import Window

DICE = {False: "Dice: rolled for me", True: "Dice: I type my own"}


class FightWindow(Window):
    closed = Signal()

    def __init__(self, context: Context, fight: LiveFight) -> None:
        super().__init__(context, "encounter", [350, 664, 350], grows=1)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{fight.row.name} – Game Manager".replace("[*]", "[*][*]"))
        self.fight, self._system = fight, context.system(fight.ruleset.key)
        self.tracker, self.log = Tracker(fight), Log(fight)
        self.director = Director(context, fight, self.tracker)
        self._do = self.director.do
        self._round, self._side = label(look="strong"), Bound.draft("")
        self._headline = label(tone="warning")
        self._dice = menu_button("Dice", self._dice_choices)
        self._rehearse = Button("Rehearse", self._open_rehearsal)
        self._undo = Button("Undo", self._step_back)
        self._redo = Button("Redo", self._step_on)
        self._end = Button("End fight", partial(self._do, End()))
        self._next = Button(self._system.next_name, partial(self._do, Next()), key="N")
        self._add_line = add_line(context, "Add a combatant", self._join)
        self._joining = row((self._add_line, 1), self._sides())
        self._remark = EntryLine("Roll or note… such as “2d6+1”", lambda t: self._do(Remark(t)))
        self.place(
            "identity",
            squeezable(label(shortened(fight.row.name, 32), "name")),
            badge(context.campaign.rulebook.name_of(fight.row.ruleset, fight.state.variant)),
            self._round,
            self._headline,
        )
        self.place(
            "tools", self._dice, self._rehearse, self._undo, self._redo, self._end, self._next
        )
        self.place("order", (self.tracker, 1), self._joining)
        self.place("action", self.director)
        self.place("log", (self.log, 1), self._remark)
        self._add_menus()
        self.tracker.picked.connect(self._picked)
        self.tracker.clicked.connect(self._picked)  # it may be selected, yet not the target
        self.tracker.doubleClicked.connect(lambda: attempt(self, self._correct))
        fight.listeners.append(self._refresh)
        context.campaign.listeners.append(self._library_changed)
        self._show_dice()
        self._refresh()

    def _add_menus(self) -> None:
        keys = QKeySequence.StandardKey
        encounter = self.menu("E&ncounter")
        self._while_fighting = [
            item(encounter, self._system.next_name, partial(self._do, Next()), "N"),
            item(encounter, "Add a combatant", self._add_line.setFocus, "+"),
            item(encounter, "End the fight", partial(self._do, End()), "Ctrl+E"),
        ]
        encounter.addSeparator()
        copy = fill_on_show(QMenu("Copy", encounter), partial(copying.choices, self, self.fight))
        encounter.addMenu(copy)
        item(encounter, "Print cards…", self._print, keys.Print)
        item(
            encounter,
            "Discard this fight",
            lambda: aftermath.discard(self.fight.campaign, self.fight.row),
        )
        item(encounter, "Close the window", self.close, keys.Close)
        edit = self.menu("&Edit")
        item(edit, "Undo", self._step_back, keys.Undo)
        item(edit, "Redo", self._step_on, keys.Redo, "Ctrl+Y")
        who = self.menu("&Combatant")
        self._while_fighting += [
            item(who, "Correct…", self._correct, "E"),
            item(
                who,
                "Leave the fight",
                lambda: self._do(Leave(tuple(self._subjects()))),
                keys.Delete,
            ),
        ]
        if not self._system.stage:
            act = item(
                who, "Act out of turn", lambda: self.director.refresh(self._subjects()[0]), "O"
            )
            self._while_fighting.append(act)
        if reorder := self._system.reorder:
            self._while_fighting += [
                item(
                    who,
                    "Move up the order",
                    lambda: self._do(reorder(self._subjects()[0], -1)),
                    "Ctrl+Up",
                ),
                item(
                    who,
                    "Move down the order",
                    lambda: self._do(reorder(self._subjects()[0], 1)),
                    "Ctrl+Down",
                ),
            ]
        viewport = self.tracker.viewport()
        self.tracker.customContextMenuRequested.connect(
            lambda at: who.popup(viewport.mapToGlobal(at))
        )
        view = self.add_common_menus()
        view.addSeparator()
        odds = item(view, "Show the odds", lambda: self._show_odds(odds.isChecked()))
        odds.setCheckable(True)
        odds.setChecked(self.context.shows_odds)

    def _show_odds(self, shown: bool) -> None:
        self.context.preferences.put("odds", shown)
        self.director.refresh()

    def _open_rehearsal(self) -> None:
        RehearsalWindow(self, self.fight.row.name, lambda: (self.fight.ruleset, self.fight.state))

    @property
    def _is_closed(self) -> bool:
        return bool(aftermath.closed_as(self.fight.campaign, self.fight.row.id))

    def _refresh(self) -> None:
        fight, closed = self.fight, self._is_closed
        fighting = not (closed or fight.state.over or fight.action)
        for widget in (self._rehearse, self._end, self._next, self._joining, self._remark):
            widget.setEnabled(fighting)
        for action in self._while_fighting:
            action.setEnabled(fighting)
        self._undo.setEnabled(fight.can_undo or closed)
        self._redo.setEnabled(fight.can_redo and not closed)
        self._round.setText(f"Round {fight.state.round}" if fight.state.round else "")
        self._headline.setText(fight.combat.headline(fight.state))
        self._side.refresh()
        self.tracker.refresh()
        self.log.refresh()
        self.director.refresh()
        self.saved("Double-click a combatant to correct them")

    def _library_changed(self, notice: Notice) -> None:
        if self.fight.state.over or f"fights/{self.fight.row.id}" in notice.settings:
            self._refresh()

    def _sides(self) -> Rebuilt[str]:
        def names(_: str) -> list[str]:
            return list(
                dict.fromkeys((*(f.side for f in self.fight.state.fighters), *roster.SIDES))
            )

        def build(side: Bound[str]) -> Combo:
            return Combo(side, {"": "Usual side"} | {n: n for n in names("")}, "Side to join")

        return Rebuilt(self._side, build, names)

    def _join(self, wanted: roster.Wanted) -> None:
        self._do(roster.join(self.fight.campaign, wanted, self._side.value))
        if not (self.fight.state.round or self.fight.action):
            self._add_line.setFocus()  # or the letters of the next name would be commands

    def _subjects(self) -> list[int]:
        """Those selected, or else whoever's turn it is."""
        acting = self.tracker.acting
        if found := self.tracker.selected() or ([] if acting is None else [acting]):
            return found
        raise Problem("Select a combatant first.")

    def _picked(self) -> None:
        if len(selected := self.tracker.selected()) == 1:
            self.director.aim_at(selected[0])

    def _correct(self) -> None:
        if self._next.isEnabled():
            correct.ask(self, self.context, self.fight, self._subjects()[0])

    def _step_back(self) -> None:
        if self._is_closed:
            aftermath.reopen(self.fight)
        else:
            self.fight.undo()

    def _step_on(self) -> None:
        if not self._is_closed:
            self.fight.redo()

    def _print(self) -> None:
        if self.fight.row.encounter not in self.fight.campaign.rows:
            raise Problem("This fight’s encounter has been deleted.")
        PrintWindow(self, self.context, {(self.fight.row.encounter,): self.fight.row.name})

    def _dice_choices(self) -> list[tuple[str, Deed | None]]:
        return [(text, partial(self._set_dice, own)) for own, text in DICE.items()]

    def _set_dice(self, own: bool) -> None:
        self.context.preferences.put("own dice", own)
        self._show_dice()

    def _show_dice(self) -> None:
        self._dice.setText(DICE[self.context.preferences.get("own dice", False)] + " ▾")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.director.stage.take(event):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.fight.listeners.remove(self._refresh)
        self.context.campaign.listeners.remove(self._library_changed)
        self.closed.emit()
