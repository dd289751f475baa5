"""Says how goals and ways out work under Infinitas. All but the penalty for surprise is house."""

from gamemanager.core.combat.goals import upkeep
from gamemanager.core.combat.goals.commands import record_work, require_open_task, task_remark
from gamemanager.core.combat.rolls.modifiers import Modifier, Offer
from gamemanager.core.combat.state import Condition, GoalRules
from gamemanager.core.records.goals import Goal
from gamemanager.core.text import fold, signed
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas.combat.commands import RollAlone
from gamemanager.rulesets.infinitas.combat.contest import Contender, Contest, InfinitasScene
from gamemanager.rulesets.infinitas.sheet import SHEET

SURPRISED = Condition("Surprised", -2, until="rounds")  # for rules that have lost the preset


def _sit_out(scene: InfinitasScene, who: int) -> bool:
    """Uses up a contender's roll in the coming round. They still share their side's loss."""
    me, coming = scene[who], scene.state.round + 1
    if not me.contending:
        scene.forbid(f"{me.name} is out of the contest.")
    elif me.busy_in == coming:
        scene.forbid(f"{me.name} is already busy in round {coming}.")
    scene.put(replace(me, busy_in=coming))
    scene.say(
        "{:name} is busy, and will not roll in round {} (house).", me.name, coming, tone="muted"
    )
    return True


class InfinitasWork(RollAlone, frozen=True, kw_only=True, tag="Work"):
    """Works on a task with a check, in place of a roll in the coming round."""

    goal: str

    def offers(self, state: Contest) -> list[Offer]:
        """Starts with whatever already hinders or helps them, other than a weapon."""
        (offer,), me = super().offers(state), state.fighters[self.actor]
        now = {m.key: m for m in state.own_modifiers(me) if m.key not in ("skill", "equipment")}
        offered: list[Modifier] = [now.pop(each.key, each) for each in offer.modifiers]
        return [replace(offer, modifiers=(*offered, *now.values()))]

    def outlook(self, state: Contest) -> tuple[str, str]:
        remark = "A pass adds one, and they do not roll in the coming round (house)."
        headline = f"{super().outlook(state)[0]} against d6 {signed(self.against or 0)}"
        return headline, f"{task_remark(state, self.goal)}. {remark}"

    def resolve(self, scene: InfinitasScene) -> None:
        require_open_task(scene, self.actor, self.goal)
        _sit_out(scene, self.actor)
        record_work(scene, self.actor, self.goal, int(self.roll(scene)))


def _work(state: Contest, who: int, goal: Goal) -> InfinitasWork:
    check = goal.check(SHEET.ruleset)
    known = (way for way in state.fighters[who].sheet.skills if fold(way) == fold(check.skill))
    way = next(known, check.skill.strip() or "No skill")
    return InfinitasWork(who, way, against=check.difficulty or 0, goal=goal.id)


def _surprise(scene: InfinitasScene, who: int, surprised: bool) -> None:
    me, name = scene[who], SURPRISED.name
    presets = tuple(each for each in me.stance.presets if each != name)
    conditions = tuple(each for each in me.conditions if each.name != name)
    if surprised and any(preset.name == name for preset in scene.state.rules.presets):
        presets += (name,)
    elif surprised:
        conditions += (SURPRISED,)
    scene.put(replace(me, stance=replace(me.stance, presets=presets), conditions=conditions))


GOALS = GoalRules[Contest, Contender](
    after_command=upkeep.after_command,
    work=_work,
    spend_action=_sit_out,
    is_dead=lambda fighter: fighter.dead,
    is_away=lambda fighter: fighter.withdrawn,
    has_turns=False,
    surprise=_surprise,
    surprise_means="They roll at a penalty in round 1.",
)
