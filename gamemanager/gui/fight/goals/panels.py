"""Shows the panels that change a running fight's goals, and that work on a task out of turn."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library import encounter_goals
from gamemanager.core.combat.goals.commands import SetGoals, open_tasks
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.records.goals import GoalSet
from gamemanager.gui.actions.move_page import MovePage, OfferedTurn
from gamemanager.gui.actions.task_move import task_moves
from gamemanager.gui.bound import Bound
from gamemanager.gui.goals.editor import GoalEditor, GoalSetting
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.shell.context import Context, Move
from gamemanager.gui.widgets.basics import hint
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.layout import column, row, scrolled, section


def edit_goals(parent: QWidget, fight: LiveFight, do: RunCommand) -> None:
    state = fight.state
    sides = list(dict.fromkeys(fighter.side for fighter in state.fighters))
    before = state.goals.plan if state.goals else GoalSet(side=encounter_goals.usual_side(sides))
    plan = Bound.draft(before)
    setting = GoalSetting(fight.ruleset.key, encounter_goals.candidates_in(state), sides)

    def apply() -> None:
        if plan.value != before:
            do(SetGoals(plan.value))

    content = scrolled(
        GoalEditor(fight.campaign, plan, lambda: setting),
        hint("This changes this fight only. A task keeps the successes that it has."),
        pad=(0, 0, 4, 0),
    )
    Panel(parent, "Goals", content, {"Apply": apply}, (860, 540))


class _WorkPanel(Panel):
    def __init__(
        self, parent: QWidget, context: Context, fight: LiveFight, do: RunCommand, who: list[int]
    ) -> None:
        self._context, self._fight, self._do = context, fight, do
        self._page, worker = MovePage(fight), Bound.draft(who[0])
        names = {each: fight.state.fighters[each].name for each in sorted(who)}
        content = column(
            row(section("Who", Combo(worker, names, "Who works")), pad=(20, 0, 20, 0)),
            (self._page, 1),
        )
        worker.watch(self._offer)
        self._page.title.hide()  # the choice above it gives the name
        super().__init__(parent, "Work on a task", content, {}, (680, 560))
        fight.listeners.append(self.reject)  # what it shows is out of date
        self.finished.connect(partial(_stop_listening, fight, self.reject))

    def _offer(self, who: int) -> None:
        state, shows_odds = self._fight.state, self._context.shows_odds
        moves = task_moves(self._fight.combat, state, who)
        self._page.offer(OfferedTurn(state.fighters[who].name, moves, self._make, {}, shows_odds))

    def _make(self, move: Move, command: Command, by_hand: bool, overruled: bool) -> None:
        self._do(command, by_hand, overruled)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._page.handle_key(event):
            super().keyPressEvent(event)


def _stop_listening(fight: LiveFight, listener: Callable[[], None], result: int) -> None:
    if listener in fight.listeners:
        fight.listeners.remove(listener)


def work_on_task(
    parent: QWidget, context: Context, fight: LiveFight, do: RunCommand, likeliest: list[int]
) -> None:
    """Offers a task's check to anybody who could make it, starting with one who has not yet."""
    state, combat = fight.state, fight.combat
    able = [f.id for f in state.present if combat.is_standing(state, f) and open_tasks(state, f.id)]
    if not (able and state.goals):
        raise Problem("There is no open task that anybody standing could work on.")
    worked, round = state.goals.worked, combat.goals.rounds_played(state) + 1
    able.sort(key=lambda who: (worked.get(who) == round, who not in likeliest, who not in worked))
    _WorkPanel(parent, context, fight, do, able)
