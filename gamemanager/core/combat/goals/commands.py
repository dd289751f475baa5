"""Defines the commands that change a fight's goals, and what all work on a task has in common."""

from gamemanager.core.combat.goal_progress import FightGoals, GoalProgress, GoalStatus
from gamemanager.core.combat.goals import wording
from gamemanager.core.combat.goals.subjects import subjects
from gamemanager.core.combat.state import Command, F, FightState, NeutralScene, S, Scene
from gamemanager.core.errors import Problem
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.text import listed
from gamemanager.core.value import replace


def find_goal(state: FightState, goal_id: str) -> tuple[FightGoals, Goal]:
    if state.goals and (goal := state.goals.plan.find(goal_id)):
        return state.goals, goal
    raise Problem("That goal is no longer part of the fight.")


class SetGoals(Command, frozen=True, tag="SetGoals"):
    """Replaces the goals. A task keeps its successes, and a goal that changes is judged afresh."""

    plan: GoalSet

    def resolve(self, scene: NeutralScene) -> None:
        if fault := self.plan.fault():
            raise Problem(fault)
        if not self.plan.goals:
            scene.state = replace(scene.state, goals=None)
            scene.say("The fight has no goals now.", tone="muted")
            return
        was, progress = scene.state.goals or FightGoals(GoalSet(side="")), {}
        for goal in self.plan.goals:
            if old := was.plan.find(goal.id):
                is_same = replace(old, public=goal.public, text=goal.text) == goal
                is_same = is_same and was.plan.side == self.plan.side
                progress[goal.id] = replace(was.of(old), final=is_same and was.of(old).final)
        scene.state = replace(scene.state, goals=replace(was, plan=self.plan, progress=progress))
        sentences = (wording.sentence_in(scene.state, goal) for goal in self.plan.goals)
        scene.say("Goals for {:name} (house): {}.", self.plan.side, ". ".join(sentences))


class MarkGoal(Command, frozen=True, tag="MarkGoal"):
    """The GM rules that a goal is met or has failed. "open" leaves it to the rules again."""

    goal: str
    status: GoalStatus

    def resolve(self, scene: NeutralScene) -> None:
        goals, goal = find_goal(scene.state, self.goal)
        ruled = GoalProgress(self.status, goals.of(goal).successes, final=self.status != "open")
        scene.state = replace(scene.state, goals=goals.with_progress(goal, ruled))
        words, tone = wording.sentence_in(scene.state, goal), wording.TONES[self.status]
        scene.say("The GM rules. {}: {}.", wording.NEWS[self.status], words, tone=tone)


class AddSuccesses(Command, frozen=True, tag="AddSuccesses"):
    """The GM adds successes to a task without a roll, or takes some away."""

    goal: str
    successes: int

    def resolve(self, scene: NeutralScene) -> None:
        if find_goal(scene.state, self.goal)[1].kind != "task":
            raise Problem("Only a task has successes.")
        _add(scene, self.goal, self.successes)


def _add(scene: Scene[S, F], goal_id: str, successes: int) -> None:
    goals, goal = find_goal(scene.state, goal_id)
    done = max(0, min(goal.number, goals.of(goal).successes + successes))
    goals = goals.with_progress(goal, replace(goals.of(goal), successes=done))
    scene.state = replace(scene.state, goals=goals)
    if scene.watched:
        count = "{}: {:good}" if successes > 0 else "{}: {:muted}"
        scene.say(count, wording.sentence(goal, ""), f"{done} of {goal.number}")


def open_tasks(state: FightState, who: int) -> list[Goal]:
    """Returns the unfinished tasks that a combatant is allowed to work on."""
    goals = state.goals
    if goals is None:
        return []
    tasks = (g for g in goals.plan.goals if g.kind == "task" and goals.of(g).status == "open")
    return [task for task in tasks if any(each.id == who for each in subjects(state, task))]


def task_remark(state: FightState, goal_id: str) -> str:
    goals, goal = find_goal(state, goal_id)
    return f"{wording.sentence(goal, '')}: {goals.of(goal).successes} of {goal.number} so far"


def require_open_task(scene: Scene[S, F], who: int, goal_id: str) -> None:
    goals, goal = find_goal(scene.state, goal_id)
    if goal.kind != "task" or goals.of(goal).status != "open":
        raise Problem("That is not a task that is still open.")
    if who not in [each.id for each in subjects(scene.state, goal)]:
        named = listed((each.name for each in subjects(scene.state, goal)), "or") or goal.name
        scene.forbid(f"Only {named if goal.record else goals.plan.side} can work on this task.")
    if goals.worked.get(who) == scene.combat.goals.rounds_played(scene.state) + 1:
        scene.forbid(f"{scene[who].name} has already worked on a task this round.")


def record_work(scene: Scene[S, F], who: int, goal_id: str, successes: int) -> None:
    goals, round = find_goal(scene.state, goal_id)[0], scene.combat.goals.rounds_played(scene.state)
    scene.state = replace(scene.state, goals=replace(goals, worked=goals.worked | {who: round + 1}))
    _add(scene, goal_id, successes)
