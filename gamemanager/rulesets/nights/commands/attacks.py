"""The attack commands: one blow or shot, auto-fire, suppression and grenades."""

from collections.abc import Callable, Iterable, Iterator
from typing import Self

from gamemanager.core.combat.aiming import Volley, blast_at
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Offer
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted, dotted, listed
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import (
    attack_back,
    consequences,
    cover_and_range,
    harm,
    interrupts,
    resolution,
    rolls,
    spends,
    strikes,
    turns,
)
from gamemanager.rulesets.nights.combat.attack_back import Answering
from gamemanager.rulesets.nights.combat.strikes import QUICK, Strike, strike
from gamemanager.rulesets.nights.model.effects import RANGED
from gamemanager.rulesets.nights.model.rules import DISTANCES, NightsRange
from gamemanager.rulesets.nights.model.state import (
    FAST,
    FULL,
    SLOW,
    Barrage,
    Consequence,
    FightItem,
    NightsFight,
    NightsFighter,
    NightsScene,
)


def _weapon(fighter: NightsFighter, kit_id: str) -> FightItem:
    if weapon := fighter.item(kit_id):
        return weapon
    raise Problem(f"{fighter.name} no longer has that weapon.")


def _check_targets(actor: int, targets: tuple[int, ...]) -> None:
    if actor in targets:
        raise Problem("Choose somebody else to attack.")
    if len(set(targets)) < len(targets):
        raise Problem("Choose each target once.")


def _needs_drawing(weapon: FightItem) -> bool:
    return not (weapon.equipped or weapon.natural or weapon.gear.base.form == "grenade")


def _pay_for(scene: NightsScene, blow: Strike, cost: int, objections: Iterable[str]) -> None:
    me, weapon = blow.fighter, blow.weapon
    for reason in objections:
        scene.forbid(reason)
    turns.act_on(scene, me.id, turns.usual_skill(weapon))
    drawing = _needs_drawing(weapon)
    if drawing and cost == FULL:
        scene.forbid(f"Draw the {weapon.name} first: there is no time to, on a turn of auto-fire.")
    turns.pay(scene, me.id, cost + FAST if drawing and cost < FULL else cost)


def _draw_and_lean_out(scene: NightsScene, blow: Strike, cost: int) -> None:
    me, weapon = blow.fighter, blow.weapon
    if _needs_drawing(weapon):
        scene.put(scene[me.id].wielding(weapon))
        scene.say("{:name} draws the {}.", me.name, weapon.name)
    if strikes.too_heavy(me, weapon, blow.state):
        scene.put(replace(scene[me.id], waived=(*me.waived, weapon.id)))
    if me.cover:
        interrupts.lean_out(scene, me.id, cost)


def _start(
    scene: NightsScene,
    blow: Strike,
    cost: int,
    objections: Iterable[str],
    afresh: Callable[[NightsFight], Strike] | None = None,
) -> Strike | None:
    """Pay for an attack and let others react. Return the attack, if it still happens.

    `afresh` builds it again, should anything but paying for it have changed the fight.
    """
    _pay_for(scene, blow, cost, objections)
    paid = scene.state
    _draw_and_lean_out(scene, blow, cost)
    if not interrupts.goes_ahead(scene, blow.fighter.id, blow, exposed=True):
        return None
    return afresh(scene.state) if afresh and scene.state is not paid else blow


def _wound_costs(blow: Strike, target: NightsFighter) -> str:
    wounds = [p for p in spends.purchases(blow, target) if p.key in spends.WOUNDS and not p.barred]
    return listed(
        f"{'an injury' if p.key == 'Injury' else 'a critical'} costs {p.cost}" for p in wounds
    )


class Attack(Command, frozen=True, tag="Attack"):
    actor: int
    target: int
    weapon: str
    distance: NightsRange = "Short"
    quick: bool = False
    adjust: Adjustments = AS_OFFERED
    answering: Answering = None
    as_before: bool = False  # the range is the last one between these two, if there was one

    def range_in(self, state: NightsFight) -> NightsRange:
        last = self.as_before and cover_and_range.last_range(state, self.actor, self.target)
        return last or self.distance

    def aimed_at(self, who: int) -> Self:
        return replace(self, target=who, as_before=True)

    def repeated_by(self, who: int, state: NightsFight) -> Self:
        return replace(self, actor=who, distance=self.range_in(state))

    def blow(self, state: NightsFight) -> Strike:
        me, extra = state.fighters[self.actor], (QUICK,) if self.quick else ()
        weapon, foe = _weapon(me, self.weapon), state.fighters[self.target]
        distance = self.range_in(state) if self.as_before and not weapon.melee else self.distance
        return strike(state, me, weapon, foe, distance, extra, self.adjust)

    def offers(self, state: NightsFight) -> list[Offer]:
        return self.blow(state).offers()

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        blow = self.blow(state)
        cost = "A fast action" if self.quick else "A slow action"
        drawing = "and a fast one to draw" if _needs_drawing(blow.weapon) else ""
        return str(blow.pool), dotted(
            f"{cost} {drawing}".strip(), _wound_costs(blow, state.fighters[self.target])
        )

    def begin(self, scene: NightsScene) -> Strike | None:
        meant = self.blow(scene.state)
        _check_targets(self.actor, (self.target,))
        if meant.weapon.gear.base.form == "grenade":
            raise Problem("A grenade is thrown with the Grenade action.")
        return _start(scene, meant, FAST if self.quick else SLOW, meant.objections(), self.blow)

    def resolve(self, scene: NightsScene) -> None:
        if blow := self.begin(scene):
            attack_back.attack(scene, blow, self.answering)
            cover_and_range.remember(scene, blow)


def _auto_fire_objections(weapon: FightItem, state: NightsFight) -> Iterator[str]:
    if not weapon.effects(state.rules).source_of("auto-fire"):
        yield f"The {weapon.name} has no Auto-fire."


def _use_burst(scene: NightsScene, who: int, weapon: FightItem) -> None:
    me, effects = scene[who], weapon.effects(scene.state.rules)
    used = me.bursts.get(weapon.id, 0) + 1
    scene.put(replace(scene[who], bursts=me.bursts | {weapon.id: used}))
    if not effects.source_of("bottomless") and used >= effects.most("auto-fire"):
        scene.put(replace(scene[who], empty=(*me.empty, weapon.id)))
        scene.say("The {} needs reloading.", weapon.name, tone="muted")


class AutoFire(Volley, frozen=True, tag="AutoFire"):
    """A burst of auto-fire, which shoots at each of its targets in their order."""

    distance: NightsRange = "Short"
    adjust: Adjustments = AS_OFFERED
    answering: Answering = None
    as_before: bool = False  # each target is at its last range, if it has one

    def range_in(self, state: NightsFight, number: int = 0) -> NightsRange:
        if not (self.as_before and self.targets):
            return self.distance
        return cover_and_range.last_range(state, self.actor, self.targets[number]) or self.distance

    def blow(self, state: NightsFight, number: int) -> Strike:
        me, foe = state.fighters[self.actor], state.fighters[self.targets[number]]
        return strike(
            *(state, me, _weapon(me, self.weapon), foe),
            distance=self.range_in(state, number),
            extra=(interrupts.burst_penalty(number),),
            adjust=self.adjust,
            roll=f"pool {foe.id}",
            follows=number > 0,
        )

    def blows(self, state: NightsFight) -> list[Strike]:
        return [self.blow(state, number) for number in range(len(self.targets))]

    def offers(self, state: NightsFight) -> list[Offer]:
        found = {}
        for blow, who in zip(self.blows(state), self.targets, strict=True):
            pool, *rest = blow.offers()
            found[pool.roll] = replace(pool, title=f"Dice against {state.fighters[who].name}")
            found |= {offer.roll: offer for offer in rest}
        return list(found.values())

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        return ", then ".join(str(blow.pool) for blow in self.blows(state)), "The whole turn."

    def begin(self, scene: NightsScene) -> Strike | None:
        blows = self.blows(scene.state)
        if not blows:
            raise Problem("Choose at least one target.")
        _check_targets(self.actor, self.targets)
        weapon = blows[0].weapon
        reasons = (
            *_auto_fire_objections(weapon, scene.state),
            *(r for b in blows for r in b.objections()),
        )
        return _start(scene, blows[0], FULL, dict.fromkeys(reasons))

    def resolve(self, scene: NightsScene) -> None:
        if not (first := self.begin(scene)):
            return
        weapon = first.weapon
        for number in range(len(self.targets)):
            me = scene[self.actor]
            armed = me.item(weapon.id) and weapon.id not in me.dropped
            if number and not (scene.state.able(me) and armed):
                break
            self._shoot(scene, self.blow(scene.state, number))
        _use_burst(scene, self.actor, weapon)

    def _shoot(self, scene: NightsScene, blow: Strike) -> None:
        attack_back.attack(scene, blow, self.answering)
        cover_and_range.remember(scene, blow)


class SuppressLocations(Volley, frozen=True, tag="Suppress"):
    shared: int = 0  # how many of the targets are in the same place as another

    @property
    def locations(self) -> int:
        return max(1, len(self.targets) - self.shared)

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        skill = state.fighters[self.actor].sheet.skills.get(RANGED, 0)
        remark = (
            "The whole turn. Each takes 1 Stress, less armour, and can be shot on breaking cover."
        )
        return f"{counted(self.locations, 'location')} of the {skill} that Ranged allows", remark

    def resolve(self, scene: NightsScene) -> None:
        me, state = scene[self.actor], scene.state
        weapon = _weapon(me, self.weapon)
        _check_targets(self.actor, self.targets)
        skill = me.sheet.skills.get(RANGED, 0)
        if self.locations > skill:
            scene.forbid(f"With Ranged {skill}, {me.name} covers {counted(skill, 'location')}.")
        blow = strike(state, me, weapon, None)
        if not _start(
            scene, blow, FULL, (*_auto_fire_objections(weapon, state), *blow.objections())
        ):
            return
        self._lay_fire(scene, me, weapon)
        _use_burst(scene, me.id, weapon)

    def _lay_fire(self, scene: NightsScene, me: NightsFighter, weapon: FightItem) -> None:
        names = listed(scene[who].name for who in self.targets) or "empty ground"
        scene.say("{:name} lays fire on {:name}", me.name, names)
        scene.put(replace(scene[me.id], barrage=Barrage(weapon.id, self.targets)))
        for who in self.targets:
            harm.through_armour(scene, who, "Suppression", 1, scene.state.in_tie(me))


class Grenade(Command, frozen=True, tag="Grenade"):
    actor: int
    weapon: str
    near: tuple[tuple[int, NightsRange], ...]  # who is how far from where it lands
    distance: NightsRange = "Short"
    adjust: Adjustments = AS_OFFERED

    @property
    def aims(self) -> tuple[int, ...]:
        return tuple(who for who, _ in self.near)

    def aimed_at(self, who: int) -> Self:
        return replace(self, near=blast_at(who, self.near, "Close"))

    def blow(self, state: NightsFight) -> Strike:
        me = state.fighters[self.actor]
        held = me.weapon
        launcher = held if held.effects(state.rules).source_of("launcher") else None
        grenade = _weapon(me, self.weapon)
        return strike(
            state, me, grenade, None, distance=self.distance, launcher=launcher, adjust=self.adjust
        )

    def caught(self, state: NightsFight) -> list[NightsFighter]:
        return self._caught_by(self.blow(state))

    def _caught_by(self, blow: Strike) -> list[NightsFighter]:
        state, radius = blow.state, blow.effects.most("blast")
        return [
            state.as_target(state.fighters[who], blow.fighter)
            for who, far in self.near
            if DISTANCES.index(far) <= radius and not state.fighters[who].gone
        ]

    def offers(self, state: NightsFight) -> list[Offer]:
        guards = map(harm.protection, self.caught(state))
        return self.blow(state).offers() + [guard for guard in guards if guard.modifiers]

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        blow, names = self.blow(state), listed(fighter.name for fighter in self.caught(state))
        launched = f"fired from the {blow.launcher.name}" if blow.launcher else ""
        return str(blow.pool), dotted("A slow action", launched, f"catches {names or 'nobody'}")

    def begin(self, scene: NightsScene) -> Strike | None:
        meant = self.blow(scene.state)
        if meant.weapon.gear.base.form != "grenade":
            raise Problem(f"The {meant.weapon.name} is not a grenade.")
        if not self._caught_by(meant):
            raise Problem("Nobody is inside the blast. Say who is near where it lands.")
        return _start(scene, meant, SLOW, meant.objections(), self.blow)

    def resolve(self, scene: NightsScene) -> None:
        if not (blow := self.begin(scene)):
            return
        me = scene[self.actor]
        kit = [replace(k, count=max(0, k.count - 1)) if k.id == self.weapon else k for k in me.kit]
        scene.put(replace(me, kit=tuple(kit)))
        scene.say(
            "{:name} {} a {}", me.name, "launches" if blow.launcher else "throws", blow.weapon.name
        )
        smoke = blow.effects.most("smoke")
        result = resolution.roll(scene, blow)
        result = rolls.second_chance(scene, me, result, 1 if smoke else None, not result.successes)
        if not result.successes:
            scene.say("It lands wide.", tone="muted")
        else:
            self._explode(scene, blow, result)

    def _explode(self, scene: NightsScene, blow: Strike, result: rolls.RolledPool) -> None:
        me, smoke = scene[self.actor], blow.effects.most("smoke")
        delayed = scene.state.in_tie(me)
        for target in self._caught_by(blow):
            if smoke:
                consequences.cause(scene, Consequence("smoke", target.id, value=smoke), delayed)
            elif strikes.out_of_reach(target):
                scene.say("{:name} is safe behind complete cover.", target.name, tone="muted")
            else:
                label, shown = (
                    f"The blast catches {target.name}",
                    [spends.ShownRoll(me.name, result)],
                )
                hit = resolution.spend(scene, label, blow, target, result.successes, shown)
                resolution.conclude(scene, hit, delayed)
