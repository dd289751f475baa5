"""Melee."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.fight import Command
from gamemanager.core.modifiers import AS_OFFERED, Adjustments, Modifier, Offer, total
from gamemanager.rulesets.violence import checks, harm, historical, rolls, suppression
from gamemanager.rulesets.violence.harm import Result
from gamemanager.rulesets.violence.rules import Rules
from gamemanager.rulesets.violence.state import Arm, Fighter, Stage, Violence, require_there


def band(gap: int) -> tuple[Result, ...]:
    """What befalls a fighter whose roll is this far above the other's; negative for below."""
    if gap >= 4:
        return ()
    return ("injured",) if gap >= 2 else ("injured", "down")


def outcome(fighter: Fighter, other: Fighter, gap: int) -> tuple[Result, ...]:
    regardless = (fighter.block and fighter.block.always_hurt) or (
        other.block and other.block.always_injures
    )
    return band(gap) or (("injured",) if regardless else ())


def best_weapon(fighter: Fighter, rules: Rules) -> Arm | None:
    """The melee weapon in hand, or else the best one carried."""
    weapons = fighter.arms_for(rules, "melee")
    if len(weapons) > 1:
        return max(weapons, key=lambda arm: (arm.equipped, rules.gear_class(arm.gear.kind).melee))
    return weapons[0] if weapons else None


def modifiers_for(fighter: Fighter, weapon: Arm | None, state: Violence) -> tuple[Modifier, ...]:
    rules = state.rules
    injuries = fighter.injuries if rules.injuries_stack else min(1, fighter.injuries)
    modifiers = [Modifier("injuries", "Injuries", -injuries * rules.figures.per_injury)]
    if not fighter.block and historical.in_use(state):
        level = fighter.sheet.effectiveness
        modifiers.insert(0, Modifier("effectiveness", rules.figures.effectiveness[level], level))
    elif not fighter.block:
        training = fighter.sheet.melee
        modifiers.insert(
            0, Modifier("training", training.title(), rules.figures.training[training])
        )
        if weapon:
            bonus = rules.gear_class(weapon.gear.kind).melee
            modifiers.insert(0, Modifier("weapon", weapon.name, bonus))
    return tuple([modifier for modifier in modifiers if modifier.value])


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

    def arms(self, state: Violence) -> list[Arm | None]:
        return [self._arm(state, 0), self._arm(state, 1)]

    def _arm(self, state: Violence, side: int) -> Arm | None:
        fighter, chosen = self.pair(state)[side], self.weapons[side]
        return best_weapon(fighter, state.rules) if chosen is None else fighter.arm(chosen)

    def sides(self, state: Violence) -> list[Offer]:
        (attacker, defender), (mine, theirs) = self.pair(state), self.arms(state)
        return [
            Offer("attacker", attacker.name, modifiers_for(attacker, mine, state)),
            Offer("defender", defender.name, modifiers_for(defender, theirs, state)),
        ]

    def match_up(self, state: Violence) -> Offer:
        return historical.match_up(self.pair(state), self.arms(state), state.rules)

    def check(self, state: Violence, side: int) -> Offer:
        """The Pseudohistorical Injury Check of the attacker (0) or the defender (1)."""
        pair, rules = self.pair(state), state.rules
        weapon = historical.weapon_family(pair[1 - side], self.arms(state)[1 - side], rules)
        return historical.check_offer(
            rules.melee_against_armour, weapon, (), f"check {side}", rules, pair[side]
        )

    def bonuses(self, state: Violence) -> tuple[int, int]:
        return self._bonuses(state, self.sides(state))

    def _bonuses(self, state: Violence, sides: list[Offer]) -> tuple[int, int]:
        """Only the fighter with the higher modifiers adds anything: the difference."""
        lead = total(self.adjust.active(sides[0])) - total(self.adjust.active(sides[1]))
        bonuses = [lead, 0] if lead > 0 else [0, -lead]
        if historical.in_use(state):
            bonuses[historical.favoured(self.pair(state))] += total(
                self.adjust.active(self.match_up(state))
            )
        return bonuses[0], bonuses[1]

    def offers(self, state: Violence) -> Iterator[Offer]:
        attacker, defender = self.pair(state)
        yield from suppression.exposure(state, self.actor, True)
        if attacker.block and attacker.block.devours:
            yield checks.offer_for(defender, f"{defender.name} dodges")
        elif not (defender.block and defender.block.devours):
            yield from self.sides(state)
            if historical.in_use(state):
                yield self.match_up(state)
                for side, fighter in enumerate((attacker, defender)):
                    if not harm.harm_of(fighter, "melee").all_on_one_table:
                        yield self.check(state, side)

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
        falls = "make an Injury Check" if historical.in_use(state) else "go Down"
        bands = (
            f"Within 1, both {falls}. By 2 or 3, the winner is Injured too. By 4, only the loser."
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
        pair, offers, scores = self.pair(state), self.sides(state), []
        for side, bonus in enumerate(self._bonuses(state, offers)):
            fighter = pair[side]
            pool = dice.parse(dice_for(fighter, self.assistants[side]))
            rolled = scene.table.roll(f"Melee for {fighter.name}", *pool.sides)
            scores.append(pool.total(rolled.faces) + bonus)
            if scene.watched:
                working = (rolled, pool.bonus, bonus, scores[-1], self.adjust.active(offers[side]))
                scene.say("{} {}{:+}{:+} = {}{}", fighter.name, *working)
        gap = scores[0] - scores[1]
        if historical.in_use(state) and (weapons := self.adjust.active(self.match_up(state))):
            scene.say(
                "Weapons, for {}{}", pair[historical.favoured(pair)].name, weapons, tone="muted"
            )
        for side, lead in enumerate((gap, -gap)):
            self._befall(scene, side, outcome(pair[side], pair[1 - side], lead))

    def _befall(self, scene: Stage, side: int, results: tuple[Result, ...]) -> None:
        who = (self.actor, self.target)[side]
        checked = "down" in results and historical.in_use(scene.state)
        if not checked or harm.harm_of(scene[who], "melee").all_on_one_table:
            harm.suffer(scene, who, "melee", *results)
            return
        # Ruling: the band's Injury counts in the check, and a low check adds no second one.
        harm.suffer(scene, who, "melee", "injured")
        if not scene[who].gone:
            modifiers = self.adjust.active(self.check(scene.state, side))
            if harm.injury_check(scene, scene[who], modifiers) == "down":
                harm.suffer(scene, who, "melee", "down")
            elif not scene[who].down:
                scene.say("{:name} fights on.", scene[who].name, tone="muted")
