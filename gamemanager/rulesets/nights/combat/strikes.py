"""An attack or a defence, before it is rolled."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Self

from gamemanager.core.combat import conditions
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import harm
from gamemanager.rulesets.nights.combat.pools import FREE, NO_BASIS, Attempt
from gamemanager.rulesets.nights.combat.roll_basis import D8, RollKey
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.effects import (
    ATTACK,
    BLIND,
    DEFENCE,
    MELEE,
    RANGED,
    SURPRISE,
    Sourced,
)
from gamemanager.rulesets.nights.model.rules import DISTANCES, NightsRange, NightsRules
from gamemanager.rulesets.nights.model.state import (
    BARE_HANDS,
    FighterEffects,
    FightItem,
    ManoeuvreEffect,
    NightsFight,
    NightsFighter,
)

SCANNERS = "Using scanners"
THROWN = DISTANCES.index("Short")  # ruling: a grenade, or a gun that gives no range
BURST = "burst"  # the key of the penalty for auto-fire
QUICK = Modifier("quick", "Quick attack", -2)
AIM = Modifier("aim", "Aim", 2)
IN_THE_OPEN = Modifier("cover", "Cover")


@lru_cache(maxsize=64)
def reach_of(weapon: FightItem, rules: NightsRules) -> int:
    """Return the place in DISTANCES of the furthest range that the weapon is made for."""
    effects = weapon.effects(rules)
    return min(effects.most("range", THROWN) + effects.total("further"), len(DISTANCES) - 1)


def too_heavy(fighter: NightsFighter, item: FightItem, state: NightsFight) -> str:
    """Say why the fighter is too weak for the item, or return nothing if they are not."""
    if not item.effects(state.rules).source_of("strength"):
        return ""
    return _too_heavy(state.fighter_effects(fighter), fighter.name, item)


def _too_heavy(own: FighterEffects, name: str, item: FightItem) -> str:
    needs, power = item.effects(own.rules).most("strength"), own.figures.scores["Power"]
    if power >= needs or item.id in own.waived:
        return ""
    return f"The {item.name} needs Power {needs}, and {name} has {power}."


def is_light(weapon: FightItem, rules: NightsRules) -> bool:
    """Say whether a weapon can be used in a grapple."""
    return weapon.natural or bool(weapon.effects(rules).source_of("quick"))


def _useless_arms(own: FighterEffects) -> int:
    useless = {s.source for s in own.effects.doing("suffer") if "Arm useless" in s.effect.to}
    return len({wound.limb for wound in own.figures.wounds if wound.name in useless})


def why_no_shield(fighter: NightsFighter, state: NightsFight) -> str:
    """Say, in words to follow their name, why they have no arm to spare for a shield."""
    if fighter.held_by is not None:
        return "is grappled"
    arms_needed = 2 if fighter.weapon.loose else 1
    arms = 2 - _useless_arms(state.fighter_effects(fighter))
    return "has no arm free" if arms < arms_needed else ""


def cover_of(fighter: NightsFighter) -> Modifier:
    """Ruling: of cover's and a shield's penalties, only the worse applies."""
    if not (fighter.cover or fighter.passive_shield):
        return IN_THE_OPEN
    cover, shield = fighter.cover, fighter.using("shield")
    options = [IN_THE_OPEN]
    if cover:
        depth = max(3, cover.penalty) if cover.complete else cover.penalty
        options.append(Modifier("cover", "Cover", -min(depth, fighter.peeking or depth)))
    if shield and fighter.passive_shield:
        options.append(Modifier("cover", shield.name, -shield.gear.cover))
    return min(options, key=lambda modifier: modifier.value)


def out_of_reach(fighter: NightsFighter) -> bool:
    return bool(fighter.cover and fighter.cover.complete and not fighter.peeking)


class Strike(Attempt):
    """An attack or a defence with one weapon. The function `strike` makes one."""

    weapon: FightItem = BARE_HANDS
    melee: bool = True
    foe: NightsFighter | None = None  # None for a grenade, which is thrown at a place
    distance: NightsRange = "Short"
    defending: bool = False
    launcher: FightItem | None = None
    follows: bool = False  # a later shot of a burst, which Aim does nothing for

    def key(self) -> RollKey:
        me, foe = self.fighter, self.foe
        judged: tuple[str, ...] = ()
        if foe and not self.defending:
            judged = (SURPRISE, SCANNERS) if me.smoke or foe.smoke else (SURPRISE,)
        return RollKey(
            self.state.fighter_effects(me),
            self.weapon,
            self.skill,
            me.situation,
            DEFENCE if self.defending else ATTACK,
            judged,
            self._foe_hampered() if foe and foe.situation else False,
        )

    @property
    def light(self) -> bool:
        """Whether the weapon can be used in a grapple."""
        return is_light(self.weapon, self.state.rules)

    def adjusted(self, adjust: Adjustments) -> Self:
        return replace(self, adjust=adjust)._with_new_basis()

    def at_range(self, distance: NightsRange) -> Self:
        return replace(self, distance=distance)._with_new_basis()

    def with_extra(self, extra: tuple[Modifier, ...]) -> Self:
        return replace(self, extra=extra)._with_new_basis()

    def renewed(self, state: NightsFight) -> Self:
        """Return the same attack, as it would be made in another state of the fight."""
        me = state.fighters[self.fighter.id]
        foe = self.foe and state.as_target(state.fighters[self.foe.id], me)
        return replace(self, state=state, fighter=me, foe=foe)._with_new_basis()

    def _with_new_basis(self) -> Self:
        self.__post_init__()  # Not every version of msgspec calls this after `replace`.
        return self

    def _as_perceived(self, foe: NightsFighter) -> NightsFighter:
        """Ruling: cover that stops nothing hides nobody from a fighter who needs no sight."""
        cover = foe.cover
        if cover and not (cover.stress or cover.injury) and self.effects.source_of("ignore", BLIND):
            return replace(foe, cover=None)
        return foe

    def _foe_hampered(self) -> bool:
        if not (self.foe and self.foe.situation):
            return False
        theirs = strike(self.state, self.foe, self.foe.weapon, None)
        terrain = {s.name for s in self.state.rules.situations if s.terrain}
        terrain &= set(self.foe.situation)
        return bool(terrain) and any(s.source in terrain for s in theirs.effects.doing("dice"))

    def marks(self) -> list[ManoeuvreEffect]:
        """List the best manoeuvre bonus of each kind that this attack can use."""
        if self.defending or not (self.foe and self.fighter.marks):
            return []
        mine = [m for m in self.fighter.marks if m.against == self.foe.id]
        return list({mark.kind: mark for mark in sorted(mine, key=lambda m: m.dice)}.values())

    def modifiers(self) -> list[Modifier]:
        me, foe, found = self.fighter, self.foe, Attempt.modifiers(self)
        for source, effect, advanced in self.effects.doing("improved") if foe else ():
            unit = D8 if advanced else ""
            found.append(Modifier(f"improved {source}", source, effect.value, unit, False))
        if me.prone:
            found.append(Modifier("prone", "Prone (house)", -2, on=False))
        if me.held_by is not None:
            found.append(Modifier("grappled", "Grappled", -2))
        if self.defending:
            if (shield := me.using("shield")) and not me.passive_shield:
                heavy = "too heavy" if too_heavy(me, shield, self.state) else ""
                why = "no arm free" if why_no_shield(me, self.state) else heavy
                name = f"{shield.name}, {why}" if why else shield.name
                found.append(Modifier("shield", name, shield.gear.defence, on=not why))
            return found
        if me.aiming and not self.follows:
            found.append(AIM)
        for mark in self.marks() if me.marks else ():
            found.append(Modifier(f"mark {mark.kind}", mark.name, mark.dice))
            found.append(Modifier(f"free {mark.kind}", mark.name, mark.free, FREE))
        if not self.melee:
            found += self._range()
        if not foe:
            return found
        if foe.conditions:
            found += conditions.against(foe)
        if foe.held_by == me.id and self.light:
            found.append(Modifier("grappling", "Grappling", 2))
        if foe.prone and not self.melee:
            found.append(Modifier("foe prone", "Target prone", -1))
        if foe.cover or foe.passive_shield:
            found.append(cover_of(self._as_perceived(foe)))
        if me.smoke or foe.smoke:
            seen = SCANNERS in self.ticked and max(me.smoke, foe.smoke) < 2
            blind = BLIND in self.ticked or self.effects.source_of("ignore", BLIND)
            if not (seen or blind):
                found.append(Modifier("smoke", "Smoke", -3))
        return found

    def _steps_too_far(self) -> int:
        return DISTANCES.index(self.distance) - reach_of(
            self.launcher or self.weapon, self.state.rules
        )

    def _range(self) -> list[Modifier]:
        foe, distance = self.foe, self.distance
        if self._steps_too_far() > 0:
            # Ruling: in place of that range's own penalty.
            return [Modifier("range", "Past its range", -3)]
        if distance == "Close" and foe:
            still = (
                foe.pinned
                or not self.state.able(foe)
                or self.state.effects(foe).suffers("Immobile")
            )
            helpless = bool(still) or SURPRISE in self.ticked
            return [
                Modifier("engaged", "Engaged", -3, on=not helpless),
                Modifier("helpless", "Unaware or immobile", 3, on=helpless),
            ]
        return [Modifier("range", f"{distance} range", self.state.rules.range_dice[distance])]

    def allowed(self, chosen: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
        """Ruling: one “Improved” bonus applies to a roll."""
        surplus = [m for m in chosen if m.key.startswith("improved ")][1:]
        return tuple(modifier for modifier in chosen if modifier not in surplus)

    @property
    def improved(self) -> Sourced | None:
        if not self.adjust.switched:
            return None
        keys = {modifier.key for modifier in self.active()}
        return next(
            (s for s in self.effects.doing("improved") if f"improved {s.source}" in keys), None
        )

    def offers(self) -> list[Offer]:
        guard = harm.protection(self.foe) if self.foe else None
        return super().offers() + ([guard] if guard and guard.modifiers else [])

    def objections(self) -> list[str]:
        me, foe, weapon, state = self.fighter, self.foe, self.weapon, self.state
        reasons = Attempt.objections(self)
        if self.defending:
            return reasons
        if self.adjust.switched and len(self.active()) < len(self.adjust.active(self.offer)):
            reasons.append("Only one “Improved” bonus applies to a roll.")
        if not can_use(state.fighter_effects(me), weapon):
            reasons += weapon_objections(me, weapon, state)
        if not self.melee and self._steps_too_far() > 1:
            reasons.append(f"The {weapon.name} cannot reach {self.distance} range.")
        if self.extra and QUICK in self.extra:
            if self.melee and not weapon.effects(state.rules).source_of("quick"):
                reasons.append("A quick attack in melee needs a Light or Personal weapon.")
            if not self.melee and DISTANCES.index(self.distance) > THROWN:
                reasons.append("A quick shot reaches Short range at most.")
        if me.held_by is not None and not (foe and foe.id == me.held_by and self.light):
            holder = state.fighters[me.held_by].name
            reasons.append(
                f"Grappled, {me.name} can only attack {holder}, unarmed or with a Light weapon."
            )
        if foe and foe.gone:
            reasons.append(f"{foe.name} {state.why_out(foe)}.")
        if foe and foe.cover and out_of_reach(self._as_perceived(foe)):
            reasons.append(f"{foe.name} is behind complete cover.")
        return reasons


def weapon_objections(
    fighter: NightsFighter, weapon: FightItem, state: NightsFight
) -> Iterator[str]:
    """Yield each reason why the fighter cannot use the weapon now."""
    return _weapon_objections(state.fighter_effects(fighter), fighter.name, weapon)


def _weapon_objections(own: FighterEffects, name: str, weapon: FightItem) -> Iterator[str]:
    if weapon.id in own.dropped:
        yield f"The {weapon.name} has been dropped. Pick it up first."
    if not weapon.count:
        yield f"{name} has no {weapon.name} left."
    if weapon.id in own.jammed:
        yield f"The {weapon.name} is jammed."
    if weapon.id in own.empty:
        yield f"The {weapon.name} is empty. Reload it first."
    yield from _lasting_objections(own, name, weapon)


def _lasting_objections(own: FighterEffects, name: str, weapon: FightItem) -> Iterator[str]:
    if heavy := _too_heavy(own, name, weapon):
        yield heavy
    if weapon.natural or weapon.id in own.waived:
        return
    if gear.lacks_ammunition_type(weapon.gear):
        yield f"The {weapon.name} has no ammunition type. Choose one under Ammunition."
    arms = _useless_arms(own)
    if arms > 1 or (arms and weapon.effects(own.rules).most("strength")):
        yield f"{name} has not the use of enough arms for the {weapon.name}."


@lru_cache(maxsize=64)
def can_use(own: FighterEffects, weapon: FightItem) -> bool:
    return not any(_weapon_objections(own, "", weapon))


def could_use(own: FighterEffects, weapon: FightItem) -> bool:
    """Say whether the weapon could be used once it was picked up, unjammed and loaded."""
    return bool(weapon.count) and not any(_lasting_objections(own, "", weapon))


def at_hand(fighter: NightsFighter, state: NightsFight, any_form: bool = False) -> FightItem:
    """Return what they defend or strike back with: their body, if their weapon is of no use.

    It is a melee weapon, unless `any_form` allows a gun.
    """
    return _at_hand(state.fighter_effects(fighter), fighter.held_by is not None, any_form)


@lru_cache(maxsize=64)
def _at_hand(own: FighterEffects, grappled: bool, any_form: bool) -> FightItem:
    usable = (
        item
        for item in (own.weapon, *(item for item in own.kit if item.natural))
        if (item.melee or any_form)
        and (is_light(item, own.rules) or not grappled)
        and can_use(own, item)
    )
    return next(usable, BARE_HANDS)


def strike(
    state: NightsFight,
    fighter: NightsFighter,
    weapon: FightItem,
    foe: NightsFighter | None,
    distance: NightsRange = "Short",
    extra: tuple[Modifier, ...] = (),
    adjust: Adjustments = AS_OFFERED,
    *,
    roll: str = "pool",
    defending: bool = False,
    launcher: FightItem | None = None,
    follows: bool = False,
) -> Strike:
    melee = weapon.melee
    skill = MELEE if melee else RANGED
    if state.tie and foe:
        foe = state.as_target(foe, fighter)
    # In order and without names, which take as long again as the rest of it.
    return Strike(
        state, fighter, skill, adjust, roll, extra, NO_BASIS, NO_BASIS.effects,
        weapon, melee, foe, distance, defending, launcher, follows,
    )  # fmt: skip
