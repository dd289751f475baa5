"""Lets a combatant carry or drag somebody who is down. These are house rules."""

from gamemanager.core.combat.state import Combatant, Command, Condition, NeutralScene, WayOut
from gamemanager.core.errors import Problem
from gamemanager.core.value import replace

BURDEN = Condition("Carrying someone (house)", -2)


def _require_liftable(scene: NeutralScene, actor: int, target: int) -> None:
    me, load, carried = scene[actor], scene[target], scene.state.carried
    if actor == target:
        raise Problem("Select whoever is to be moved, on the turn of whoever moves them.")
    if me.left or not scene.combat.is_standing(scene.state, me):
        raise Problem(f"{me.name} is in no state to move anybody.")
    if load.left or scene.combat.goals.has_got_away(load):
        raise Problem(f"{load.name} {load.how_left}.")
    if scene.combat.is_standing(scene.state, load):
        raise Problem(f"{load.name} is standing. Only somebody who is down can be moved.")
    if target in carried.values():
        raise Problem(f"{load.name} is being carried already.")
    if actor in carried:
        raise Problem(f"{me.name} is carrying {scene[carried[actor]].name} already.")


def take_off(scene: NeutralScene, by: Combatant, who: int, how: WayOut) -> None:
    """Takes somebody who is down out of the fight. A living foe becomes a prisoner."""
    load = scene[who]
    is_prisoner = load.side != by.side and not scene.combat.goals.is_dead(load)
    scene.put(replace(load, left=True, way_out="captured" if is_prisoner else how))
    told = f"{how} as a prisoner" if is_prisoner else how
    scene.say("{:name} is {} by {:name}.", load.name, told, by.name)


class Carry(Command, frozen=True, tag="Carry"):
    """Lifts somebody, who then leaves the fight with their bearer."""

    actor: int
    target: int

    def resolve(self, scene: NeutralScene) -> None:
        _require_liftable(scene, self.actor, self.target)
        if scene.combat.goals.spend_action(scene, self.actor):
            me, carried = scene[self.actor], scene.state.carried | {self.actor: self.target}
            scene.put(replace(me, conditions=(*me.conditions, BURDEN)))
            scene.state = replace(scene.state, carried=carried)
            scene.say("{:name} lifts {:name}.", me.name, scene[self.target].name)


class Drag(Command, frozen=True, tag="Drag"):
    """Drags somebody out of the fight. Whoever does so stays in it."""

    actor: int
    target: int

    def resolve(self, scene: NeutralScene) -> None:
        _require_liftable(scene, self.actor, self.target)
        if scene.combat.goals.spend_action(scene, self.actor):
            take_off(scene, scene[self.actor], self.target, "dragged off")


class PutDown(Command, frozen=True, tag="PutDown"):
    who: int  # the bearer

    def resolve(self, scene: NeutralScene) -> None:
        if self.who not in scene.state.carried:
            raise Problem(f"{scene[self.who].name} is not carrying anybody.")
        _release(scene, self.who, "{:name} puts {:name} down.")


def _release(scene: NeutralScene, bearer: int, told: str) -> None:
    me, carried = scene[bearer], dict(scene.state.carried)
    load = scene[carried.pop(bearer)]
    scene.put(replace(me, conditions=tuple(c for c in me.conditions if c.name != BURDEN.name)))
    scene.state = replace(scene.state, carried=carried)
    scene.say(told, me.name, load.name, tone="muted")


def drop_what_cannot_be_carried(scene: NeutralScene) -> None:
    """Takes each load out of the fight with a bearer who gets away, and drops that of any other."""
    combat = scene.combat
    for bearer, who in scene.state.carried.items():
        me, load = scene[bearer], scene[who]
        if me.way_out == "fled" or (not me.left and combat.goals.has_got_away(me)):
            if not load.left:
                take_off(scene, me, who, "carried off")
        elif load.left or combat.is_standing(scene.state, load):
            _release(scene, bearer, "{:name} no longer carries {:name}.")
        elif not combat.is_standing(scene.state, me):
            _release(scene, bearer, "{:name} drops {:name}.")
