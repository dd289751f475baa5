"""Defines the goals that win or lose an encounter. All of them are house rules."""

from collections.abc import Mapping
from typing import Literal

import msgspec

from gamemanager.core.text import counted
from gamemanager.core.value import Value, new_id, replace

GoalKind = Literal["hold", "task", "capture", "escape", "protect", "deadline"]
LOSING_KINDS: tuple[GoalKind, ...] = ("protect", "deadline")  # these can only lose a fight
MOST_GOALS, HIGHEST_NUMBER = 12, 99


class TaskCheck(Value, frozen=True):
    """Says what is rolled for a task under one rule system."""

    skill: str = ""
    difficulty: int | None = None  # None for the rule system's usual one


class Goal(Value, frozen=True, kw_only=True):
    id: str = msgspec.field(default_factory=new_id)
    kind: GoalKind
    number: int = 3  # of rounds, or of a task's successes
    text: str = ""  # what the task is, or what happens at the deadline
    record: str = ""  # whom it is about; if empty, the whole side
    name: str = ""  # theirs when they were chosen, which tells copies of one record apart
    checks: dict[str, TaskCheck] = {}  # by rule system
    public: bool = True

    @property
    def can_win(self) -> bool:
        return self.kind not in LOSING_KINDS

    def check(self, ruleset: str) -> TaskCheck:
        return self.checks.get(ruleset, TaskCheck())

    @property
    def brief(self) -> str:
        """Describes the goal in a few words, without a name that may since have changed."""
        return {
            "hold": f"hold out {counted(self.number, 'round')}",
            "task": self.text.strip() or "finish a task",
            "capture": "take someone alive",
            "escape": "get away",
            "protect": "keep someone standing",
            "deadline": f"by round {self.number}",
        }[self.kind]


class GoalSet(Value, frozen=True, kw_only=True):
    """Holds one side's goals, and says how those that can win combine."""

    side: str
    goals: tuple[Goal, ...] = ()
    needs_all: bool = True  # or else any one of them wins

    def find(self, goal_id: str) -> Goal | None:
        return next((goal for goal in self.goals if goal.id == goal_id), None)

    def repointed(self, new_ids: Mapping[str, str]) -> "GoalSet":
        goals = (replace(g, record=new_ids.get(g.record, g.record)) for g in self.goals)
        return replace(self, goals=tuple(goals))

    @property
    def brief(self) -> str:
        wins = (", " if self.needs_all else " or ").join(g.brief for g in self.goals if g.can_win)
        words = ", ".join(filter(None, (wins, *(g.brief for g in self.goals if not g.can_win))))
        return words[:1].upper() + words[1:]

    def fault(self) -> str:
        """Says what is wrong with goals that the window would not have allowed, if anything."""
        if len(self.goals) > MOST_GOALS:
            return f"An encounter has at most {MOST_GOALS} goals."
        if len({goal.id for goal in self.goals}) < len(self.goals):
            return "Two goals have the same id."
        if not all(1 <= goal.number <= HIGHEST_NUMBER for goal in self.goals):
            return f"A goal’s rounds or successes must be from 1 to {HIGHEST_NUMBER}."
        checks = (check for goal in self.goals for check in goal.checks.values())
        if any(abs(check.difficulty or 0) > HIGHEST_NUMBER for check in checks):
            return f"A task’s difficulty must be from −{HIGHEST_NUMBER} to {HIGHEST_NUMBER}."
        return ""
