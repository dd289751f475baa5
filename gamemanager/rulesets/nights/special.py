"""Says how special actions work under 1001 Nights. All of this is house."""

from typing import ClassVar

from gamemanager.core.combat import conditions
from gamemanager.core.combat.rolls.modifiers import Modifier, total
from gamemanager.core.combat.special.command import SpecialRoll, UseSpecial
from gamemanager.core.combat.special.figures import HarmWords, RollWords, SpecialFigures
from gamemanager.core.records.special_actions import ActionResult
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.check_rules import DIFFICULTY
from gamemanager.rulesets.nights.combat import contests, harm, interrupts, rolls, strikes, turns
from gamemanager.rulesets.nights.combat.pools import Attempt
from gamemanager.rulesets.nights.model.effects import RANGED
from gamemanager.rulesets.nights.model.sheet import SHEET
from gamemanager.rulesets.nights.model.state import SLOW, NightsFight, NightsFighter, NightsScene

FIGURES = SpecialFigures(
    SHEET.ruleset,
    RollWords("rolls", "at", DIFFICULTY, "Endurance"),
    RollWords("is attacked with", "at", DIFFICULTY, RANGED),
    {
        "harm": HarmWords("Stress", "takes", "Stress", "Stress", "Stress Reduction lessens it."),
        "shock": HarmWords("Shock", "takes", "Shock", "Shock", "Armour does not lessen it."),
        "wound": HarmWords("An injury", "suffers", "injury", "injuries", "Rolled on the table."),
        "grave": HarmWords("A critical", "suffers a critical", about="Rolled on the table."),
    },
    "It takes a slow action",
    usual_change=2,
)


class NightsSpecial(
    UseSpecial[NightsFight, NightsFighter], frozen=True, kw_only=True, tag="Special"
):
    figures: ClassVar[SpecialFigures] = FIGURES

    def why_unable(self, state: NightsFight) -> str:
        me = state.fighters[self.actor]
        if reason := state.why_out(me) or ("is pinned" if me.pinned else ""):
            return f"{me.name} {reason}."
        if state.round and (me.actions if state.turn == me.id else me.overwatch) < SLOW:
            return f"{me.name} has no slow action left."
        return next(iter(self._obstacles(state)), "")

    def _obstacles(self, state: NightsFight) -> list[str]:
        if self.action.test != "attack":
            return []
        hidden = (
            state.fighters[w] for w in self.targets if strikes.out_of_reach(state.fighters[w])
        )
        own = Attempt(state, state.fighters[self.actor], FIGURES.skill(self.action)).objections()
        # An attack on several goes ahead, and passes over those whom it cannot reach.
        barred = [f"{each.name} is behind complete cover." for each in hidden]
        return own + (barred if len(barred) == len(self.targets) else [])

    def pay(self, scene: NightsScene) -> bool:
        for reason in self._obstacles(scene.state):
            scene.forbid(reason)
        turns.pay(scene, self.actor, SLOW)
        is_attack = self.action.test == "attack"
        if is_attack:
            interrupts.lean_out(scene, self.actor, SLOW)
        doing = f"use {self.action.title}"
        return interrupts.goes_ahead(scene, self.actor, exposed=is_attack, doing=doing)

    def _target(self, state: NightsFight, who: int) -> NightsFighter:
        return state.as_target(state.fighters[who], state.fighters[self.actor])

    def roll_for(self, state: NightsFight, who: int) -> SpecialRoll[NightsScene]:
        action, target = self.action, self._target(state, who)
        is_attack, skill = action.test == "attack", FIGURES.skill(action)
        extra = [Modifier("difficulty", action.title, FIGURES.difficulty(action))]
        if is_attack:
            extra += (strikes.cover_of(target), *conditions.against(target))
        roller = state.fighters[self.actor if is_attack else who]
        attempt = Attempt(state, roller, skill, self.adjust, f"pool {who}", tuple(extra))
        if is_attack and strikes.out_of_reach(target) and len(self.targets) > 1:
            return _without_a_roll(f"{target.name} is behind complete cover.", False)
        if not is_attack and (not state.able(target) or attempt.objections()):
            return _without_a_roll(f"{target.name} cannot roll {skill}, and fails.", True)

        def chance() -> float:
            succeeds = contests.successes(attempt.pool, state.rules).at_least(1)
            return succeeds if is_attack else 1 - succeeds

        def affects(scene: NightsScene) -> bool:
            purpose = f"to hit {target.name}" if is_attack else f"against {action.title}"
            scene.say("{:name} rolls {} {}", roller.name, skill, purpose)
            succeeds = rolls.roll_with_prayer(scene, attempt, f"{skill} {purpose}", 1) > 0
            verdict = (("fails", "passes"), ("is missed", "is hit"))[is_attack][succeeds]
            scene.say("{:name} {}.", target.name, verdict, tone="good" if succeeds else "bad")
            return succeeds == is_attack

        title = f"Dice to hit {target.name}" if is_attack else attempt.offer.title
        return SpecialRoll((replace(attempt.offer, title=title),), chance, affects)

    def harm(self, scene: NightsScene, who: int, result: ActionResult, amount: int) -> None:
        delayed = who != self.actor and scene.state.in_tie(scene[self.actor])
        if result.kind == "shock":
            harm.shock(scene, who, amount, delayed)
        elif result.kind == "harm" and self.action.test != "attack":
            harm.through_armour(scene, who, self.action.title, amount, delayed)
        elif result.kind == "harm":
            target = self._target(scene.state, who)
            soaking = scene.state.fighter_effects(target).soaking
            working = (
                Modifier("cause", self.action.title, amount),
                *(Modifier(a.key, a.name, -a.stress) for a in harm.layers(target) if a.stress),
                *(Modifier(source, source, -effect.value) for source, effect, _ in soaking),
            )
            harm.stress(scene, who, total(working), working, delayed)
        else:
            for _ in range(amount):
                harm.wound(scene, who, result.kind == "grave", delayed=delayed, by=self.actor)


def _without_a_roll(why: str, is_affected: bool) -> SpecialRoll[NightsScene]:
    def affects(scene: NightsScene) -> bool:
        scene.say("{}", why, tone="muted")
        return is_affected

    return SpecialRoll((), lambda: float(is_affected), affects)
