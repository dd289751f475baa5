"""What a blow does besides Stress and wounds. In a tie, it waits for the end of the moment."""

from collections.abc import Callable
from typing import NamedTuple

from gamemanager.core.combat.item_rules import LooseItem
from gamemanager.core.combat.items import moving
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import ties
from gamemanager.rulesets.nights.model.state import (
    Consequence,
    ConsequenceKind,
    FightItem,
    NightsFight,
    NightsScene,
)


def cause(scene: NightsScene, consequence: Consequence, delayed: bool = False) -> None:
    if not delayed:
        _KINDS[consequence.kind].happen(scene, consequence)
        return
    ties.delay(scene, consequence)
    name, words = scene[consequence.target].name, _in_words(scene.state, consequence)
    scene.say("{:name}, when this moment ends: {}.", name, words, tone="warning")


def end_tie(scene: NightsScene) -> None:
    """Let everything that was done during a shared moment take hold."""
    if not (tie := scene.state.tie):
        return
    scene.state = replace(scene.state, tie=None)
    # They happen in an order of their own, so that it does not matter who went first.
    order = list(_KINDS)
    for consequence in sorted(tie.consequences, key=lambda each: order.index(each.kind)):
        cause(scene, consequence)


def waiting_for(state: NightsFight, who: int) -> list[Consequence]:
    return [each for each in state.tie.consequences if each.target == who] if state.tie else []


def _in_words(state: NightsFight, consequence: Consequence) -> str:
    item = state.fighters[consequence.target].item(consequence.item)
    return _KINDS[consequence.kind].words.format(item.name if item else "item")


def in_brief(consequence: Consequence) -> str:
    """Name a consequence briefly enough for a badge."""
    return "disarmed" if consequence.item else _KINDS[consequence.kind].words


def _part(scene: NightsScene, who: int) -> None:
    """Ruling: pushing, pinning or throwing someone ends their cover and any grapple."""
    for fighter in scene.state.fighters:
        if fighter.id == who or fighter.held_by == who:
            scene.put(replace(scene[fighter.id], held_by=None, pinned=False))
    scene.put(replace(scene[who], cover=None, peeking=0))


def _tell(scene: NightsScene, who: int, words: str, tone: str = "warning") -> None:
    scene.say("{:name} {}.", scene[who].name, words, tone=tone)


def _knock_back(scene: NightsScene, what: Consequence) -> None:
    _part(scene, what.target)
    _tell(scene, what.target, "is knocked back")


def _fall(scene: NightsScene, what: Consequence) -> None:
    scene.put(replace(scene[what.target], prone=True))
    _tell(scene, what.target, "falls prone")


def _grapple(scene: NightsScene, what: Consequence) -> None:
    victim = scene[what.target]
    held = replace(victim, held_by=what.by, pinned=victim.pinned and victim.held_by == what.by)
    scene.put(replace(held, cover=None, peeking=0, passive_shield=False))
    _tell(scene, what.target, "is grappled")


def _pin(scene: NightsScene, what: Consequence) -> None:
    _part(scene, what.target)
    scene.put(
        replace(
            scene[what.target], held_by=what.by, pinned=True, defends=0, overwatch=0, barrage=None
        )
    )
    _tell(scene, what.target, "is pinned")


def _throw(scene: NightsScene, what: Consequence) -> None:
    _part(scene, what.target)
    scene.put(replace(scene[what.target], prone=True))
    _tell(scene, what.target, "is thrown, and left prone")


def _still_held(scene: NightsScene, what: Consequence) -> FightItem | None:
    owner = scene[what.target]
    return None if what.item in owner.dropped else owner.item(what.item)


def _drop(scene: NightsScene, what: Consequence) -> None:
    if item := _still_held(scene, what):
        owner = scene[what.target]
        owner = owner.wielding(item, False) if item.equipped else owner
        scene.put(replace(owner, dropped=(*owner.dropped, item.id)))
        _tell(scene, what.target, f"drops the {item.name}")


def _seize(scene: NightsScene, what: Consequence) -> None:
    if not (item := _still_held(scene, what)):
        return
    owner, taker = scene[what.target], scene[what.by]
    copy = next(each for each in owner.as_record().inventory if each.id == item.id)
    held = LooseItem(copy, owner.id, scene.combat.items.marks(owner, item.id))
    in_hand = what.kind == "seize and wield" and item.kind != "gear"
    moving.hand_to(scene, taker.id, moving.lift(scene, held, copy.count), in_hand)
    scene.say(
        "{:name} takes the {} from {:name}.", taker.name, item.name, owner.name, tone="warning"
    )


def _lose_actions(scene: NightsScene, what: Consequence) -> None:
    scene.put(replace(scene[what.target], actions=0, defends=0, overwatch=0, barrage=None))


def _fire(scene: NightsScene, what: Consequence) -> None:
    scene.put(replace(scene[what.target], burning=max(what.value, scene[what.target].burning)))
    _tell(scene, what.target, "is on fire", "bad")


def _smoke(scene: NightsScene, what: Consequence) -> None:
    scene.put(replace(scene[what.target], smoke=max(what.value, scene[what.target].smoke)))
    _tell(scene, what.target, "is in the smoke")


def _regain_resilience(scene: NightsScene, what: Consequence) -> None:
    was = scene[what.target].sheet.current_resilience
    ties.change_sheet(scene, what.target, lambda s: s.with_resilience(s.current_resilience + 2))
    now = scene[what.target].sheet.current_resilience
    scene.say("{:name} rallies: Resilience {} → {}", scene[what.target].name, was, now, tone="good")


def _regain_fortitude(scene: NightsScene, what: Consequence) -> None:
    was = scene[what.target].sheet.current_fortitude
    ties.change_sheet(scene, what.target, lambda s: s.with_fortitude(s.current_fortitude + 1))
    now = scene[what.target].sheet.current_fortitude
    scene.say("{:name} rallies: Fortitude {} → {}", scene[what.target].name, was, now, tone="good")


class _Kind(NamedTuple):
    happen: Callable[[NightsScene, Consequence], None]
    words: str  # a {} stands for the item


# These are in the order that they happen at the end of a tie.
_KINDS: dict[ConsequenceKind, _Kind] = {
    "knock back": _Kind(_knock_back, "knocked back"),
    "fall": _Kind(_fall, "prone"),
    "grapple": _Kind(_grapple, "grappled"),
    "pin": _Kind(_pin, "pinned"),
    "throw": _Kind(_throw, "thrown"),
    "seize and wield": _Kind(_seize, "loses the {}"),
    "seize": _Kind(_seize, "loses the {}"),
    "drop": _Kind(_drop, "drops the {}"),
    "lose actions": _Kind(_lose_actions, "no actions left"),
    "fire": _Kind(_fire, "on fire"),
    "smoke": _Kind(_smoke, "in smoke"),
    "regain resilience": _Kind(_regain_resilience, "regains Resilience"),
    "regain fortitude": _Kind(_regain_fortitude, "regains Fortitude"),
}
