"""Resolves a player's own side of an attack or a hit. The foe's side is the GM's."""

from gamemanager.core.combat.commands import End
from gamemanager.core.combat.own_rolls import PLAYER, OwnRollRules
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Modifier, total
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import harm, hits, resolution, rolls
from gamemanager.rulesets.nights.combat.strikes import Strike
from gamemanager.rulesets.nights.commands.attacks import (
    Attack,
    AutoFire,
    Grenade,
    SuppressLocations,
)
from gamemanager.rulesets.nights.commands.gm_actions import Afflict
from gamemanager.rulesets.nights.model.effects import RANGED
from gamemanager.rulesets.nights.model.state import FightItem, NightsFighter, NightsScene


def _tell(scene: NightsScene, successes: int) -> None:
    if successes:
        scene.say("Tell the GM: {}.", rolls.successes(successes), tone="good")
    else:
        scene.say("It misses.", tone="bad")


def _roll_attack(scene: NightsScene, blow: Strike) -> None:
    resolution.announce(scene, blow)
    result = resolution.roll(scene, blow)
    result = rolls.second_chance(scene, blow.fighter, result, missed=not result.successes)
    _tell(scene, result.successes)


class OwnAttack(Attack, frozen=True, tag="OwnAttack"):
    def resolve(self, scene: NightsScene) -> None:
        if blow := self.begin(scene):
            _roll_attack(scene, blow)


class OwnAutoFire(AutoFire, frozen=True, tag="OwnAutoFire"):
    count: int = 1  # of targets, for all of whom the one stand-in serves

    def _shoot(self, scene: NightsScene, blow: Strike) -> None:
        burst = replace(self, targets=self.targets * self.count)
        for number in range(self.count):
            _roll_attack(scene, burst.blow(scene.state, number))


class OwnSuppress(SuppressLocations, frozen=True, tag="OwnSuppress"):
    def _lay_fire(self, scene: NightsScene, me: NightsFighter, weapon: FightItem) -> None:
        places = counted(me.sheet.skills.get(RANGED, 0), "location")
        scene.say("Tell the GM: you cover up to {}.", places, tone="good")
        scene.say("Each target takes 1 Stress, less armour, and can be shot on breaking cover.")


class OwnGrenade(Grenade, frozen=True, tag="OwnGrenade"):
    def _explode(self, scene: NightsScene, blow: Strike, result: rolls.RolledPool) -> None:
        _tell(scene, result.successes)


class TakeHarm(Command, frozen=True, tag="TakeHarm"):
    stress: int = 1
    armoured: bool = True  # the Stress is given before armour and talents have lessened it
    pierce: int = 0
    shock: int = 0
    wound: str = ""  # as in Afflict

    def resolve(self, scene: NightsScene) -> None:
        if not (self.stress or self.shock or self.wound):
            raise Problem("Give some Stress, Shock or a wound.")
        if self.stress:
            working = [Modifier("base", "Hit", self.stress)]
            if self.armoured:
                working += hits.stress_stopped(scene.state, scene[PLAYER], self.pierce, AS_OFFERED)
            harm.stress(scene, PLAYER, total(working), tuple(working))
        if self.shock or self.wound:
            Afflict((PLAYER,), self.shock, 0, self.wound).resolve(scene)
        # Nobody counts rounds here, so what a wound does for one round is left to the table.
        me = scene[PLAYER]
        scene.put(replace(me, fresh=dict.fromkeys(me.fresh, -1)))


OWN_ROLLS = OwnRollRules(
    (OwnAttack, OwnAutoFire, OwnSuppress, OwnGrenade, TakeHarm),
    TakeHarm,
    ("empty", "bursts", "fresh", "dropped"),
    End(),
    "1 die",
)
