"""Resolves aid to somebody who is Down, which is a house rule."""

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier
from gamemanager.core.errors import Problem
from gamemanager.core.text import fold
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import harm, rolls
from gamemanager.rulesets.violence.commands import checks, suppression
from gamemanager.rulesets.violence.model.rules import ViolenceRules
from gamemanager.rulesets.violence.model.state import (
    ViolenceFight,
    ViolenceFighter,
    ViolenceScene,
    require_there,
)

_MEDICAL = ("first aid", "medicine", "paramedic", "trauma care", "surgery", "nursing", "medic")


def modifiers_to_live(fighter: ViolenceFighter, rules: ViolenceRules) -> tuple[Modifier, ...]:
    """Returns what modifies the roll that somebody Down makes after the fight."""
    aid = [Modifier("aid", "Aid (house)", -rules.aid)] if fighter.aided and rules.aid else []
    return (*harm.injury_modifiers(fighter, rules), *aid)


def patients(state: ViolenceFight, medic: ViolenceFighter) -> list[ViolenceFighter]:
    """Returns those who could be aided, the medic's own side and the worst hurt first."""
    found = [f for f in state.fighters if f.down and not (f.gone or f.aided or f.id == medic.id)]
    found.sort(key=lambda each: (each.side != medic.side, -each.injuries))
    return found if state.rules.aid else []


def with_medical_skill(medic: ViolenceFighter) -> Adjustments:
    """Invokes a medical skill as an Advantage, for somebody who has one."""
    for skill in medic.sheet.skills:
        if any(f" {words} " in f" {fold(skill.name)} " for words in _MEDICAL):
            return AS_OFFERED.add("test", skill.name, unit=rolls.ADVANTAGE)
    return AS_OFFERED


class ViolenceAid(checks.Check, frozen=True, kw_only=True, tag="Aid"):
    target: int

    def outlook(self, state: ViolenceFight) -> tuple[str, str]:
        name, less = state.fighters[self.target].name, state.rules.aid
        remark = f"A pass takes {less} off {name}’s roll after the fight, once (house)."
        return super().outlook(state)[0], remark

    def resolve(self, scene: ViolenceScene) -> None:
        patient, less = scene[self.target], scene.state.rules.aid
        if not less:
            raise Problem("Aid was switched off in the settings when this fight began.")
        require_there(scene, self.target)
        if not patient.down:
            raise Problem(f"{patient.name} is not Down, and so has no roll to make.")
        if patient.aided:
            raise Problem(f"{patient.name} has been aided already, and it counts only once.")
        if not suppression.face_fire(scene, self.actor, False, self.adjust):
            return
        if checks.attempt(scene, self.actor, f"Aid {patient.name}", self.difficulty, self.adjust):
            scene.put(replace(scene[self.target], aided=True))
            told = "{:name} is aided: {} off their roll after the fight (house)."
            scene.say(told, patient.name, less, tone="good")
