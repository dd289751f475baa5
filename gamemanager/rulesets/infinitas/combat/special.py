"""Says how special actions work under Infinitas. All of this is house."""

from typing import ClassVar

from gamemanager.core.combat import conditions
from gamemanager.core.combat.checks import DifficultyScale
from gamemanager.core.combat.rolls.modifiers import Modifier, Offer, total
from gamemanager.core.combat.rolls.prompts import RollGroup, RollPrompt, RollTerms
from gamemanager.core.combat.special.command import SpecialRoll, UseSpecial
from gamemanager.core.combat.special.figures import HarmWords, RollWords, SpecialFigures
from gamemanager.core.records.special_actions import ActionResult
from gamemanager.core.text import counted, fold, signed
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas.combat.check_rules import DIFFICULTY
from gamemanager.rulesets.infinitas.combat.commands import passes
from gamemanager.rulesets.infinitas.combat.contest import (
    Contender,
    Contest,
    InfinitasScene,
    declare_victor,
)
from gamemanager.rulesets.infinitas.sheet import SHEET

BONUS = DifficultyScale("Bonus", "Added to the user’s d6. A tie misses.", 0, -10, 10)
POINTS = HarmWords("Losing points", "loses", "point", "points")
FIGURES = SpecialFigures(
    SHEET.ruleset,
    RollWords("checks with", "against d6", DIFFICULTY, no_skill="the skill in use"),
    RollWords("is attacked with", "at", BONUS, no_skill="the skill in use"),
    {"harm": POINTS, "wound": POINTS, "grave": HarmWords("Incapacitation", "is incapacitated")},
    "One can be used before each round, as well as rolling in it",
    usual_change=1,
)
D6 = range(1, 7)


def _modifiers(state: Contest, fighter: Contender, skill: str) -> list[Modifier]:
    """Returns a contender's own modifiers. A skill that is named replaces their weapon's."""
    usual = list(state.own_modifiers(fighter))
    if not skill:
        return usual
    level = next((n for way, n in fighter.sheet.skills.items() if fold(way) == fold(skill)), 0)
    others = [each for each in usual if each.key not in ("skill", "equipment")]
    return [Modifier("skill", skill, level), *others] if level else others


class InfinitasSpecial(UseSpecial[Contest, Contender], frozen=True, kw_only=True, tag="Special"):
    figures: ClassVar[SpecialFigures] = FIGURES

    def why_unable(self, state: Contest) -> str:
        me = state.fighters[self.actor]
        if not me.contending:
            return f"{me.name} is out of the contest."
        if any(round == state.round for _, round in me.specials_used):
            return f"{me.name} has already used a special action before round {state.round + 1}."
        return ""

    def pay(self, scene: InfinitasScene) -> bool:
        if reason := self.why_unable(scene.state):
            scene.forbid(reason)
        return True

    def roll_for(self, state: Contest, who: int) -> SpecialRoll[InfinitasScene]:
        action, me, target = self.action, state.fighters[self.actor], state.fighters[who]
        is_attack, skill = action.test == "attack", FIGURES.skill(action)
        bonus = FIGURES.difficulty(action)
        pressing = [Modifier("difficulty", action.title, bonus)] if bonus else []
        if is_attack:
            pressing += (*_modifiers(state, me, skill), *conditions.against(target))
        resisting = _modifiers(state, target, "" if is_attack else skill)
        offers = (
            Offer(f"press {who}", f"Against {target.name}", tuple(pressing)),
            Offer(f"resist {who}", f"Roll of {target.name}", tuple(resisting)),
        )
        active = [self.adjust.active(offer) for offer in offers]
        bonuses = [total(each) for each in active]

        def chance() -> float:
            return sum(not passes(b + bonuses[1], a + bonuses[0]) for a in D6 for b in D6) / 36

        def affects(scene: InfinitasScene) -> bool:
            group = RollGroup(
                f"{action.title}, on {target.name}",
                (
                    RollPrompt(f"{action.title}, for {me.name}", (6,), me.id),
                    RollPrompt(f"{target.name} resists", (6,), who),
                ),
                lambda n, known: RollTerms(
                    f"d6 {signed(bonuses[n])}".removesuffix(" +0"),
                    f"{target.name} resists on a tie or better",
                    active[n],
                ),
                lambda n, faces: faces[0] + bonuses[n],
            )
            totals = []
            for n, rolled in enumerate(scene.table.roll_together(group)):
                roller = (me, target)[n]
                totals.append(rolled.faces[0] + bonuses[n])
                working = (rolled, bonuses[n], totals[n], active[n])
                scene.say("{:name} {}{:+} = {}{}", roller.name, *working, by=roller.id)
            resists = passes(totals[1], totals[0])
            verdict = (("fails", "passes"), ("is hit", "is missed"))[is_attack][resists]
            scene.say("{:name} {}.", target.name, verdict, tone="good" if resists else "bad")
            return not resists

        return SpecialRoll(offers if is_attack else offers[1:], chance, affects)

    def harm(self, scene: InfinitasScene, who: int, result: ActionResult, amount: int) -> None:
        victim = scene[who]
        lost = victim.points if result.kind == "grave" else min(amount, victim.points)
        if not (lost and victim.contending):
            return
        scene.put(replace(victim, lost=victim.lost + lost))
        left = victim.points - lost
        told = f": {counted(left, 'point')} left" if left else ", and is incapacitated"
        scene.say("{:name} loses {}{}.", victim.name, counted(lost, "point"), told, tone="bad")

    def resolve(self, scene: InfinitasScene) -> None:
        before = len(scene.state.contenders)
        super().resolve(scene)
        if len(scene.state.contenders) < before:
            declare_victor(scene)
