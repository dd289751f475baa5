"""Defines the commands that hide foes, and those that let a whole group act as one."""

import operator
from functools import reduce
from typing import Any, ClassVar

import msgspec

from gamemanager.core.combat.state import Combatant, Command, NeutralScene
from gamemanager.core.errors import Problem
from gamemanager.core.text import listed
from gamemanager.core.value import replace


def same_group(one: Combatant, other: Combatant) -> bool:
    return bool(one.group) and (one.group, one.side) == (other.group, other.side)


def _command(scene: NeutralScene, document: dict[str, Any]) -> Command:
    command: Command = msgspec.convert(document, reduce(operator.or_, scene.combat.commands))
    return command


class Hide(Command, frozen=True, tag="Hide"):
    who: tuple[int, ...]
    hidden: bool = True

    def resolve(self, scene: NeutralScene) -> None:
        for who in self.who:
            scene.put(replace(scene[who], hidden=self.hidden))
        told = "Hidden from the players" if self.hidden else "Revealed"
        scene.say("{}: {:name}.", told, listed(scene[who].name for who in self.who))


class Several(Command, frozen=True, tag="Several"):
    """Makes several commands as a single step, such as moving each member of a group."""

    commands: tuple[dict[str, Any], ...]  # as documents

    def resolve(self, scene: NeutralScene) -> None:
        for command in self.commands:
            _command(scene, command).resolve(scene)


class Together(Command, frozen=True, tag="Together"):
    """Makes one attack for each member of a group as their turns come, then passes the turn."""

    attack: dict[str, Any]  # the first one's, as a document
    passes_turn: ClassVar[bool] = True

    def resolve(self, scene: NeutralScene) -> None:
        combat, began = scene.combat, scene.state.round
        attack = _command(scene, self.attack)
        if attack.actor_id is None or attack.target_id is None:
            raise Problem("A group can only join in an attack on one target.")
        leader, side = scene[attack.actor_id], scene[attack.target_id].side
        attack.resolve(scene)
        while True:
            combat.settle(scene)
            if self._acting(scene) == attack.actor_id and scene.state.round == began:
                combat.advance(scene)
            who = self._acting(scene)
            foes = [
                s.id
                for s in combat.standings(scene.state)
                if not s.out and scene[s.id].side == side
            ]
            if (
                who is None
                or scene.state.round != began
                or not same_group(leader, scene[who])
                or not foes
            ):
                return
            attack = attack if attack.target_id in foes else attack.aimed_at(foes[0])
            attack = attack.repeated_by(who, scene.state)
            before = scene.state
            try:
                attack.resolve(scene)
            except Problem as problem:
                scene.state = before
                scene.say("{:name} cannot join in. {}", scene[who].name, str(problem), tone="muted")

    def _acting(self, scene: NeutralScene) -> int | None:
        return next((each.id for each in scene.combat.standings(scene.state) if each.acting), None)
