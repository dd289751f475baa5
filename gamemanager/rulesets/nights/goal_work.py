"""Says how goals and ways out work under 1001 Nights. All of this is house."""

from collections.abc import Iterator
from typing import ClassVar

from gamemanager.core.combat.goals import upkeep
from gamemanager.core.combat.goals.commands import record_work, require_open_task, task_remark
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.combat.state import GoalRules
from gamemanager.core.records.goals import Goal
from gamemanager.rulesets.nights.check_rules import USUAL_SKILL
from gamemanager.rulesets.nights.combat import interrupts, ties, turns
from gamemanager.rulesets.nights.commands.skill_actions import SkillAction
from gamemanager.rulesets.nights.model.sheet import SHEET
from gamemanager.rulesets.nights.model.state import (
    FULL,
    SLOW,
    NightsFight,
    NightsFighter,
    NightsScene,
)


class NightsWork(SkillAction, frozen=True, kw_only=True, tag="Work"):
    """Works on a task for the whole turn, as for any action outside combat. Each success counts."""

    goal: str
    skill: str
    difficulty: int = 0
    enough: ClassVar[int | None] = None
    deliberate: ClassVar[bool] = True

    def terms(self, state: NightsFight) -> tuple[str, int, str]:
        return self.skill, FULL, "for the task"

    def extra(self, state: NightsFight) -> Iterator[Modifier]:
        yield Modifier("difficulty", "Difficulty", self.difficulty)

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        remark = f"A whole turn. {task_remark(state, self.goal)}. Every success counts (house)."
        return f"{self.skill}, {super().outlook(state)[0]}", remark

    def validate(self, scene: NightsScene) -> None:
        require_open_task(scene, self.actor, self.goal)

    def result(self, scene: NightsScene, successes: int) -> None:
        record_work(scene, self.actor, self.goal, successes)
        ties.await_the_rest(scene, self.actor)


def _work(state: NightsFight, who: int, goal: Goal) -> NightsWork:
    check = goal.check(SHEET.ruleset)
    skill = check.skill or USUAL_SKILL
    return NightsWork(actor=who, goal=goal.id, skill=skill, difficulty=check.difficulty or 0)


def _spend_slow_action(scene: NightsScene, who: int) -> bool:
    if reason := _why_held(scene.state, scene[who]):
        scene.forbid(f"{scene[who].name} {reason}.")
    turns.pay(scene, who, SLOW)
    return interrupts.goes_ahead(scene, who)


def _why_held(state: NightsFight, fighter: NightsFighter) -> str:
    if fighter.held_by is not None:
        return "is grappled"
    return "is immobilised" if state.effects(fighter).suffers("Immobile") else ""


GOALS = GoalRules[NightsFight, NightsFighter](
    after_command=upkeep.after_command,
    work=_work,
    spend_action=_spend_slow_action,
    is_dead=lambda fighter: fighter.dead,
    why_held=_why_held,
    task_skills=lambda state: [
        *dict.fromkeys((USUAL_SKILL, *(s.name for s in state.rules.skills)))
    ],
)
