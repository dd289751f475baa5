"""Defines the commands by which items are given, dropped, picked up and taken from the fallen."""

from collections.abc import Callable

from gamemanager.core.combat.item_rules import ItemAction, LooseItem
from gamemanager.core.combat.items import moving
from gamemanager.core.combat.state import Command, NeutralScene
from gamemanager.core.errors import Problem
from gamemanager.core.records.inventory import titled


def _lifted(
    scene: NeutralScene,
    actor: int,
    action: ItemAction,
    find: Callable[[], LooseItem | None],
    count: int,
    missing: str,
) -> LooseItem | None:
    """Pays for an action and lifts its item. Returns None if somebody has prevented it."""
    if not (item := find()):
        raise Problem(missing)
    name, there = item.copy.item.title, item.copy.count
    if not 1 <= count <= there:
        raise Problem(f"The number must be from 1 to {there}, which is all that there is of it.")
    doing = f"{'hand over' if action == 'give' else action} the {name}"
    if not scene.combat.items.pay(scene, actor, action, doing):
        return None
    if not (item := find()) or item.copy.count < count:
        scene.say("{}", missing, tone="muted")
        return None
    return moving.lift(scene, item, count)


def _held(scene: NeutralScene, who: int, item: str) -> LooseItem | None:
    return next((e for e in moving.held_by(scene.combat, scene[who]) if e.copy.id == item), None)


def _receive(scene: NeutralScene, who: int, item: LooseItem, in_hand: bool) -> None:
    wield = in_hand and moving.can_be_held(scene.combat, scene.state, scene[who], item.copy)
    moving.hand_to(scene, who, item, wield or None)


def _the(item: LooseItem) -> str:
    return f"the {titled(item.copy)}"


class Give(Command, frozen=True, tag="Give"):
    actor: int
    target: int
    item: str
    count: int = 1
    in_hand: bool = False  # even if that means putting something else away

    def resolve(self, scene: NeutralScene) -> None:
        me, other = scene[self.actor], scene[self.target]
        if me.id == other.id:
            raise Problem(f"Choose somebody other than {me.name} to give it to.")
        if other.left or scene.combat.goals.has_got_away(other):
            scene.forbid(f"{other.name} {other.how_left}.")
        missing = f"{me.name} no longer has that."
        if item := _lifted(
            scene, me.id, "give", lambda: _held(scene, me.id, self.item), self.count, missing
        ):
            _receive(scene, other.id, item, self.in_hand)
            scene.say("{:name} gives {} to {:name}.", me.name, _the(item), other.name)


class Drop(Command, frozen=True, tag="Drop"):
    actor: int
    item: str
    count: int = 1

    def resolve(self, scene: NeutralScene) -> None:
        me = scene[self.actor]
        missing = f"{me.name} no longer has that."
        if item := _lifted(
            scene, me.id, "drop", lambda: _held(scene, me.id, self.item), self.count, missing
        ):
            moving.put_down(scene, item)
            scene.say("{:name} drops {}.", me.name, _the(item))


class PickUp(Command, frozen=True, tag="PickUp"):
    actor: int
    holder: int  # who had it last
    item: str
    count: int = 1
    in_hand: bool = False

    def resolve(self, scene: NeutralScene) -> None:
        def find() -> LooseItem | None:
            lying = moving.on_the_ground(scene.combat, scene.state)
            return next((e for e in lying if (e.holder, e.copy.id) == wanted), None)

        wanted, missing = (self.holder, self.item), "That is no longer on the ground."
        if item := _lifted(scene, self.actor, "pick up", find, self.count, missing):
            _receive(scene, self.actor, item, self.in_hand)
            scene.say("{:name} picks up {}.", scene[self.actor].name, _the(item))


class Take(Command, frozen=True, tag="Take"):
    """Takes an item from somebody who has fallen, or from a prisoner."""

    actor: int
    holder: int
    item: str
    count: int = 1
    in_hand: bool = False

    def resolve(self, scene: NeutralScene) -> None:
        me, other = scene[self.actor], scene[self.holder]
        if me.id == other.id:
            raise Problem(f"{me.name} has that already.")
        if not moving.can_be_searched(scene.combat, scene.state, other):
            is_up = scene.combat.is_standing(scene.state, other)
            scene.forbid(f"{other.name} {'is still standing' if is_up else other.how_left}.")
        missing = f"{other.name} no longer has that."
        if item := _lifted(
            scene, me.id, "take", lambda: _held(scene, other.id, self.item), self.count, missing
        ):
            _receive(scene, me.id, item, self.in_hand)
            scene.say("{:name} takes {} from {:name}.", me.name, _the(item), other.name)
