"""Counts a player's own points in a contest that the GM is running."""

from gamemanager.core.combat.own_rolls import PLAYER, OwnRollRules
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas.combat.contest import InfinitasScene


class LosePoint(Command, frozen=True, tag="LosePoint"):
    def resolve(self, scene: InfinitasScene) -> None:
        if not scene[PLAYER].points:
            raise Problem(f"{scene[PLAYER].name} has no points left to lose.")
        scene.put(me := replace(scene[PLAYER], lost=scene[PLAYER].lost + 1))
        if me.points:
            scene.say("{:name} has {} left.", me.name, counted(me.points, "point"), tone="warning")
        else:
            scene.say("{:name} is incapacitated.", me.name, tone="bad")


class RegainPoints(Command, frozen=True, tag="RegainPoints"):
    def resolve(self, scene: InfinitasScene) -> None:
        me = scene[PLAYER]
        scene.say("{:name} has {} again.", me.name, counted(me.sheet.points, "point"), tone="good")
        scene.state = replace(scene.state, over=True)


OWN_ROLLS = OwnRollRules((LosePoint, RegainPoints), LosePoint, ("lost",), RegainPoints())
