"""Remembers ranges under 1001 Nights, and lets the GM set them and cover."""

from gamemanager.core.combat.positions import range_between, remember_range
from gamemanager.core.combat.state import PositionRules
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat.strikes import Strike
from gamemanager.rulesets.nights.model.rules import DISTANCES, NightsRange
from gamemanager.rulesets.nights.model.state import NightsFight, NightsFighter, NightsScene

NO_COVER = "No cover"


def last_range(state: NightsFight, one: int, other: int) -> NightsRange | None:
    last = range_between(state, one, other)
    return next((each for each in DISTANCES if each == last), None)


def at_last_range(blow: Strike) -> Strike:
    """Returns a shot at the range last used against its target, if it can be made from there."""
    if blow.state.ranges and blow.foe and not blow.melee:
        last = last_range(blow.state, blow.fighter.id, blow.foe.id)
        if last and not (moved := blow.at_range(last)).objections():
            return moved
    return blow


def remember(scene: NightsScene, blow: Strike) -> None:
    if blow.foe and scene.watched:
        distance = "Close" if blow.melee else blow.distance
        remember_range(scene, blow.fighter.id, (blow.foe.id,), distance)


def _with_cover(state: NightsFight, fighter: NightsFighter, name: str) -> NightsFighter:
    cover = next((each for each in state.rules.covers if each.name == name), None)
    return replace(fighter, cover=cover, peeking=0)


POSITIONS = PositionRules[NightsFight, NightsFighter](
    ranges=DISTANCES,
    usual_range="Short",
    minds_range=lambda state, fighter: not fighter.weapon.melee,
    covers=lambda state: (NO_COVER, *(each.name for each in state.rules.covers)),
    cover_of=lambda fighter: fighter.cover.name if fighter.cover else NO_COVER,
    with_cover=_with_cover,
)
