"""Applies a hit: its Stress, and everything that was bought with it."""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec import Struct

from gamemanager.core.combat.rolls.modifiers import Adjustments, Modifier, total
from gamemanager.core.combat.rolls.prompts import DECLINE, ChoicePrompt, Option
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.combat import consequences, harm, rolls
from gamemanager.rulesets.nights.combat.spends import WOUNDS, kind_of
from gamemanager.rulesets.nights.combat.strikes import Strike, strike, too_heavy
from gamemanager.rulesets.nights.model.state import (
    Consequence,
    ConsequenceKind,
    FightItem,
    ManoeuvreEffect,
    NightsFight,
    NightsFighter,
    NightsScene,
)

STRESSING = ("Intimidate", "Subdue", "Stun", "Throw")
OFF_BALANCE = "opening"  # ruling: the bonuses from Trip and Knock Back do not stack


class Hit(Struct, frozen=True):
    strike: Strike
    target: int
    picks: tuple[str, ...]
    delayed: bool = False  # it is made in a tie, and holds from the end of the moment

    @property
    def by(self) -> int:
        return self.strike.fighter.id

    @property
    def wounds(self) -> tuple[str, ...]:
        return _manoeuvres_and_wounds(self.picks)[1]


Manoeuvre = Callable[[NightsScene, Hit], None]


def with_landing_roll(scene: NightsScene, hit: Hit) -> Hit:
    """Have a thrown target roll to land well, and add an injury to the hit if they fail."""
    if "Throw" in hit.picks and not rolls.roll_forced(scene, hit.target, "Agility", "to land well"):
        return replace(hit, picks=(*hit.picks, "Injury"))
    return hit


def land(scene: NightsScene, hit: Hit) -> None:
    effects, victim = hit.strike.effects, scene[hit.target]
    if effects.source_of("only", "Shock"):
        harm.shock(scene, hit.target, 1 + hit.picks.count("Shock"), hit.delayed)
    else:
        working = stress_of(scene, hit)
        harm.stress(scene, hit.target, total(working), working, hit.delayed)
    manoeuvres, wounds = _manoeuvres_and_wounds(hit.picks)
    for manoeuvre in manoeuvres:
        manoeuvre(scene, hit)
    if (fire := effects.most("fire")) > victim.burning:
        consequences.cause(scene, Consequence("fire", hit.target, value=fire), hit.delayed)
    for wound in wounds:  # more than one only if the GM has overruled
        kind, _, name = wound.partition(": ")
        harm.wound(
            scene, hit.target, kind == "Critical", name, hit.delayed, hit.by, hit.strike.weapon
        )


@lru_cache(maxsize=128)
def _manoeuvres_and_wounds(picks: tuple[str, ...]) -> tuple[tuple[Manoeuvre, ...], tuple[str, ...]]:
    """Split the purchases into manoeuvres, in the order that they happen, and wounds."""
    manoeuvres = (does for key, does in _MANOEUVRES.items() for _ in range(picks.count(key)))
    return tuple(manoeuvres), tuple(pick for pick in picks if kind_of(pick) in WOUNDS)


def stress_of(scene: NightsScene, hit: Hit) -> tuple[Modifier, ...]:
    effects = hit.strike.effects
    victim = scene.state.as_target(scene[hit.target], hit.strike.fighter)
    working = [Modifier("base", "Hit", effects.most("stress", 1))]
    for key in STRESSING:
        if key in hit.picks:
            each = 2 if effects.source_of("double", key) else 1
            working.append(Modifier(key, key, each * hit.picks.count(key)))
    working += stress_stopped(scene.state, victim, effects.total("pierce"), hit.strike.adjust)
    return tuple(working)


def stress_stopped(
    state: NightsFight, victim: NightsFighter, pierce: int, adjust: Adjustments
) -> list[Modifier]:
    """List what the victim's protection and talents take off the Stress of a hit."""
    reduction, _ = harm.reductions(victim, pierce, adjust)
    stopped = [Modifier("reduction", "Stress Reduction", -reduction)] if reduction else []
    for source, effect, _ in state.fighter_effects(victim).soaking:
        if effect.value:
            stopped.append(Modifier(source, source, -effect.value))
    return stopped


def _mark(
    scene: NightsScene,
    hit: Hit,
    name: str,
    kind: str,
    dice: int = 2,
    free: int = 0,
    once: bool = False,
) -> None:
    # “Until the end of your next turn”: the end of this one does not count.
    turn = scene.state.turn
    acting = turn == hit.by or (
        turn is not None and scene.state.at_once(scene[turn], scene[hit.by])
    )
    turns = 1 + acting if kind == OFF_BALANCE else None
    mark = ManoeuvreEffect(name, kind, hit.target, dice, free, once, turns)
    others = (
        m for m in scene[hit.by].marks if (m.kind, m.against, m.once) != (kind, hit.target, once)
    )
    scene.put(replace(scene[hit.by], marks=(*others, mark)))


def _cause(kind: ConsequenceKind, scene: NightsScene, hit: Hit, item: str = "") -> None:
    consequences.cause(scene, Consequence(kind, hit.target, hit.by, item), hit.delayed)


def _regain(kind: ConsequenceKind, scene: NightsScene, hit: Hit) -> None:
    consequences.cause(scene, Consequence(kind, hit.by), hit.delayed)


def _upper_hand(scene: NightsScene, hit: Hit) -> None:
    _mark(scene, hit, "Upper Hand", "upper hand", once=True)
    scene.say("{:name} has the Upper Hand.", scene[hit.by].name, tone="good")


def _press(scene: NightsScene, hit: Hit) -> None:
    talent = hit.strike.effects.source_of("allow", "Press")
    _mark(scene, hit, talent, "press", free=1, once=True)
    scene.say("{}: +2 and a free success, next attack.", talent, tone="good")


def _trip(scene: NightsScene, hit: Hit) -> None:
    _mark(scene, hit, "Trip", OFF_BALANCE)
    _cause("fall", scene, hit)


def _knock_back(scene: NightsScene, hit: Hit) -> None:
    _mark(scene, hit, "Knock Back", OFF_BALANCE)
    _cause("knock back", scene, hit)


def _sweep(scene: NightsScene, hit: Hit) -> None:
    _knock_back(scene, hit)
    _trip(scene, hit)
    _mark(scene, hit, "Sweep", OFF_BALANCE, dice=3, once=True)


def _worth(state: NightsFight, fighter: NightsFighter, weapon: FightItem) -> int:
    """House: a weapon is worth its dice, and two more for each point of any other advantage."""
    blow = strike(state, fighter, weapon, None)
    effects = blow.effects
    extras = effects.most("stress", 1) + effects.most("cheaper") + effects.total("pierce")
    return (0 if blow.pool.desperate else len(blow.pool.sides)) + 2 * extras


def _why_not_wield(
    state: NightsFight, taker: NightsFighter, owner: NightsFighter, item: FightItem
) -> str:
    """Say why a seized item is better stowed, or return nothing if it is better in the hand."""
    if heavy := too_heavy(taker, item, state):
        return heavy
    if item.kind != "weapon":
        return ""
    if item.id in owner.empty or item.id in owner.jammed:
        return f"The {item.name} is {'empty' if item.id in owner.empty else 'jammed'}."
    if item.gear.base.form == "grenade":
        return "A grenade need not be in hand to be thrown."
    held = taker.weapon
    gain = _worth(state, taker, item) - _worth(state, taker, held)
    if held.gear.base.unarmed:
        return f"{taker.name} fights better unarmed." if gain < 0 else ""
    return f"It is no better for {taker.name} than the {held.name}." if gain <= 0 else ""


def _disarm(scene: NightsScene, hit: Hit) -> None:
    victim = scene[hit.target]
    going = {each.item for each in consequences.waiting_for(scene.state, hit.target)}
    items = {kit.id: kit for kit in victim.droppable if kit.id not in going}
    if not items:
        return
    options = tuple(Option(kit.id, kit.name) for kit in items.values())
    item = items[
        scene.table.choose(ChoicePrompt(f"What does {victim.name} drop?", options)).keys[0]
    ]
    if talent := hit.strike.effects.source_of("seize"):
        ways = (
            Option("hand", f"Into {scene[hit.by].name}’s hand"),
            Option("keep", "Stowed"),
            Option(DECLINE, "Somewhere else"),
        )
        if why := _why_not_wield(scene.state, scene[hit.by], victim, item):
            ways = (ways[1], ways[0], ways[2])
        question = f"{talent}: where does the {item.name} go?"
        way = scene.table.choose(ChoicePrompt(question, ways, why)).keys[0]
        if way != DECLINE:
            _cause("seize and wield" if way == "hand" else "seize", scene, hit, item.id)
            return
    _cause("drop", scene, hit, item.id)


# In the order that they happen.
_MANOEUVRES: dict[str, Manoeuvre] = {
    "Knock Back": _knock_back,
    "Trip": _trip,
    "Sweep": _sweep,
    "Grapple": partial(_cause, "grapple"),
    "Pin": partial(_cause, "pin"),
    "Throw": partial(_cause, "throw"),
    "Upper Hand": _upper_hand,
    "Press": _press,
    "Regain Resilience": partial(_regain, "regain resilience"),
    "Regain Fortitude": partial(_regain, "regain fortitude"),
    "Disarm": _disarm,
}
