"""Offers work on a goal's task as a move, under any rule system."""

from functools import partial
from typing import Protocol, cast

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.goals.commands import open_tasks
from gamemanager.core.combat.goals.wording import sentence
from gamemanager.core.combat.state import Command, FightState, NeutralCombatRules
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Move, MoveKind
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.layout import section


class GoalMove(MoveKind):
    TASK = "move.task", "Task", "Shift+T"


class _Work(Protocol):
    """Matches each rule system's command for working on a task."""

    @property
    def goal(self) -> str: ...


def _form(names: dict[str, str], work: dict[str, Command], command: Bound[Command]) -> QWidget:
    chosen = command.via(lambda now: cast(_Work, now).goal, lambda _, goal: work[goal])
    return section("Task", segments(chosen, names, numbered=len(names) > 1))


def task_moves(combat: NeutralCombatRules, state: FightState, actor: int) -> list[Move]:
    """Returns the one move that works on any task open to a combatant, or else none."""
    tasks = open_tasks(state, actor)
    if not tasks:
        return []
    work = {task.id: combat.goals.work(state, actor, task) for task in tasks}
    form = partial(_form, {task.id: sentence(task, "") for task in tasks}, work)
    return [Move(GoalMove.TASK, "Work on it", work[tasks[0].id], form, hostile=False)]


def with_task_move(
    combat: NeutralCombatRules, state: FightState, actor: int, moves: list[Move]
) -> list[Move]:
    """Adds the task to a combatant's moves. It leads if it is theirs alone, or they have begun."""
    if not state.goals:
        return moves
    task, last = task_moves(combat, state, actor), state.goals.worked.get(actor)
    this_round = combat.goals.rounds_played(state) + 1
    is_theirs = last == this_round - 1 or any(each.record for each in open_tasks(state, actor))
    return [*task, *moves] if is_theirs and last != this_round else [*moves, *task]
