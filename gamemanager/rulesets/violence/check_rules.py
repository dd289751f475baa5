"""Turns a request for a check into a Check, in which anything on the sheet can be invoked."""

from collections.abc import Sequence

from gamemanager.core.combat.checks import CheckRequest, CheckRules, DifficultyScale, PreparedCheck
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.rolls.modifiers import Adjustments, Modifier
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat.rolls import ADVANTAGE, DISADVANTAGE
from gamemanager.rulesets.violence.commands.checks import Check, offer_for
from gamemanager.rulesets.violence.model.state import ViolenceFight

DIFFICULTY = DifficultyScale("Difficulty", "The roll must be over this number.", 10, 0, 40)


def prepare(state: ViolenceFight, request: CheckRequest) -> PreparedCheck:
    """Offers each skill as an Advantage and each injury as a Disadvantage, until switched on."""
    fighter = state.fighters[0]
    offer = offer_for(fighter, fighter.name)
    likely = dict.fromkeys(
        (
            *((skill.name, ADVANTAGE) for skill in fighter.sheet.skills),
            *((injury.name, DISADVANTAGE) for injury in fighter.sheet.injuries),
        )
    )
    invoked = tuple(
        Modifier(f"{unit} {name}", name, unit=unit, on=(name, unit) == (request.skill, ADVANTAGE))
        for name, unit in likely
    )
    added = (*((offer.roll, modifier) for modifier in invoked), *request.adjust.added)
    return PreparedCheck(
        Check(0, request.difficulty, request.what, Adjustments(request.adjust.switched, added)),
        [replace(offer, modifiers=(*invoked, *offer.modifiers))],
        f"DV {request.difficulty}",
    )


def verdict(lines: Sequence[LogLine]) -> LogLine:
    last = lines[-1]
    return replace(last, parts=(*last.parts[:-1], ()))  # the last part is the modifiers


CHECKS = CheckRules(DIFFICULTY, prepare, verdict)
