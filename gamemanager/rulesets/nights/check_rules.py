"""Turns a request for a check into a SkillRoll, whose difficulty adds or takes away dice."""

from collections.abc import Sequence

from gamemanager.core.combat.checks import (
    CheckRequest,
    CheckRules,
    DifficultyScale,
    PreparedCheck,
    SkillChoice,
)
from gamemanager.core.combat.logs.log import LogLine, Rolled
from gamemanager.core.combat.rolls.modifiers import Adjustments, Modifier
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.commands.skill_actions import SkillRoll
from gamemanager.rulesets.nights.model.state import NightsFight

USUAL_SKILL = "Observation"
DIFFICULTY = DifficultyScale(
    "Extra dice", "Dice added for an easy attempt, or taken away for a hard one.", 0, -10, 10
)


def prepare(state: NightsFight, request: CheckRequest) -> PreparedCheck:
    ratings = state.fighters[0].sheet.skills
    names = list(dict.fromkeys((*(skill.name for skill in state.rules.skills), *ratings)))
    skill = request.skill or (names[0] if names and USUAL_SKILL not in names else USUAL_SKILL)
    command = SkillRoll(actor=0, skill=skill, adjust=request.adjust)
    offers = command.offers(state)
    if request.difficulty:
        difficulty = offers[0].roll, Modifier("difficulty", "Difficulty", request.difficulty)
        adjust = Adjustments(request.adjust.switched, (*request.adjust.added, difficulty))
        command = replace(command, adjust=adjust)
    skills = [SkillChoice(name, ratings.get(name, 0)) for name in names]
    return PreparedCheck(command, offers, skill, skills, skill)


def verdict(lines: Sequence[LogLine]) -> LogLine:
    """Returns the dice as they lie after any prayer, and the last line."""
    rolled = [part for line in lines for part in line.parts if isinstance(part, Rolled)]
    last = lines[-1]
    if not rolled or not rolled[-1].faces:
        return last
    return LogLine("{} " + last.template, (rolled[-1], *last.parts), last.tone)


CHECKS = CheckRules(DIFFICULTY, prepare, verdict)
