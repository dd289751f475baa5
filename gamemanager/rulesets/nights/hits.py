"""What a hit does: its Stress, and everything that was bought."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from gamemanager.core.modifiers import Modifier, total
from gamemanager.core.prompts import DECLINE, Choice, Option
from gamemanager.rulesets.nights import harm, rolls
from gamemanager.rulesets.nights.spends import WOUNDS, kind_of
from gamemanager.rulesets.nights.state import Kit, Mark, Nights, Stage
from gamemanager.rulesets.nights.strikes import Strike

STRESSING = ("Intimidate", "Subdue", "Stun", "Throw")
OPENING = "opening"  # ruling: the bonuses from Trip and Knock Back do not stack


class Hit(Struct, frozen=True):
    strike: Strike
    target: int
    picks: tuple[str, ...]

    @property
    def by(self) -> int:
        return self.strike.fighter.id

    @property
    def wounds(self) -> tuple[str, ...]:
        return _sorted_out(self.picks)[1]


Manoeuvre = Callable[[Stage, Hit], None]


def tested(scene: Stage, hit: Hit) -> Hit:
    """A Throw injures whoever fails to land well."""
    if "Throw" in hit.picks and not rolls.forced(scene, hit.target, "Agility", "to land well"):
        return replace(hit, picks=(*hit.picks, "Injury"))
    return hit


def land(scene: Stage, hit: Hit) -> None:
    effects, before = hit.strike.effects, scene.state
    victim = scene[hit.target]
    if effects.source_of("only", "Shock"):
        harm.shock(scene, hit.target, 1 + hit.picks.count("Shock"))
    else:
        working = stress_of(scene, hit)
        harm.stress(scene, hit.target, total(working), working)
    manoeuvres, wounds = _sorted_out(hit.picks)
    for manoeuvre in manoeuvres:
        manoeuvre(scene, hit)
    if (fire := effects.most("fire")) > victim.burning:
        scene.change(hit.target, burning=fire)
        scene.say("{:name} is on fire.", victim.name, tone="bad")
    for wound in wounds:  # more than one only if the GM has overruled
        kind, _, name = wound.partition(": ")
        harm.wound(scene, hit.target, kind == "Critical", name)
    let_finish(scene, before, hit.strike.fighter.id, hit.target)


@lru_cache(maxsize=128)
def _sorted_out(picks: tuple[str, ...]) -> tuple[tuple[Manoeuvre, ...], tuple[str, ...]]:
    """The manoeuvres, in the order that they happen, and the wounds."""
    manoeuvres = (does for key, does in _MANOEUVRES.items() for _ in range(picks.count(key)))
    return tuple(manoeuvres), tuple(pick for pick in picks if kind_of(pick) in WOUNDS)


def let_finish(scene: Stage, before: Nights, by: int, victim: int) -> None:
    """Somebody felled at the very moment that they act still takes their turn."""
    attacker, was = before.fighters[by], before.fighters[victim]
    if before.at_once(attacker, was) and before.able(was) and not scene.state.able(scene[victim]):
        scene.set(unfinished=(*scene.state.unfinished, victim))


def stress_of(scene: Stage, hit: Hit) -> tuple[Modifier, ...]:
    effects, victim = hit.strike.effects, scene[hit.target]
    reduction, _ = harm.reductions(victim, effects.total("pierce"), hit.strike.adjust)
    working = [Modifier("base", "Hit", effects.most("stress", 1))]
    for key in STRESSING:
        if key in hit.picks:
            each = 2 if effects.source_of("double", key) else 1
            working.append(Modifier(key, key, each * hit.picks.count(key)))
    if reduction:
        working.append(Modifier("reduction", "Stress Reduction", -reduction))
    for source, effect, _ in scene.state.bearing(victim).soaking:
        if effect.value:
            working.append(Modifier(source, source, -effect.value))
    return tuple(working)


def _mark(
    scene: Stage, hit: Hit, name: str, kind: str, dice: int = 2, free: int = 0, once: bool = False
) -> None:
    # “Until the end of your next turn”: the end of this one does not count.
    turn = scene.state.turn
    acting = turn == hit.by or (
        turn is not None and scene.state.at_once(scene[turn], scene[hit.by])
    )
    turns = 1 + acting if kind == OPENING else None
    mark = Mark(name, kind, hit.target, dice, free, once, turns)
    others = (
        m for m in scene[hit.by].marks if (m.kind, m.against, m.once) != (kind, hit.target, once)
    )
    scene.change(hit.by, marks=(*others, mark))


def _part(scene: Stage, hit: Hit) -> None:
    """Ruling: pushing, pinning or throwing someone ends any grapple that they are in."""
    for fighter in scene.state.fighters:
        if fighter.id == hit.target or fighter.held_by == hit.target:
            scene.change(fighter.id, held_by=None, pinned=False)


def _upper_hand(scene: Stage, hit: Hit) -> None:
    _mark(scene, hit, "Upper Hand", "upper hand", once=True)
    scene.say("{:name} has the Upper Hand.", scene[hit.by].name, tone="good")


def _press(scene: Stage, hit: Hit) -> None:
    talent = hit.strike.effects.source_of("allow", "Press")
    _mark(scene, hit, talent, "press", free=1, once=True)
    scene.say("{}: +2 and a free success, next attack.", talent, tone="good")


def _trip(scene: Stage, hit: Hit) -> None:
    _mark(scene, hit, "Trip", OPENING)
    harm.knock_down(scene, hit.target)


def _knock_back(scene: Stage, hit: Hit) -> None:
    _mark(scene, hit, "Knock Back", OPENING)
    _part(scene, hit)
    scene.say("{:name} is knocked back.", scene[hit.target].name, tone="warning")


def _sweep(scene: Stage, hit: Hit) -> None:
    _knock_back(scene, hit)
    _trip(scene, hit)
    _mark(scene, hit, "Sweep", OPENING, dice=3, once=True)


def _grapple(scene: Stage, hit: Hit) -> None:
    victim = scene[hit.target]
    scene.change(hit.target, held_by=hit.by, pinned=victim.pinned and victim.held_by == hit.by)
    scene.say("{:name} is grappled.", scene[hit.target].name, tone="warning")


def _pin(scene: Stage, hit: Hit) -> None:
    _part(scene, hit)
    scene.change(hit.target, held_by=hit.by, pinned=True, defends=0, overwatch=0, barrage=None)
    scene.say("{:name} is pinned.", scene[hit.target].name, tone="warning")


def _throw(scene: Stage, hit: Hit) -> None:
    _part(scene, hit)
    scene.change(hit.target, prone=True)
    scene.say("{:name} is thrown, and left prone.", scene[hit.target].name, tone="warning")


def _disarm(scene: Stage, hit: Hit) -> None:
    victim = scene[hit.target]
    items = {kit.id: kit for kit in victim.droppable}
    if not items:
        return
    options = tuple(Option(kit.id, kit.name) for kit in items.values())
    item = items[scene.table.choose(Choice(f"What does {victim.name} drop?", options)).keys[0]]
    if talent := hit.strike.effects.source_of("seize"):
        ways = (
            Option("hand", f"Into {scene[hit.by].name}’s hand"),
            Option("keep", "Stowed"),
            Option(DECLINE, "Somewhere else"),
        )
        way = scene.table.choose(Choice(f"{talent}: where does the {item.name} go?", ways)).keys[0]
        if way != DECLINE:
            _seize(scene, hit, item, way == "hand")
            return
    harm.drop(scene, hit.target, item)


def _seize(scene: Stage, hit: Hit, item: Kit, in_hand: bool) -> None:
    theirs, mine = scene[hit.target].as_record(), scene[hit.by].as_record()
    copy = next(c for c in theirs.inventory if c.id == item.id)
    taken = replace(copy, id=scene.fresh_id(), equipped=False)
    rest = tuple(each for each in theirs.inventory if each is not copy)
    scene.put(scene[hit.target].with_record(replace(theirs, inventory=rest)))
    taker = scene[hit.by].with_record(replace(mine, inventory=(*mine.inventory, taken)))
    owner = scene[hit.target]
    taker = replace(
        taker,
        empty=taker.empty + (taken.id,) * (item.id in owner.empty),
        jammed=taker.jammed + (taken.id,) * (item.id in owner.jammed),
        bursts=taker.bursts | {taken.id: owner.bursts.get(item.id, 0)},
    )
    scene.put(taker.wielding(Kit.of(taken)) if in_hand and item.kind != "gear" else taker)
    scene.say(
        "{:name} takes the {} from {:name}.",
        taker.name,
        item.name,
        scene[hit.target].name,
        tone="warning",
    )


def _second_wind(scene: Stage, hit: Hit) -> None:
    sheet = scene[hit.by].sheet
    scene.change(hit.by, sheet=sheet.with_resilience(sheet.current_resilience + 2))
    now = scene[hit.by].sheet.current_resilience
    scene.say(
        "{:name} rallies: Resilience {} → {}",
        scene[hit.by].name,
        sheet.current_resilience,
        now,
        tone="good",
    )


def _faith(scene: Stage, hit: Hit) -> None:
    sheet = scene[hit.by].sheet
    scene.change(hit.by, sheet=sheet.with_fortitude(sheet.current_fortitude + 1))
    now = scene[hit.by].sheet.current_fortitude
    scene.say(
        "{:name} rallies: Fortitude {} → {}",
        scene[hit.by].name,
        sheet.current_fortitude,
        now,
        tone="good",
    )


# In the order that they happen.
_MANOEUVRES: dict[str, Manoeuvre] = {
    "Knock Back": _knock_back,
    "Trip": _trip,
    "Sweep": _sweep,
    "Grapple": _grapple,
    "Pin": _pin,
    "Throw": _throw,
    "Upper Hand": _upper_hand,
    "Press": _press,
    "Regain Resilience": _second_wind,
    "Regain Fortitude": _faith,
    "Disarm": _disarm,
}
