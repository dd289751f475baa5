"""What the GM does directly: Darkness Points, harm from outside the fight, and ammunition types."""

from typing import Literal

from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import harm
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.state import NightsFight, NightsScene

PRICES = {"empty": 1, "jam": 3}


class Darkness(Command, frozen=True, tag="Darkness"):
    use: Literal["empty", "jam", "other", "gain"]
    victim: int = 0
    points: int = 1
    note: str = ""

    @property
    def cost(self) -> int:
        return -self.points if self.use == "gain" else PRICES.get(self.use, self.points)

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        points = state.darkness_points
        return f"Darkness Points {points} → {max(0, points - self.cost)}", ""

    def resolve(self, scene: NightsScene) -> None:
        have = scene.state.darkness_points
        if self.points < 1:
            raise Problem("Give at least one point.")
        if self.use == "other" and not self.note.strip():
            raise Problem("Say what the points are spent on.")
        if self.cost > have:
            scene.forbid(
                f"That costs {counted(self.cost, 'Darkness Point')}, and the pool holds {have}."
            )
        told = self.note.strip()
        if self.use in PRICES:
            victim = scene[self.victim]
            gun = victim.weapon
            if gun.melee or gun.natural:
                raise Problem(f"{victim.name} has no gun in hand.")
            if gun.id in (victim.jammed if self.use == "jam" else victim.empty):
                state = "jammed" if self.use == "jam" else "empty"
                raise Problem(f"{victim.name}’s {gun.name} is {state} already.")
            if self.use == "jam":
                scene.put(replace(scene[victim.id], jammed=(*victim.jammed, gun.id), barrage=None))
            else:
                scene.put(replace(scene[victim.id], empty=(*victim.empty, gun.id), barrage=None))
            told = f"{victim.name}’s {gun.name} {'jams' if self.use == 'jam' else 'runs dry'}"
        scene.state = replace(scene.state, darkness=scene.state.darkness - min(have, self.cost))
        verb = "gains" if self.use == "gain" else "spends"
        points = counted(abs(self.cost), "Darkness Point")
        scene.say("The GM {} {}{}.", verb, points, f": {told}" if told else "", tone="warning")


class Afflict(Command, frozen=True, tag="Afflict"):
    """Harm from outside the fight, such as a horror, a fall or a trap. No armour applies."""

    victims: tuple[int, ...]
    shock: int = 1
    stress: int = 0
    wound: str = ""  # "Injury" or "Critical" to roll one, or with ": name" to choose it

    def resolve(self, scene: NightsScene) -> None:
        if not self.victims:
            raise Problem("Choose who suffers it.")
        if min(self.shock, self.stress) < 0 or not (self.shock or self.stress or self.wound):
            raise Problem("Give some Shock, Stress or a wound.")
        for who in self.victims:
            if self.shock:
                harm.shock(scene, who, self.shock)
            if self.stress:
                harm.stress(scene, who, self.stress)
            if self.wound:
                kind, _, name = self.wound.partition(": ")
                harm.wound(scene, who, kind == "Critical", name)


class ChooseAmmunition(Command, frozen=True, tag="ChooseAmmunition"):
    """Say which ammunition a gun has taken all along, where its owner's copy did not."""

    actor: int
    weapon: str
    technology: str

    def outlook(self, state: NightsFight) -> tuple[str, str]:
        technology = state.rules.technology(self.technology)
        return "No action", technology.text if technology else ""

    def resolve(self, scene: NightsScene) -> None:
        me = scene[self.actor]
        gun = me.item(self.weapon)
        if not (gun and gear.lacks_ammunition_type(gun.gear)):
            raise Problem(f"{me.name} has no such gun that lacks an ammunition type.")
        if not self.technology:
            raise Problem(f"The {gun.name} permits no ammunition type. Correct its owner’s copy.")
        scene.put(me.with_record(gear.with_ammunition(me.as_record(), gun.id, self.technology)))
        scene.say("{:name}’s {} takes {} ammunition.", me.name, gun.name, self.technology)
