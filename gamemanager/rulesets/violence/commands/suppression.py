"""Resolves suppressing fire, and actions taken under it."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from gamemanager.core.combat import positions
from gamemanager.core.combat.aiming import Volley
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.combat.rolls.prompts import GM, RollTerms
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted, listed
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import bullets, cover_and_range, harm
from gamemanager.rulesets.violence.model.profiles import ViolenceGear
from gamemanager.rulesets.violence.model.rules import ViolenceRange
from gamemanager.rulesets.violence.model.state import (
    SuppressingFire,
    ViolenceFight,
    ViolenceFighter,
    ViolenceScene,
    require_able,
)


def cost(gear: ViolenceGear, double: bool) -> int:
    return ceil(gear.magazine * (2 if double else 1) / (10 if gear.machine_gun else 2))


def firers_on(state: ViolenceFight, who: int) -> list[ViolenceFighter]:
    """Returns everyone who is suppressing `who`, once for each firer that they count as."""
    firers = []
    for fighter in state.fighters:
        if fighter.fire and fighter.able and who in fighter.fire.targets:
            firers += [fighter] * fighter.fire.firers
    return firers


def check_offer(firer: ViolenceFighter, target: ViolenceFighter, state: ViolenceFight) -> Offer:
    assert firer.fire
    gun, roll = firer.arm(firer.fire.weapon), f"fire {firer.id}"
    return bullets.check_offer(firer, gun, firer.fire.distance, target, state, roll)


def exposure(state: ViolenceFight, who: int, exposes: bool) -> Iterator[Offer]:
    """Offers the GM's two judgements of an action under fire, and the checks that may follow."""
    if not (firers := firers_on(state, who)):
        return
    ticks = (
        Modifier("exposed", "Exposed by this", on=exposes),
        Modifier("obscured", "Obscured: half effect", on=state.fighters[who].obscured),
    )
    yield Offer("fire", f"Suppressed by {counted(len(firers), 'firer')}", ticks, open=False)
    target = state.fighters[who]
    if exposes and not harm.harm_of(target, "shot").all_on_one_table:
        for firer in {f.id: f for f in firers}.values():
            offer = check_offer(firer, target, state)
            yield replace(offer, title=f"Injury Check, if {firer.name} hits")


def effective_firers(
    state: ViolenceFight, who: int, exposes: bool, adjust: Adjustments
) -> int | None:
    """Returns how many firers count against `who`, or None if they are not exposed."""
    if not firers_on(state, who):
        return None
    ticks = {m.key for offer in exposure(state, who, exposes) for m in adjust.active(offer)}
    firers = len(firers_on(state, who)) if "exposed" in ticks else 0
    return (firers // 2 if "obscured" in ticks else firers) if firers else None


def hits_from(face: int, firers: int) -> int:
    return face if face <= firers else 0


def _exposure_terms(firers: int) -> RollTerms:
    if firers >= 6:
        return RollTerms(needs="Hit as many times as the die shows")
    return RollTerms(needs=f"Unharmed if the die shows {firers + 1} or more")


def face_fire(scene: ViolenceScene, who: int, exposes: bool, adjust: Adjustments) -> bool:
    """Run any suppressing fire before an action. Returns whether the action still happens."""
    require_able(scene, who)
    effective = effective_firers(scene.state, who, exposes, adjust)
    if effective is None:
        return True
    name, was_able = scene[who].name, scene[who].able
    firers = firers_on(scene.state, who)
    scene.say("{:name} is exposed to {}", name, counted(len(firers), "firer"))
    if effective == 0:
        scene.say("Obscured, and one firer is too few to matter.", tone="muted")
        return True
    terms = partial(_exposure_terms, effective)
    rolled = scene.table.roll(who, f"Suppressing fire on {name}", 6, terms=terms)
    hits = hits_from(rolled.faces[0], effective)
    scene.say("{} against {}: {}", rolled, effective, counted(hits, "hit") if hits else "unharmed")
    for firer in _draw(scene, firers, hits):
        assert firer.fire
        scene.say("Hit by {:name}", firer.name)
        gun = firer.arm(firer.fire.weapon)
        bullets.land(scene, firer, gun, firer.fire.distance, who, adjust, f"fire {firer.id}")
    if was_able and not scene[who].able:
        scene.say("{:name} never completes the action.", name, tone="muted")
        return False
    return True


def by_initiative(state: ViolenceFight, firers: list[ViolenceFighter]) -> list[ViolenceFighter]:
    """Ruling: when every firer hits, the bullets land in the order that their firers act in."""
    place = {who: n for n, who in enumerate(state.order)}
    return sorted(firers, key=lambda firer: place.get(firer.id, len(place)))


def needs_draw(firers: list[ViolenceFighter], hits: int) -> bool:
    """Says whether it must be rolled whose bullets hit. If not, `by_initiative` decides."""
    return hits != len(firers) and any(firer is not firers[0] for firer in firers)


def _draw(scene: ViolenceScene, firers: list[ViolenceFighter], hits: int) -> list[ViolenceFighter]:
    if not needs_draw(firers, hits):
        return by_initiative(scene.state, firers)[:hits]
    drawn = []
    for _ in range(hits):
        names = ", ".join(f"{n} {firer.name}" for n, firer in enumerate(firers, 1))
        rolled = scene.table.roll(GM, f"Whose bullet? {names}", len(firers))
        drawn.append(firers.pop(rolled.faces[0] - 1))
        scene.say("Whose bullet? {} of {}: {}", rolled, rolled.sides[0], drawn[-1].name)
    return drawn


def start_fire(scene: ViolenceScene, who: int, fire: SuppressingFire) -> None:
    scene.put(replace(scene[who], fire=fire))
    names = listed(scene[target].name for target in fire.targets)
    scene.say(
        "{:name} suppresses {:name}, as {}.", scene[who].name, names, counted(fire.firers, "firer")
    )


class Suppress(Volley, frozen=True, tag="Suppress"):
    double: bool = False
    distance: ViolenceRange = "medium"
    adjust: Adjustments = AS_OFFERED

    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        return exposure(state, self.actor, True)

    def outlook(self, state: ViolenceFight) -> tuple[str, str]:
        gun = state.fighters[self.actor].arm(self.weapon)
        if not gun or not gun.gear.magazine:
            return "", ""
        rounds = counted(cost(gun.gear, self.double), "round")
        return (
            f"No roll; uses {rounds}",
            "Lasts until the firer’s next turn, or until they are Down.",
        )

    def resolve(self, scene: ViolenceScene) -> None:
        gun = scene[self.actor].arm(self.weapon)
        if not gun:
            raise Problem(f"{scene[self.actor].name} has no gun to suppress with.")
        if not self.targets:
            raise Problem("Choose who is under the fire.")
        bullets.require_shooter(scene, self.actor, gun)
        rounds = cost(gun.gear, self.double)
        if not gun.gear.magazine:
            scene.forbid(f"The {gun.name} has no magazine, so it cannot suppress.")
        elif gun.loaded < rounds:
            scene.forbid(f"That takes {rounds} rounds, and the {gun.name} has {gun.loaded}.")
        if face_fire(scene, self.actor, True, self.adjust):
            bullets.spend(scene, self.actor, gun, rounds)
            fire = SuppressingFire(self.targets, 2 if self.double else 1, gun.id, self.distance)
            start_fire(scene, self.actor, fire)
            if cover_and_range.range_matters(scene.state, gun):
                positions.remember_range(scene, self.actor, self.targets, self.distance)
            scene.say("{}: {} spent.", gun.name, counted(rounds, "round"), tone="muted")


class Expose(Command, frozen=True, tag="Expose"):
    """Resolves any other action that exposes a suppressed combatant, such as running for it."""

    actor: int
    adjust: Adjustments = AS_OFFERED

    def offers(self, state: ViolenceFight) -> Iterator[Offer]:
        return exposure(state, self.actor, True)

    def outlook(self, state: ViolenceFight) -> tuple[str, str]:
        return "d6 against the number of firers", "At or under it, the roll is the number of hits."

    def resolve(self, scene: ViolenceScene) -> None:
        if not firers_on(scene.state, self.actor):
            raise Problem(f"Nobody is suppressing {scene[self.actor].name}.")
        if face_fire(scene, self.actor, True, self.adjust):
            scene.put(replace(scene[self.actor], in_the_open=False))
            scene.say("{:name} makes the move.", scene[self.actor].name)
