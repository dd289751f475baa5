"""Builds the menu by which the selected combatants flee, give up, come back or are carried."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.state import Command
from gamemanager.core.combat.ways_out.carrying import Carry, Drag, PutDown
from gamemanager.core.combat.ways_out.commands import ComeBack, Surprise, TakeWayOut
from gamemanager.core.errors import Problem, Refusal
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight.panels.still_present import check_still_present
from gamemanager.gui.fight.tracker import Tracker
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.widgets.basics import banner_of, hint, menu_action
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.layout import column, labelled

CARRYING = (
    "The bearer has −2 on their rolls, and takes them along on fleeing. "
    "Lifting uses an action (house)."
)
DRAGGING = "They are out of the fight, and whoever drags them stays in. It uses an action (house)."


class WaysOutMenu:
    def __init__(
        self,
        menu: QMenu,
        fight: LiveFight,
        tracker: Tracker,
        do: RunCommand,
        subjects: Callable[[], list[int]],
    ) -> None:
        self._fight, self._tracker, self._do, self._subjects = fight, tracker, do, subjects
        self._window: QWidget = tracker.window()
        ways = QMenu("Ways out", menu)
        commands: list[tuple[str, str, Callable[[], None], str]] = [
            ("flee", "Flee", partial(self._leave, "fled"), "Shift+F"),
            ("surrender", "Surrender", partial(self._leave, "surrendered"), "Shift+S"),
            ("capture", "Take prisoner", partial(self._leave, "captured"), "Shift+P"),
            ("come_back", "Come back", lambda: do(ComeBack(tuple(subjects()))), "Shift+B"),
            ("carry", "Carry, or put down", self._carry, "Shift+C"),
            (
                "drag",
                "Drag off",
                partial(self._move_somebody, Drag, "Drag off", DRAGGING),
                "Shift+D",
            ),
        ]
        self.actions: list[QAction] = [menu.addMenu(ways)]
        for name, text, callback, key in commands:
            self.actions.append(menu_action(ways, f"combatant.{name}", text, callback, key))
        self.actions.append(
            menu_action(menu, "combatant.surprise", "Surprised, or not", self._surprise)
        )

    def _try(self, command: Command) -> None:
        """Makes a command. If the rules refuse it, the GM is offered the chance to overrule."""
        objection, banner = self._fight.objection(command), banner_of(self._window)
        if isinstance(objection, Refusal) and banner:
            state = self._fight.state

            def overrule() -> None:
                if self._fight.state != state:
                    raise Problem("The fight has moved on. Choose the command again.")
                self._do(command, False, True)

            banner.tell(str(objection), "bad", {"Overrule": overrule})
        else:
            self._do(command)

    def _leave(self, how: Literal["fled", "surrendered", "captured"]) -> None:
        self._try(TakeWayOut(tuple(self._subjects()), how))

    def _surprise(self) -> None:
        who = self._subjects()
        self._do(Surprise(tuple(who), not set(who) <= set(self._fight.state.surprised)))

    def _carry(self) -> None:
        carried = self._fight.state.carried
        involved = {*self._subjects()}
        if bearers := [who for who, load in carried.items() if involved & {who, load}]:
            self._do(PutDown(bearers[0]))
        else:
            self._move_somebody(Carry, "Carry", CARRYING)

    def _move_somebody(self, kind: type[Carry | Drag], verb: str, about: str) -> None:
        """Does it at once if it is plain who moves whom, and otherwise asks."""
        state, combat, selected = self._fight.state, self._fight.combat, self._tracker.selected()
        up = {f.id: f.name for f in state.present if combat.is_standing(state, f)}
        lying = (f for f in state.present if not (f.id in up or combat.goals.has_got_away(f)))
        down = {f.id: f.name for f in lying if f.id not in state.carried.values()}
        if not (up and down):
            raise Problem("Nobody is lying there to be moved." if up else "Nobody is standing.")
        acting = self._tracker.acting
        actors = [acting] if acting in up else [who for who in selected if who in up]
        loads = [who for who in selected if who in down]
        if len(actors) == len(loads) == 1 and actors[0] is not None:
            self._try(kind(actors[0], loads[0]))
            return
        fighters = state.fighters
        side = fighters[[*loads, *(who for who in actors if who is not None), *down][0]].side
        actor = Bound.draft(
            min(up, key=lambda who: (who not in actors, fighters[who].side != side))
        )
        load = Bound.draft(
            min(down, key=lambda who: (who not in loads, fighters[who].side != side))
        )

        def go() -> None:
            check_still_present(self._fight.state, fighters[actor.value], fighters[load.value])
            self._try(kind(actor.value, load.value))

        content = column(
            labelled("Whom", (Combo(load, down, "Who is moved"), 1)),
            labelled("By", (Combo(actor, up, "Who moves them"), 1)),
            hint(about),
        )
        Panel(self._window, verb, content, {verb: go})
