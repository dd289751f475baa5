"""Puts goals and their progress into words."""

from collections.abc import Callable
from typing import NamedTuple

from gamemanager.core.combat.goal_progress import FightGoals, GoalStatus
from gamemanager.core.combat.goals.subjects import subjects
from gamemanager.core.combat.state import Combatant, FightState, NeutralCombatRules
from gamemanager.core.records.gm_only_text import visible
from gamemanager.core.records.goals import Goal, GoalKind, GoalSet
from gamemanager.core.text import counted, dotted
from gamemanager.core.value import replace

NEWS: dict[GoalStatus, str] = {"open": "Open again", "met": "Goal met", "failed": "Goal failed"}
TONES: dict[GoalStatus, str] = {"open": "warning", "met": "good", "failed": "bad"}
RESULTS: dict[GoalKind, tuple[str, str]] = {"deadline": ("in time", "too late")}
Namer = Callable[[Combatant], str]


class GoalLine(NamedTuple):
    """Describes one goal of a running fight."""

    id: str
    kind: GoalKind
    text: str
    status: GoalStatus
    done: int = 0
    needed: int = 0  # 0 for a goal with nothing to count
    remark: str = ""
    public: bool = True
    is_alternative: bool = False  # one of several, of which any one wins

    @property
    def result(self) -> str:
        """Says in a word or two how the goal has turned out, or nothing while it is open."""
        words = RESULTS.get(self.kind, ("met", "failed"))
        return "" if self.status == "open" else words[self.status == "failed"]

    @property
    def state_in_words(self) -> str:
        count = f"{self.done} of {self.needed}" if self.needed else ""
        return dotted(count, self.remark, self.result)

    @property
    def in_words(self) -> str:
        return f"{self.text} ({self.state_in_words})" if self.state_in_words else self.text


def sentence(goal: Goal, name: str, copies: int = 1) -> str:
    """Words a goal, given the name of whom it is about and how many of them there are."""
    text, name = goal.text.strip().rstrip("."), name or "someone"
    one = f"any {name}" if copies > 1 else name
    every = f"every {name}" if copies > 1 else name
    words = {
        "hold": f"Hold out for {counted(goal.number, 'round')}",
        "task": text or "Finish the task",
        "capture": f"Take {one} alive",
        "escape": f"Get {every} away" if goal.record else "Everyone alive gets away",
        "protect": f"Keep {every} standing",
        "deadline": f"{text or 'Time runs out'} after round {goal.number}",
    }[goal.kind]
    return words[0].upper() + words[1:]


def _own_name(fighter: Combatant) -> str:
    return fighter.name


def sentence_in(state: FightState, goal: Goal, name_of: Namer = _own_name) -> str:
    who = subjects(state, goal) if goal.record else []
    if len(who) > 1:
        return sentence(goal, name_of(who[0]).rstrip("0123456789").strip(), len(who))
    return sentence(goal, name_of(who[0]) if who else goal.name)


def how_they_combine(plan: GoalSet) -> str:
    """Says in plain words what wins and what loses."""
    wins = sum(goal.can_win for goal in plan.goals)
    if not wins:
        return "Won by beating every foe. Lost as soon as a goal fails."
    if wins == 1 and len(plan.goals) == 1:
        return "Won when the goal is met. Lost if it fails."
    if plan.needs_all or wins == 1:
        return "Won when every goal is met. Lost as soon as one fails."
    losing = ", or as soon as any other goal does" if wins < len(plan.goals) else ""
    return f"Won when any one winning goal is met. Lost if they all fail{losing}."


def verdict(goals: FightGoals) -> str:
    """Says how the goals have decided the fight, or nothing if they have not."""
    if goals.status == "open":
        return ""
    return f"The fight is {'won' if goals.status == 'met' else 'lost'} for {goals.plan.side}."


def _line(combat: NeutralCombatRules, state: FightState, goal: Goal, name_of: Namer) -> GoalLine:
    assert state.goals
    progress, played = state.goals.of(goal), combat.goals.rounds_played(state)
    text, who = sentence_in(state, goal, name_of), subjects(state, goal)
    line = GoalLine(goal.id, goal.kind, text, progress.status, public=goal.public)
    plan = state.goals.plan
    if goal.can_win and not plan.needs_all and sum(each.can_win for each in plan.goals) > 1:
        line = line._replace(is_alternative=True)
    if goal.kind in ("task", "hold"):
        done = progress.successes if goal.kind == "task" else played
        line = line._replace(done=min(done, goal.number), needed=goal.number)
    elif goal.kind == "escape":
        living = [each for each in who if not combat.goals.is_dead(each)]
        if len(living) > 1:
            line = line._replace(
                done=sum(map(combat.goals.has_got_away, living)), needed=len(living)
            )
    elif goal.kind == "deadline" and progress.status == "open" and not state.over:
        left = goal.number - played
        line = line._replace(remark=f"{left} rounds left" if left > 1 else "last round")
    if not who and (goal.record or goal.kind in ("capture", "protect")):
        line = line._replace(remark="not in this fight")
    return line


def _winning_first(state: FightState) -> list[Goal]:
    return sorted(state.goals.plan.goals if state.goals else (), key=lambda goal: not goal.can_win)


def goal_lines(combat: NeutralCombatRules, state: FightState) -> list[GoalLine]:
    """Describes every goal for the GM."""
    return [_line(combat, state, goal, _own_name) for goal in _winning_first(state)]


def public_goal_lines(
    combat: NeutralCombatRules, state: FightState, name_of: Namer = _own_name
) -> list[GoalLine]:
    """Describes the public goals, but for any about somebody whom the players cannot see."""

    def is_seen(goal: Goal) -> bool:
        if not goal.record and goal.kind != "escape":
            return goal.kind not in ("capture", "protect")
        who = subjects(state, goal)
        return bool(who) and not any(each.hidden or each.arrives for each in who)

    goals = (goal for goal in _winning_first(state) if goal.public and is_seen(goal))
    return [_line(combat, state, replace(g, text=visible(g.text)), name_of) for g in goals]
