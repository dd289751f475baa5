"""Says how goals and ways out work under Violence. All of this is house."""

from gamemanager.core.combat.goals import upkeep
from gamemanager.core.combat.goals.commands import record_work, require_open_task, task_remark
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.state import GoalRules
from gamemanager.core.records.goals import Goal
from gamemanager.core.text import fold
from gamemanager.rulesets.violence.check_rules import DIFFICULTY
from gamemanager.rulesets.violence.combat.rolls import ADVANTAGE
from gamemanager.rulesets.violence.commands import checks, suppression
from gamemanager.rulesets.violence.model.profiles import SHEET
from gamemanager.rulesets.violence.model.state import ViolenceFight, ViolenceFighter, ViolenceScene


class ViolenceWork(checks.Check, frozen=True, kw_only=True, tag="Work"):
    """Works on a task with a check, which gives one success if it passes."""

    goal: str

    def outlook(self, state: ViolenceFight) -> tuple[str, str]:
        remark = f"{task_remark(state, self.goal)}. A pass adds one (house)."
        return super().outlook(state)[0], remark

    def resolve(self, scene: ViolenceScene) -> None:
        require_open_task(scene, self.actor, self.goal)
        if suppression.face_fire(scene, self.actor, False, self.adjust):
            passed = checks.attempt(scene, self.actor, self.what, self.difficulty, self.adjust)
            record_work(scene, self.actor, self.goal, int(passed))


def _work(state: ViolenceFight, who: int, goal: Goal) -> ViolenceWork:
    """Invokes the task's skill as an Advantage, for somebody who has it."""
    check, adjust = goal.check(SHEET.ruleset), AS_OFFERED
    skills = (skill.name for skill in state.fighters[who].sheet.skills)
    if skill := next((s for s in skills if fold(s) == fold(check.skill.strip())), ""):
        adjust = adjust.add("test", skill, unit=ADVANTAGE)
    difficulty = DIFFICULTY.usual if check.difficulty is None else check.difficulty
    return ViolenceWork(who, difficulty, "Work on the task", adjust, goal=goal.id)


GOALS = GoalRules[ViolenceFight, ViolenceFighter](
    after_command=upkeep.after_command,
    work=_work,
    spend_action=lambda scene, who: suppression.face_fire(scene, who, True, AS_OFFERED),
    is_dead=lambda fighter: fighter.dead,
    is_away=lambda fighter: fighter.driven_off > 0,
)
