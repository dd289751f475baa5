"""Defines the commands by which combatants flee, give up, come back or are caught by surprise."""

from typing import Literal

from gamemanager.core.combat.state import PRISONERS, Command, NeutralScene
from gamemanager.core.combat.ways_out.carrying import PutDown
from gamemanager.core.errors import Problem
from gamemanager.core.text import listed
from gamemanager.core.value import replace

_TOLD = {"fled": "flees", "surrendered": "surrenders", "captured": "is captured"}


class TakeWayOut(Command, frozen=True, tag="TakeWayOut"):
    """Takes combatants out of the fight. They stay listed, and no longer count for their side."""

    who: tuple[int, ...]
    how: Literal["fled", "surrendered", "captured"]

    def resolve(self, scene: NeutralScene) -> None:
        for who in self.who:
            self._check(scene, who)
            scene.put(replace(scene[who], left=True, way_out=self.how))
            scene.say("{:name} {}.", scene[who].name, _TOLD[self.how], tone="warning")

    def _check(self, scene: NeutralScene, who: int) -> None:
        fighter, rules = scene[who], scene.combat.goals
        if rules.is_dead(fighter):
            raise Problem(f"{fighter.name} is dead.")
        if fighter.way_out == self.how or (fighter.left and not fighter.way_out):
            raise Problem(f"{fighter.name} {fighter.how_left}.")
        if self.how == "captured":
            return
        if not scene.combat.is_standing(scene.state, replace(fighter, left=False)):
            raise Problem(
                f"{fighter.name} is in no state to {'flee' if self.how == 'fled' else 'surrender'}."
                " Somebody who is down can be captured, dragged or carried off."
            )
        is_free = fighter.way_out not in PRISONERS
        if self.how == "fled" and is_free and (reason := rules.why_held(scene.state, fighter)):
            scene.forbid(f"{fighter.name} {reason}, and cannot flee.")


class ComeBack(Command, frozen=True, tag="ComeBack"):
    """Brings back those who took a way out, with anybody whom they carried off."""

    who: tuple[int, ...]

    def resolve(self, scene: NeutralScene) -> None:
        for who in self.who:
            if not scene[who].way_out:
                raise Problem(f"{scene[who].name} has not fled, given up or been taken away.")
        carried = scene.state.carried
        loads = (carried[who] for who in self.who if who in carried and scene[carried[who]].way_out)
        back = [*dict.fromkeys((*self.who, *loads))]
        # Somebody who comes back without their bearer is no longer carried.
        for bearer, load in carried.items():
            if load in back and bearer not in back:
                PutDown(bearer).resolve(scene)
        for who in back:
            scene.put(replace(scene[who], left=False, way_out=""))
            scene.say("{:name} is back in the fight.", scene[who].name)
        standing = [who for who in back if scene.combat.is_standing(scene.state, scene[who])]
        if scene.state.round and standing:
            scene.combat.arrive(scene, standing)


class Surprise(Command, frozen=True, tag="Surprise"):
    """Catches combatants by surprise before round 1, or takes that back."""

    who: tuple[int, ...]
    surprised: bool = True

    def resolve(self, scene: NeutralScene) -> None:
        if scene.state.round:
            raise Problem("Surprise is settled before round 1. Undo back to there to change it.")
        others = [who for who in scene.state.surprised if who not in self.who]
        surprised = (*others, *self.who) if self.surprised else tuple(others)
        scene.state = replace(scene.state, surprised=surprised)
        for who in self.who:
            scene.combat.goals.surprise(scene, who, self.surprised)
        names = listed(scene[who].name for who in self.who)
        if self.surprised:
            scene.say("Surprised: {:name}. {:muted}", names, scene.combat.goals.surprise_means)
        else:
            scene.say("No longer surprised: {:name}.", names)
