"""Says how special actions work under Violence. All of this is house."""

from collections.abc import Iterable
from typing import ClassVar

from gamemanager.core.combat import conditions
from gamemanager.core.combat.checks import DifficultyScale
from gamemanager.core.combat.rolls.modifiers import Modifier, Offer, total
from gamemanager.core.combat.special.command import SpecialRoll, UseSpecial
from gamemanager.core.combat.special.figures import HarmWords, RollWords, SpecialFigures
from gamemanager.core.combat.wound_causes import cause_named
from gamemanager.core.records.special_actions import ActionResult
from gamemanager.core.text import fold
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.check_rules import DIFFICULTY
from gamemanager.rulesets.violence.combat import bullets, harm, rolls, wound_names
from gamemanager.rulesets.violence.commands import checks, suppression
from gamemanager.rulesets.violence.model.profiles import SHEET
from gamemanager.rulesets.violence.model.rules import WoundSuggestion
from gamemanager.rulesets.violence.model.state import (
    ViolenceFight,
    ViolenceFighter,
    ViolenceScene,
    why_out,
)

TO_HIT = DifficultyScale("To hit", "The roll must be this number or more.", 16, 1, 40)
FIGURES = SpecialFigures(
    SHEET.ruleset,
    RollWords("checks with", "against", DIFFICULTY, no_skill="any skill that helps"),
    RollWords("is attacked,", "needing", TO_HIT, takes_skill=False),
    {
        "harm": HarmWords(
            "An Injury Check",
            "makes",
            "Injury Check",
            "Injury Checks",
            "As for a bullet: armour and Injuries count.",
            is_named=True,
        ),
        "wound": HarmWords(
            "An Injury", "takes", "Injury", "Injuries", "As in melee: no check.", is_named=True
        ),
        "grave": HarmWords("Going Down", "goes Down"),
    },
    "It takes the turn",
    units=(rolls.DISADVANTAGE, rolls.ADVANTAGE),
)


def _chance_of(modifiers: tuple[Modifier, ...], needs: int) -> float:
    results = rolls.d20_results(rolls.net_advantage(modifiers))
    on_dice = needs - total(modifiers)
    return 1 if on_dice <= results.lowest else results.at_least(on_dice)


class ViolenceSpecial(
    UseSpecial[ViolenceFight, ViolenceFighter], frozen=True, kw_only=True, tag="Special"
):
    figures: ClassVar[SpecialFigures] = FIGURES

    @property
    def _exposes(self) -> bool:
        return self.action.test == "attack"

    def why_unable(self, state: ViolenceFight) -> str:
        me = state.fighters[self.actor]
        return f"{me.name} {reason}." if (reason := why_out(me)) else ""

    def offers_first(self, state: ViolenceFight) -> Iterable[Offer]:
        return suppression.exposure(state, self.actor, self._exposes)

    def pay(self, scene: ViolenceScene) -> bool:
        return suppression.face_fire(scene, self.actor, self._exposes, self.adjust)

    def roll_for(self, state: ViolenceFight, who: int) -> SpecialRoll[ViolenceScene]:
        return (self._attack if self.action.test == "attack" else self._check)(state, who)

    def _attack(self, state: ViolenceFight, who: int) -> SpecialRoll[ViolenceScene]:
        me, target = state.fighters[self.actor], state.fighters[who]
        offered = [*conditions.modifiers(me), *bullets.target_modifiers(target)]
        if target.obscured:
            offered.append(Modifier("obscured", "Obscured (house)", unit=rolls.DISADVANTAGE))
        offer = rolls.offer(f"hit {who}", f"To hit {target.name}", offered, None)
        modifiers, needs = self.adjust.active(offer), FIGURES.difficulty(self.action)
        is_certain = bool(target.block and target.block.always_hit)

        def hits(scene: ViolenceScene) -> bool:
            scene.say("{} at {:name}", self.action.title, target.name)
            bullets.remember_cover(scene, who, self.adjust, offer.roll)
            label = f"{me.name}, to hit {target.name}"
            return bullets.roll_to_hit(scene, me.id, label, who, needs, modifiers, me.id)

        if is_certain:
            return SpecialRoll((), lambda: 1, hits)
        return SpecialRoll((offer,), lambda: _chance_of(modifiers, needs), hits)

    def _check(self, state: ViolenceFight, who: int) -> SpecialRoll[ViolenceScene]:
        """Invokes the action's skill as an Advantage, for somebody who has it."""
        target, wanted = state.fighters[who], fold(FIGURES.skill(self.action))
        usual = checks.offer_for(target, f"Check for {target.name}")
        skills = (skill.name for skill in target.sheet.skills if fold(skill.name) == wanted)
        invoked = [Modifier("skill", name, unit=rolls.ADVANTAGE) for name in skills][:1]
        offer = replace(usual, roll=f"test {who}", modifiers=(*invoked, *usual.modifiers))
        modifiers, difficulty = self.adjust.active(offer), FIGURES.difficulty(self.action)
        return SpecialRoll(
            (offer,),
            lambda: 1 - _chance_of(modifiers, difficulty + 1),
            lambda scene: not checks.roll(scene, who, self.action.title, difficulty, modifiers),
        )

    def harm(self, scene: ViolenceScene, who: int, result: ActionResult, amount: int) -> None:
        """Names any wound as the GM has, since the usual names are for bullets and blades."""
        rules, name = scene.state.rules, result.name.strip() or wound_names.UNNAMED.name
        hints = f"{name} {self.action.name}"
        cause = cause_named(hints, True) or cause_named(hints, False) or "blunt"
        wounds = (WoundSuggestion(name, cause),)
        scene.state = replace(scene.state, rules=replace(rules, wounds=wounds))
        if result.kind == "wound":
            harm.injure(scene, who, "melee", amount, cause)
        elif result.kind == "grave":
            harm.suffer(scene, who, "melee", "down", cause=cause)
        for _ in range(amount if result.kind == "harm" else 0):
            if not (target := scene[who]).gone:
                modifiers = tuple(harm.check_modifiers(target, rules, ()))
                harm.hit(scene, target, "shot", modifiers, cause)
        scene.state = replace(scene.state, rules=rules)
