"""Turns a request for a check into one round against an opposing roll."""

from collections.abc import Sequence

from gamemanager.core.combat.checks import (
    CheckRequest,
    CheckRules,
    DifficultyScale,
    PreparedCheck,
    SkillChoice,
)
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.rulesets.infinitas.combat.commands import RollAlone
from gamemanager.rulesets.infinitas.combat.contest import Contest
from gamemanager.rulesets.infinitas.sheet import ways_of

DIFFICULTY = DifficultyScale(
    "Opposition", "Added to an opposing d6. A tie passes (house).", 0, -10, 10
)


def prepare(state: Contest, request: CheckRequest) -> PreparedCheck:
    me = state.fighters[0]
    way = request.skill or state.way(me)
    ways = dict.fromkeys((*ways_of(me.sheet, state.rules), way))
    command = RollAlone(0, way, request.adjust, request.difficulty)
    skills = [SkillChoice(each, me.sheet.skills.get(each, 0)) for each in ways]
    return PreparedCheck(command, command.offers(state), way, skills, way)


def verdict(lines: Sequence[LogLine]) -> LogLine:
    own, opposing = lines[-2:]
    working = own.parts[1:-1]  # between the name and the modifiers
    return LogLine(
        "{}{:+} = {} against " + opposing.template.removeprefix("Against "),
        (*working, *opposing.parts),
    )


CHECKS = CheckRules(DIFFICULTY, prepare, verdict)
