"""Remembers who is in cover, and how far apart any two combatants are. There is no map."""

from collections.abc import Iterable

from gamemanager.core.combat.state import Command, F, FightState, NeutralScene, S, Scene
from gamemanager.core.errors import Problem
from gamemanager.core.text import listed
from gamemanager.core.value import replace


def _pair(one: int, other: int) -> str:
    return f"{one} {other}" if one < other else f"{other} {one}"


def range_between(state: FightState, one: int, other: int) -> str:
    """Returns the range last used between two combatants, or nothing if there was none."""
    return state.ranges.get(_pair(one, other), "") if state.ranges else ""


def _set_range(scene: Scene[S, F], one: int, others: Iterable[int], distance: str) -> None:
    pairs = {_pair(one, other): distance for other in others if other != one}
    scene.state = replace(scene.state, ranges=scene.state.ranges | pairs)


def remember_range(scene: Scene[S, F], one: int, others: Iterable[int], distance: str) -> None:
    """Notes the range of an attack. A rehearsal skips this, as its tactics choose each range."""
    if scene.watched:
        _set_range(scene, one, others, distance)


class SetPosition(Command, frozen=True, tag="SetPosition"):
    """The GM says where some combatants are, which costs them no action."""

    who: tuple[int, ...]
    cover: str | None = None  # None leaves it as it is
    ranges: tuple[tuple[int, str], ...] = ()  # to each of those others

    def resolve(self, scene: NeutralScene) -> None:
        if not (rules := scene.combat.positions):
            raise Problem("These rules have no cover or range.")
        if self.cover is not None and self.cover not in rules.covers(scene.state):
            raise Problem(f"These rules have no cover called “{self.cover}”.")
        by_range: dict[str, list[int]] = {}
        for other, distance in self.ranges:
            if distance not in rules.ranges:
                raise Problem(f"These rules have no range called “{distance}”.")
            by_range.setdefault(distance, []).append(other)
        names = listed(scene[who].name for who in self.who)
        if self.cover is not None:
            for who in self.who:
                scene.put(rules.with_cover(scene.state, scene[who], self.cover))
            scene.say("{:name}: {}.", names, self.cover)
        for distance, others in by_range.items():
            for who in self.who:
                _set_range(scene, who, others, distance)
            from_whom = listed(scene[other].name for other in others)
            scene.say("{:name}: {} range from {:name}.", names, distance.lower(), from_whom)
