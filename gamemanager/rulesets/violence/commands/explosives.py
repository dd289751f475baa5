"""Resolves grenades, smoke and other blasts."""

from collections.abc import Iterator
from typing import Self

from gamemanager.core.combat.aiming import blast_at
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.combat.rolls.prompts import GM
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.text import signed
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import bullets, harm, rolls
from gamemanager.rulesets.violence.commands import suppression
from gamemanager.rulesets.violence.model.rules import ViolenceRules, Zone
from gamemanager.rulesets.violence.model.state import ViolenceFight, ViolenceFighter, ViolenceScene


def _aim_modifiers(target: ViolenceFighter, zone: Zone) -> list[Modifier]:
    return [Modifier("zone", zone.name, zone.to_be_shot), *bullets.target_modifiers(target)]


def aim(target: ViolenceFighter, zone: Zone) -> Offer:
    modifiers = _aim_modifiers(target, zone)
    return rolls.offer(f"hit {target.id}", f"To hit {target.name}", modifiers, None)


def _check_modifiers(zone: Zone, rules: ViolenceRules, target: ViolenceFighter) -> list[Modifier]:
    return harm.check_modifiers(target, rules, [Modifier("zone", zone.name, zone.check)])


def check_offer(zone: Zone, rules: ViolenceRules, target: ViolenceFighter) -> Offer:
    return harm.check_offer(target, _check_modifiers(zone, rules, target), f"check {target.id}")


class Throw(Command, frozen=True, tag="Throw"):
    actor: int
    weapon: str  # empty for a blast that nobody carried: a bomb, a trap, a fuel tank
    zones: tuple[tuple[int, str], ...]
    adjust: Adjustments = AS_OFFERED

    @property
    def aims(self) -> tuple[int, ...]:
        return tuple(who for who, _ in self.zones)

    def aimed_at(self, who: int) -> Self:
        return replace(self, zones=blast_at(who, self.zones, "kill"))

    def is_smoke(self, state: ViolenceFight) -> bool:
        grenade = state.fighters[self.actor].arm(self.weapon)
        return bool(grenade and state.rules.gear_class(grenade.gear.kind).use == "smoke")

    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        if self.weapon:
            yield from suppression.exposure(state, self.actor, True)
        for who, key in () if self.is_smoke(state) else self.zones:
            target, zone = state.fighters[who], state.rules.figures.zones[key]
            if not (target.block and target.block.always_hit):
                yield aim(target, zone)
            if not harm.harm_of(target, "explosive").all_on_one_table:
                yield check_offer(zone, state.rules, target)

    def outlook(self, state: ViolenceFight) -> tuple[str, str]:
        if self.is_smoke(state):
            return "No roll", "Those in the smoke are obscured until you correct them."
        zones = (
            f"{z.name}: {z.injuries or 'no'} Injuries, {signed(z.to_be_shot)} to be hit."
            for z in state.rules.figures.zones.values()
        )
        return f"Injuries, then d20 needs {state.rules.figures.to_hit}", " ".join(zones)

    def resolve(self, scene: ViolenceScene) -> None:
        thrower = scene[self.actor]
        grenade = thrower.arm(self.weapon)
        if not self.zones:
            raise Problem("Choose a zone for at least one combatant.")
        if grenade and not grenade.count:
            scene.forbid(f"{thrower.name} has no {grenade.name} left.")
        elif grenade and not grenade.serves(scene.state.rules, "explosive", "smoke"):
            scene.forbid(f"The {grenade.name} is not an explosive.")
        if grenade:
            if not suppression.face_fire(scene, self.actor, True, self.adjust):
                return
            scene.put(scene[self.actor].with_arm(replace(grenade, count=max(0, grenade.count - 1))))
            scene.say("{:name} throws a {}", thrower.name, grenade.name)
        else:
            scene.say("{:name}", "An explosion")
        smoke = self.is_smoke(scene.state)
        for who, zone in self.zones:
            if smoke:
                scene.put(replace(scene[who], obscured=True))
                scene.say("{:name} is obscured.", scene[who].name, tone="warning")
            elif not scene[who].gone:
                self._blast(scene, who, scene.state.rules.figures.zones[zone])

    def _blast(self, scene: ViolenceScene, who: int, zone: Zone) -> None:
        if self.adjust.switched:
            bullets.remember_cover(scene, who, self.adjust, f"hit {who}")
        rules, target = scene.state.rules, scene[who]
        scene.say("{:name}: {}", target.name, zone.name)
        owner = self.actor if self.weapon else GM
        injuries = scene.table.total(owner, f"Injuries for {target.name}", zone.injuries or "0")
        harm.injure(scene, who, "explosive", injuries)
        if (hurt := scene[who]).gone:
            return
        modifiers = self.adjust.applied(f"hit {who}", _aim_modifiers(target, zone))
        label = f"The blast, to hit {target.name}"
        if bullets.roll_to_hit(scene, owner, label, who, rules.figures.to_hit, modifiers):
            modifiers = self.adjust.applied(f"check {who}", _check_modifiers(zone, rules, hurt))
            harm.hit(scene, hurt, "explosive", modifiers)
