"""Resolves melee, in which both fighters roll and either may be hurt."""

from collections.abc import Iterator, Sequence
from typing import Self

from gamemanager.core import dice
from gamemanager.core.combat import conditions, positions
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer, total
from gamemanager.core.combat.state import Command
from gamemanager.core.combat.wound_causes import WoundCause
from gamemanager.core.errors import Problem
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import harm, pseudohistorical, rolls, wound_names
from gamemanager.rulesets.violence.combat.harm import HarmResult
from gamemanager.rulesets.violence.combat.melee_rolls import MeleeRoll, as_group, band
from gamemanager.rulesets.violence.commands import assisting, checks, suppression
from gamemanager.rulesets.violence.model.profiles import melee_penalty
from gamemanager.rulesets.violence.model.rules import ViolenceRules
from gamemanager.rulesets.violence.model.state import (
    CarriedGear,
    ViolenceFight,
    ViolenceFighter,
    ViolenceScene,
    require_there,
)


def outcome(fighter: ViolenceFighter, other: ViolenceFighter, gap: int) -> tuple[HarmResult, ...]:
    mine, theirs = fighter.sheet.block, other.sheet.block
    regardless = (mine and mine.always_hurt) or (theirs and theirs.always_injures)
    return band(gap) or (("injured",) if regardless else ())


def _always_hurt_remark(fighter: ViolenceFighter, other: ViolenceFighter) -> str:
    """Returns a sentence if a monster's rule hurts the fighter even after a clear win."""
    return f"{fighter.name} is hurt, win or lose." if outcome(fighter, other, 4) else ""


def best_weapon(fighter: ViolenceFighter, rules: ViolenceRules) -> CarriedGear | None:
    """Returns the melee weapon in hand, or else the best one carried."""
    weapons = fighter.arms_for(rules, "melee")
    if len(weapons) > 1:
        return max(weapons, key=lambda arm: (arm.equipped, rules.gear_class(arm.gear.kind).melee))
    return weapons[0] if weapons else None


def modifiers_for(
    fighter: ViolenceFighter, weapon: CarriedGear | None, state: ViolenceFight
) -> tuple[Modifier, ...]:
    rules = state.rules
    sheet, figures, modifiers = fighter.sheet, rules.figures, []
    if not sheet.block and pseudohistorical.in_use(state):
        if level := sheet.effectiveness:
            modifiers.append(Modifier("effectiveness", figures.effectiveness[level], level))
    elif not sheet.block:
        if weapon and (bonus := rules.gear_class(weapon.gear.kind).melee):
            modifiers.append(Modifier("weapon", weapon.name, bonus))
        if bonus := figures.training[sheet.melee]:
            modifiers.append(Modifier("training", sheet.melee.title(), bonus))
    if sheet.injuries:
        modifiers.append(Modifier("injuries", "Injuries", melee_penalty(sheet, rules)))
    if fighter.conditions:
        # Melee has no Advantage or Disadvantage, so only a condition's number counts.
        modifiers += [each for each in conditions.modifiers(fighter) if not each.unit]
    return tuple(modifiers)


def dice_for(fighter: ViolenceFighter, assistants: int) -> str:
    block = fighter.sheet.block
    if not block:
        return "d12"
    if assistants < 1 or not block.per_assistant.strip():
        return block.melee
    extra = dice.times(block.per_assistant, assistants)
    return f"{block.melee} − {extra[1:]}" if extra[0] == "-" else f"{block.melee} + {extra}"


class Melee(Command, frozen=True, tag="Melee"):
    actor: int
    target: int
    weapons: tuple[str | None, str | None] = (None, None)  # None for the best; empty for none
    assistants: tuple[int, int] = (0, 0)
    adjust: Adjustments = AS_OFFERED
    # Only for an attack that format 1 left half-answered, when assisting took nobody's turn.
    free_assistants: bool = False

    def aimed_at(self, who: int) -> Self:
        weapons, assistants = (self.weapons[0], None), (self.assistants[0], 0)
        return replace(self, target=who, weapons=weapons, assistants=assistants)

    def repeated_by(self, who: int, state: ViolenceFight) -> Self:
        """Returns the attack as `who` would make it, with the assistants who are still free."""
        again = replace(self, actor=who)
        if self.free_assistants:
            return again
        with_actor, with_target = again.assisted_by(state)
        return replace(again, assistants=(len(with_actor), len(with_target)))

    def assisted_by(
        self, state: ViolenceFight
    ) -> tuple[list[ViolenceFighter], list[ViolenceFighter]]:
        """Returns the attacker's assistants and the defender's. There may be too few."""
        if self.free_assistants or not any(self.assistants):
            return [], []
        busy = (self.actor, self.target)
        mine = assisting.free_to_assist(state, self.actor, busy)[: self.assistants[0]]
        busy_now = (*busy, *(each.id for each in mine))
        return mine, assisting.free_to_assist(state, self.target, busy_now)[: self.assistants[1]]

    def pair(self, state: ViolenceFight) -> tuple[ViolenceFighter, ViolenceFighter]:
        return state.fighters[self.actor], state.fighters[self.target]

    def arms(self, state: ViolenceFight) -> list[CarriedGear | None]:
        (attacker, defender), (mine, theirs) = self.pair(state), self.weapons
        return [
            best_weapon(attacker, state.rules) if mine is None else attacker.arm(mine),
            best_weapon(defender, state.rules) if theirs is None else defender.arm(theirs),
        ]

    def sides(self, state: ViolenceFight) -> list[Offer]:
        (attacker, defender), (mine, theirs) = self.pair(state), self.arms(state)
        own, other = modifiers_for(attacker, mine, state), modifiers_for(defender, theirs, state)
        if attacker.conditions or defender.conditions:
            own += tuple(each for each in conditions.against(defender) if not each.unit)
            other += tuple(each for each in conditions.against(attacker) if not each.unit)
        return [Offer("attacker", attacker.name, own), Offer("defender", defender.name, other)]

    def match_up(self, state: ViolenceFight) -> Offer:
        return pseudohistorical.match_up(self.pair(state), self.arms(state), state.rules)

    def check(self, state: ViolenceFight, side: int) -> Offer:
        """Offers the Pseudohistorical Injury Check of the attacker (0) or the defender (1)."""
        pair, rules = self.pair(state), state.rules
        weapon = pseudohistorical.weapon_family(pair[1 - side], self.arms(state)[1 - side], rules)
        table = rules.melee_against_armour
        modifiers = pseudohistorical.check_modifiers(table, weapon, (), rules, pair[side])
        return harm.check_offer(pair[side], modifiers, f"check {side}")

    def bonuses(self, state: ViolenceFight) -> tuple[int, int]:
        return self._bonuses(state, self.sides(state))

    def _bonuses(self, state: ViolenceFight, sides: list[Offer]) -> tuple[int, int]:
        """Returns both bonuses. Only the one with the higher modifiers adds the difference."""
        lead = total(self.adjust.active(sides[0])) - total(self.adjust.active(sides[1]))
        bonuses = [lead, 0] if lead > 0 else [0, -lead]
        if pseudohistorical.in_use(state):
            bonuses[pseudohistorical.favoured(self.pair(state))] += total(
                self.adjust.active(self.match_up(state))
            )
        return bonuses[0], bonuses[1]

    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        attacker, defender = self.pair(state)
        yield from suppression.exposure(state, self.actor, True)
        if attacker.block and attacker.block.devours:
            yield checks.offer_for(defender, f"{defender.name} dodges")
        elif not (defender.block and defender.block.devours):
            yield from self.sides(state)
            if pseudohistorical.in_use(state):
                yield self.match_up(state)
                for side, fighter in enumerate((attacker, defender)):
                    if not harm.harm_of(fighter, "melee").all_on_one_table:
                        yield self.check(state, side)

    def outlook(self, state: ViolenceFight) -> tuple[str, str]:
        attacker, defender = self.pair(state)
        if attacker.block and attacker.block.devours:
            dodge = rolls.formula(self.adjust.active(checks.offer_for(defender, "")))
            return f"Dodge: {dodge}, needs over {attacker.block.dodge}", "Or be destroyed utterly."
        remark = harm.in_words(defender, "melee", state.rules)
        if defender.block and defender.block.devours:
            return "Always hit", remark
        mine, theirs = (
            MeleeRoll(fighter, dice_for(fighter, assistants), bonus).formula
            for fighter, assistants, bonus in zip(
                (attacker, defender), self.assistants, self.bonuses(state), strict=True
            )
        )
        falls = "make an Injury Check" if pseudohistorical.in_use(state) else "go Down"
        bands = (
            f"Within 1, both {falls}. By 2 or 3, the winner is Injured too. By 4, only the loser."
        )
        regardless = (
            _always_hurt_remark(attacker, defender),
            _always_hurt_remark(defender, attacker),
        )
        helped = map(assisting.in_words, (attacker, defender), self.assisted_by(state))
        remarks = (*helped, bands, *regardless, remark)
        return f"{mine} against {theirs}", " ".join(filter(None, remarks))

    def resolve(self, scene: ViolenceScene) -> None:
        attacker, defender = self.pair(scene.state)
        if self.actor == self.target:
            raise Problem("Choose somebody else to fight.")
        require_there(scene, self.target)
        if defender.down:
            scene.forbid(f"{defender.name} is Down, and in no state to fight.")
        assisted = not self.free_assistants and any(self.assistants)
        if assisted:
            self._require_assistants(scene)
        if not suppression.face_fire(scene, self.actor, True, self.adjust):
            return
        positions.remember_range(scene, self.actor, (self.target,), "close")
        scene.say("{:name} fights {:name}", attacker.name, defender.name)
        mine, theirs = attacker.sheet.block, defender.sheet.block
        if mine and mine.devours:
            if not checks.attempt(scene, self.target, "Dodge", mine.dodge, self.adjust):
                harm.destroy(scene, self.target)
        elif theirs and theirs.devours:
            # Ruling: a thing with no melee dice cannot contest a blow.
            harm.suffer(scene, self.target, "melee", "injured", cause=self._cause(scene.state, 0))
        else:
            self._roll_both(scene, self._bring_assistants(scene) if assisted else self.assistants)

    def _require_assistants(self, scene: ViolenceScene) -> None:
        sides = self.pair(scene.state), self.assistants, self.assisted_by(scene.state)
        for leader, wanted, found in zip(*sides, strict=True):
            if assisting.can_be_assisted(leader):
                assisting.require_enough(scene, leader, wanted, len(found))

    def _bring_assistants(self, scene: ViolenceScene) -> list[int]:
        """Bring in each fighter's assistants, and return how many of them add their dice."""
        sides = self.pair(scene.state), self.assistants, self.assisted_by(scene.state)
        return [
            wanted - assisting.join_in(scene, leader, found)
            for leader, wanted, found in zip(*sides, strict=True)
        ]

    def _roll_both(self, scene: ViolenceScene, assistants: Sequence[int]) -> None:
        state = scene.state
        pair, offers, scores = self.pair(state), self.sides(state), []
        bonuses = self._bonuses(state, offers)
        if scene.watched:
            both = [
                MeleeRoll(fighter, dice_for(fighter, helpers), bonus, self.adjust.active(offer))
                for fighter, helpers, bonus, offer in zip(
                    pair, assistants, bonuses, offers, strict=True
                )
            ]
            for each, rolled in zip(both, scene.table.roll_together(as_group(both)), strict=True):
                scores.append(each.score(rolled.faces))
                fighter, flat = each.fighter, dice.parse(each.expression).bonus
                working = (rolled, flat, each.bonus, scores[-1], each.modifiers)
                scene.say("{} {}{:+}{:+} = {}{}", fighter.name, *working, by=fighter.id)
        else:
            for side, fighter in enumerate(pair):
                pool = dice.parse(dice_for(fighter, assistants[side]))
                rolled = scene.table.roll(fighter.id, "Melee", *pool.sides)
                scores.append(pool.total(rolled.faces) + bonuses[side])
        gap = scores[0] - scores[1]
        if (
            scene.watched
            and pseudohistorical.in_use(state)
            and (weapons := self.adjust.active(self.match_up(state)))
        ):
            scene.say(
                "Weapons, for {}{}",
                pair[pseudohistorical.favoured(pair)].name,
                weapons,
                tone="muted",
            )
        if scene.watched:
            self._explain(scene, offers, gap)
        if results := outcome(pair[0], pair[1], gap):
            self._apply_results(scene, 0, results)
        if results := outcome(pair[1], pair[0], -gap):
            self._apply_results(scene, 1, results)

    def _explain(self, scene: ViolenceScene, offers: list[Offer], gap: int) -> None:
        totals = [total(self.adjust.active(offer)) for offer in offers]
        if min(totals):
            scene.say(
                "The higher modifiers add their lead, {}.", max(totals) - min(totals), tone="muted"
            )
        winner, loser = self.pair(scene.state)[:: 1 if gap > 0 else -1]
        if not band(abs(gap)) and (why := _always_hurt_remark(winner, loser)):
            scene.say("{}", why, tone="muted")

    def _cause(self, state: ViolenceFight, side: int) -> WoundCause:
        """Returns the kind of wound that the attacker (0) or the defender (1) gives."""
        fighter, chosen = self.pair(state)[side], self.weapons[side]
        arm = best_weapon(fighter, state.rules) if chosen is None else fighter.arm(chosen)
        return wound_names.of_blow(fighter, arm, state.rules)

    def _apply_results(
        self, scene: ViolenceScene, side: int, results: tuple[HarmResult, ...]
    ) -> None:
        who = (self.actor, self.target)[side]
        cause = self._cause(scene.state, 1 - side) if scene.watched else None
        checked = "down" in results and pseudohistorical.in_use(scene.state)
        if not checked or harm.harm_of(scene[who], "melee").all_on_one_table:
            harm.suffer(scene, who, "melee", *results, cause=cause)
            return
        # Ruling: the band's Injury counts in the check, and a low check adds no second one.
        harm.suffer(scene, who, "melee", "injured", cause=cause)
        if not scene[who].gone:
            modifiers = self.adjust.active(self.check(scene.state, side))
            if harm.injury_check(scene, scene[who], modifiers) == "down":
                harm.suffer(scene, who, "melee", "down", cause=cause)
            elif not scene[who].down:
                scene.say("{:name} fights on.", scene[who].name, tone="muted")
