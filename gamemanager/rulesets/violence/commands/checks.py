"""Resolves checks, which cover every action that is not an attack."""

from collections.abc import Iterator

from gamemanager.core.combat import conditions
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.combat.state import Command
from gamemanager.rulesets.violence.combat import rolls
from gamemanager.rulesets.violence.commands import suppression
from gamemanager.rulesets.violence.model.state import ViolenceFight, ViolenceFighter, ViolenceScene

_PASSING = rolls.Stakes("Passes", "Fails")


def offer_for(fighter: ViolenceFighter, title: str) -> Offer:
    return rolls.offer("test", title, conditions.modifiers(fighter), fighter.sheet)


def passes(result: int, difficulty: int) -> bool:
    return result > difficulty


def attempt(
    scene: ViolenceScene, who: int, what: str, difficulty: int, adjust: Adjustments
) -> bool:
    return roll(scene, who, what, difficulty, adjust.active(offer_for(scene[who], what)))


def roll(
    scene: ViolenceScene, who: int, what: str, difficulty: int, modifiers: tuple[Modifier, ...]
) -> bool:
    label = f"{what} for {scene[who].name}"
    result, working = rolls.d20(scene.table, who, label, modifiers, difficulty + 1, _PASSING)
    passed = passes(result, difficulty)
    verdict = "{:good}" if passed else "{:bad}"
    scene.say("{:name}: {}, DV {}", scene[who].name, what, difficulty)
    word = "passes" if passed else "fails"
    scene.say(rolls.WORKING + ", " + verdict + "{}", *working, word, modifiers, by=who)
    return passed


class Check(Command, frozen=True, tag="Check"):
    actor: int
    difficulty: int = 10
    what: str = ""
    adjust: Adjustments = AS_OFFERED

    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        yield from suppression.exposure(state, self.actor, False)
        yield offer_for(state.fighters[self.actor], "Modifiers")

    def outlook(self, state: ViolenceFight) -> tuple[str, str]:
        formula = rolls.formula(self.adjust.active(offer_for(state.fighters[self.actor], "")))
        remark = "Skills, traits, experiences and injuries can each be invoked for or against."
        return f"{formula}, needs over {self.difficulty}", remark

    def resolve(self, scene: ViolenceScene) -> None:
        if suppression.face_fire(scene, self.actor, False, self.adjust):
            attempt(scene, self.actor, self.what.strip() or "Check", self.difficulty, self.adjust)
