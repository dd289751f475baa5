"""Melee."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.fight import Command
from gamemanager.core.modifiers import AS_OFFERED, Adjustments, Modifier, Offer, total
from gamemanager.rulesets.violence import checks, harm, rolls, suppression
from gamemanager.rulesets.violence.harm import Result
from gamemanager.rulesets.violence.rules import Rules
from gamemanager.rulesets.violence.state import Arm, Fighter, Stage, Violence, require_there


def band(gap: int) -> tuple[Result, ...]:
    """What befalls a fighter whose roll is this far above the other's; negative for below."""
    if gap >= 4:
        return ()
    return ("injured",) if gap >= 2 else ("injured", "down")


def best_weapon(fighter: Fighter, rules: Rules) -> Arm | None:
    """The melee weapon in hand, or else the best one carried."""
    return max(
        fighter.arms_for(rules, "melee"),
        key=lambda arm: (arm.equipped, rules.gear_class(arm.gear.kind).melee),
        default=None,
    )


def modifiers_for(fighter: Fighter, weapon: Arm | None, rules: Rules) -> tuple[Modifier, ...]:
    injuries = fighter.injuries if rules.injuries_stack else min(1, fighter.injuries)
    modifiers = [Modifier("injuries", "Injuries", -injuries * rules.figures.per_injury)]
    if not fighter.block:
        training = fighter.sheet.melee
        modifiers.insert(
            0, Modifier("training", training.title(), rules.figures.training[training])
        )
        if weapon:
            bonus = rules.gear_class(weapon.gear.kind).melee
            modifiers.insert(0, Modifier("weapon", weapon.name, bonus))
    return tuple(modifier for modifier in modifiers if modifier.value)


def dice_for(fighter: Fighter, assistants: int) -> str:
    if not fighter.block:
        return "d12"
    block = fighter.block
    if assistants < 1 or not block.per_assistant.strip():
        return block.melee
    extra = dice.times(block.per_assistant, assistants)
    return f"{block.melee} − {extra[1:]}" if extra[0] == "-" else f"{block.melee} + {extra}"


class Melee(Command, frozen=True):
    actor: int
    target: int
    weapons: tuple[str | None, str | None] = (None, None)  # None for the best; empty for none
    assistants: tuple[int, int] = (0, 0)
    adjust: Adjustments = AS_OFFERED

    def aimed_at(self, who: int) -> Self:
        weapons, assistants = (self.weapons[0], None), (self.assistants[0], 0)
        return replace(self, target=who, weapons=weapons, assistants=assistants)

    def pair(self, state: Violence) -> tuple[Fighter, Fighter]:
        return state.fighters[self.actor], state.fighters[self.target]

    def sides(self, state: Violence) -> list[Offer]:
        offers = []
        for roll, fighter, chosen in zip(
            ("attacker", "defender"), self.pair(state), self.weapons, strict=True
        ):
            weapon = best_weapon(fighter, state.rules) if chosen is None else fighter.arm(chosen)
            offers.append(Offer(roll, fighter.name, modifiers_for(fighter, weapon, state.rules)))
        return offers

    def bonuses(self, state: Violence) -> tuple[int, int]:
        """Only the fighter with the higher modifiers adds anything: the difference."""
        mine, theirs = (total(self.adjust.active(offer)) for offer in self.sides(state))
        return max(0, mine - theirs), max(0, theirs - mine)

    def offers(self, state: Violence) -> Iterator[Offer]:
        attacker, defender = self.pair(state)
        yield from suppression.exposure(state, self.actor, True)
        if attacker.block and attacker.block.devours:
            yield checks.offer_for(defender, f"{defender.name} dodges")
        elif not (defender.block and defender.block.devours):
            yield from self.sides(state)

    def outlook(self, state: Violence) -> tuple[str, str]:
        attacker, defender = self.pair(state)
        if attacker.block and attacker.block.devours:
            dodge = rolls.formula(self.adjust.active(checks.offer_for(defender, "")))
            return f"Dodge: {dodge}, needs over {attacker.block.dodge}", "Or be destroyed utterly."
        remark = harm.in_words(defender, "melee", state.rules)
        if defender.block and defender.block.devours:
            return "Always hit", remark
        mine, theirs = (
            dice_for(fighter, assistants) + rolls.plus(bonus)
            for fighter, assistants, bonus in zip(
                (attacker, defender), self.assistants, self.bonuses(state), strict=True
            )
        )
        bands = (
            "Within 1, both go Down. By 2 or 3, the winner is Injured too. By 4, only the loser."
        )
        return f"{mine} against {theirs}", f"{bands} {remark}".strip()

    def resolve(self, scene: Stage) -> None:
        attacker, defender = self.pair(scene.state)
        if self.actor == self.target:
            raise Problem("Choose somebody else to fight.")
        require_there(scene, self.target)
        if defender.down:
            scene.forbid(f"{defender.name} is Down, and in no state to fight.")
        if not suppression.brave(scene, self.actor, True, self.adjust):
            return
        scene.say("{:name} fights {:name}", attacker.name, defender.name)
        if attacker.block and attacker.block.devours:
            if not checks.attempt(scene, self.target, "Dodge", attacker.block.dodge, self.adjust):
                harm.destroy(scene, self.target)
        elif defender.block and defender.block.devours:
            # Ruling: a thing with no melee dice cannot contest a blow.
            harm.suffer(scene, self.target, "melee", "injured")
        else:
            self._exchange(scene)

    def _exchange(self, scene: Stage) -> None:
        state = scene.state
        pair, scores = self.pair(state), []
        for fighter, assistants, bonus, offer in zip(
            pair, self.assistants, self.bonuses(state), self.sides(state), strict=True
        ):
            pool = dice.parse(dice_for(fighter, assistants))
            rolled = scene.table.roll(f"Melee for {fighter.name}", *pool.sides)
            scores.append(pool.total(rolled.faces) + bonus)
            working = (rolled, pool.bonus, bonus, scores[-1], self.adjust.active(offer))
            scene.say("{} {}{:+}{:+} = {}{}", fighter.name, *working)
        gap = scores[0] - scores[1]
        for (fighter, other), lead in ((pair, gap), (pair[::-1], -gap)):
            results = band(lead)
            if not results and (
                (fighter.block and fighter.block.always_hurt)
                or (other.block and other.block.always_injures)
            ):
                results = ("injured",)
            harm.suffer(scene, fighter.id, "melee", *results)
