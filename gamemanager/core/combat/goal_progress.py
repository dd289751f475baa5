"""Defines what a fight stores of its goals."""

from typing import Literal

from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.value import Value, replace

GoalStatus = Literal["open", "met", "failed"]


class GoalProgress(Value, frozen=True):
    status: GoalStatus = "open"
    successes: int = 0
    final: bool = False  # the status stays, whatever happens next


UNTOUCHED = GoalProgress()


class FightGoals(Value, frozen=True):
    """Holds a fight's goals, and how far each has got."""

    plan: GoalSet
    progress: dict[str, GoalProgress] = {}  # by the goal's id
    status: GoalStatus = "open"  # of all of them together
    worked: dict[int, int] = {}  # by combatant, the round in which they last worked on a task

    def of(self, goal: Goal) -> GoalProgress:
        return self.progress.get(goal.id, UNTOUCHED)

    def with_progress(self, goal: Goal, progress: GoalProgress) -> "FightGoals":
        return replace(self, progress=self.progress | {goal.id: progress})
