"""Resolves single shots, bursts and reloading."""

from collections.abc import Iterator
from typing import Self

from gamemanager.core.combat import conditions, positions
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import (
    bullets,
    cover_and_range,
    harm,
    pseudohistorical,
    rolls,
)
from gamemanager.rulesets.violence.commands import suppression
from gamemanager.rulesets.violence.model.profiles import Ammunition
from gamemanager.rulesets.violence.model.rules import ViolenceRange
from gamemanager.rulesets.violence.model.state import (
    CarriedGear,
    SuppressingFire,
    ViolenceFight,
    ViolenceFighter,
    ViolenceScene,
    require_there,
)

_TRAINED = Modifier("trained", "Trained", unit=rolls.ADVANTAGE)


def own_modifiers(shooter: ViolenceFighter) -> list[Modifier]:
    """Returns the shooter's modifiers to hit that apply whatever the target."""
    modifiers = conditions.modifiers(shooter) if shooter.conditions else []
    return [_TRAINED, *modifiers] if shooter.sheet.shooting else modifiers


class Shoot(Command, frozen=True, tag="Shoot"):
    actor: int
    target: int
    weapon: str = ""  # empty for a monster's own
    shots: int = 1
    distance: ViolenceRange = "medium"
    area: tuple[int, ...] = ()  # who else a monster's shot suppresses
    adjust: Adjustments = AS_OFFERED
    as_before: bool = False  # the range is the last one between these two, if there was one

    def range_in(self, state: ViolenceFight) -> ViolenceRange:
        last = self.as_before and cover_and_range.last_range(state, self.actor, self.target)
        return last or self.distance

    def aimed_at(self, who: int) -> Self:
        """Returns the shot at another target, who has a cover and range of their own."""
        switched = {key: on for key, on in self.adjust.switched.items() if key != "hit/still"}
        adjust = replace(self.adjust, switched=switched)
        return replace(self, target=who, adjust=adjust, as_before=True)

    def repeated_by(self, who: int, state: ViolenceFight) -> Self:
        return replace(self, actor=who, distance=self.range_in(state))

    def needs(self, state: ViolenceFight) -> int:
        block = state.fighters[self.actor].sheet.block
        return block.hits_on if block else state.rules.figures.to_hit

    def aim(self, state: ViolenceFight) -> Offer:
        sheet = state.fighters[self.actor].sheet
        return rolls.offer("hit", "To hit", self._aim_modifiers(state), sheet)

    def _aim_modifiers(self, state: ViolenceFight) -> list[Modifier]:
        shooter, target = state.fighters[self.actor], state.fighters[self.target]
        modifiers = own_modifiers(shooter)
        if self.shots > 1:
            burst = min(self.shots - 1, state.rules.figures.longest_burst)
            modifiers.append(Modifier("burst", "Burst", burst))
        modifiers += bullets.target_modifiers(target)
        if pseudohistorical.in_use(state) and not pseudohistorical.has_shield(target, state.rules):
            modifiers.append(Modifier("shieldless", "No shield", unit=rolls.ADVANTAGE))
        if target.obscured:
            modifiers.append(Modifier("obscured", "Obscured (house)", unit=rolls.DISADVANTAGE))
        return modifiers

    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        shooter, target = state.fighters[self.actor], state.fighters[self.target]
        yield from suppression.exposure(state, self.actor, True)
        if not (target.block and target.block.always_hit):
            yield self.aim(state)
        if not harm.harm_of(target, "shot").all_on_one_table:
            gun = shooter.arm(self.weapon)
            yield bullets.check_offer(shooter, gun, self.range_in(state), target, state)

    def outlook(self, state: ViolenceFight) -> tuple[str, str]:
        block = state.fighters[self.target].block
        landing = f"On a hit, d{self.shots} of the shots land. " if self.shots > 1 else ""
        remark = landing + harm.in_words(state.fighters[self.target], "shot", state.rules)
        if block and block.always_hit:
            return "Always hit", remark
        formula = rolls.formula(self.adjust.active(self.aim(state)))
        return f"{formula}, needs {self.needs(state)}", remark

    def resolve(self, scene: ViolenceScene) -> None:
        gun = self._gun(scene)
        require_there(scene, self.target)
        if not suppression.face_fire(scene, self.actor, True, self.adjust):
            return
        shooter, target, state = scene[self.actor], scene[self.target], scene.state
        if scene.watched:
            scene.say(
                "{:name} fires {} at {:name}{:muted}",
                *(shooter.name, counted(self.shots, "shot"), target.name),
                f" ({gun.name})" if gun else "",
            )
        distance = self.range_in(state)
        if scene.watched and cover_and_range.range_matters(state, gun):
            positions.remember_range(scene, self.actor, (self.target,), distance)
        if self.adjust.switched:
            bullets.remember_cover(scene, self.target, self.adjust, "hit")
        if gun:
            bullets.spend(scene, self.actor, gun, self.shots)
        aim = self.adjust.applied("hit", self._aim_modifiers(state))
        label = f"{shooter.name}, to hit {target.name}"
        me = self.actor
        if bullets.roll_to_hit(scene, me, label, self.target, self.needs(state), aim, me):
            landed = scene.table.roll(me, "Shots that land", self.shots)
            if self.shots > 1:
                scene.say("{} of {} land", landed, self.shots)
            self._land(scene, shooter, gun, distance, landed.faces[0])
        block = shooter.sheet.block
        if block and block.shot_note:
            scene.say("{}", block.shot_note, tone="warning")
        if block and block.suppresses_as:
            area = tuple(dict.fromkeys((self.target, *self.area)))
            fire = SuppressingFire(area, block.suppresses_as, self.weapon, distance)
            suppression.start_fire(scene, self.actor, fire)

    def _land(
        self,
        scene: ViolenceScene,
        shooter: ViolenceFighter,
        gun: CarriedGear | None,
        distance: ViolenceRange,
        count: int,
    ) -> None:
        for _ in range(count):
            bullets.land(scene, shooter, gun, distance, self.target, self.adjust)

    def _gun(self, scene: ViolenceScene) -> CarriedGear | None:
        gun = scene[self.actor].arm(self.weapon)
        if self.shots < 1:
            raise Problem("Fire at least one shot.")
        bullets.require_shooter(scene, self.actor, gun)
        if gun and gun.loaded < self.shots:
            if not gun.loaded:
                scene.forbid(f"The {gun.name} is empty. Reload it first.")
            else:
                scene.forbid(f"The {gun.name} has only {counted(gun.loaded, 'round')} in it.")
        return gun


class Reload(Command, frozen=True, tag="Reload"):
    actor: int
    weapon: str
    adjust: Adjustments = AS_OFFERED

    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        return suppression.exposure(state, self.actor, False)

    def outlook(self, state: ViolenceFight) -> tuple[str, str]:
        gun = state.fighters[self.actor].arm(self.weapon)
        if not gun:
            return "", ""
        spare = gun.ammunition.spare
        remark = "Spare rounds are not being counted." if spare is None else f"{spare} spare."
        return f"{gun.loaded} of {gun.gear.capacity} loaded", remark

    def resolve(self, scene: ViolenceScene) -> None:
        gun = scene[self.actor].arm(self.weapon)
        if not gun:
            raise Problem(f"{scene[self.actor].name} has no gun to reload.")
        missing, spare = gun.gear.capacity - gun.loaded, gun.ammunition.spare
        if not missing:
            raise Problem(f"The {gun.name} is already full.")
        if spare == 0:
            scene.forbid(f"There are no spare rounds for the {gun.name}.")
        if not suppression.face_fire(scene, self.actor, False, self.adjust):
            return
        taken = min(missing, spare) if spare else missing
        ammunition = Ammunition(missing - taken, spare - taken if spare else spare)
        gun = replace(gun, ammunition=ammunition)
        scene.put(scene[self.actor].with_arm(gun))
        name = scene[self.actor].name
        scene.say("{:name} reloads the {}: {}/{}.", name, gun.name, gun.loaded, gun.gear.capacity)
