"""The dice and tick boxes that a fighter's sheet and kit give to a roll.

These are cached, so everything here is worked out from a `RollKey`, which has no fight and no
fighter in it. A rule that reads anything else, such as cover, belongs in `Attempt.modifiers` or
`Strike.modifiers`, which are never cached; or else what it reads must be added to the key.
"""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model.effects import (
    ASSUMED,
    ATTACK,
    DEFENCE,
    FACTS,
    FOE_HAMPERED,
    IMPROVISED,
    LIMB,
    MELEE,
    NO_EXO,
    RANGED,
    SIGHT,
    SIGNATURE,
    UNARMED,
    Effect,
    Effects,
    Sourced,
)
from gamemanager.rulesets.nights.model.state import FighterEffects, FightItem

D8 = "d8"
SITUATION = "situation"


class RollKey(Struct, frozen=True):
    """Everything that the basis of a roll may depend on, besides the GM's adjustments."""

    own: FighterEffects
    tool: FightItem
    skill: str
    situation: tuple[str, ...]  # the tick boxes that the fighter has kept ticked
    purpose: str = ""  # ATTACK or DEFENCE, or empty for any other roll
    judged: tuple[str, ...] = ()  # the tick boxes that the rules themselves ask about
    foe_hampered: bool = False

    def tags(self, skill: str) -> set[str]:
        """Return the names that an effect may be “to”, if it is to apply to this roll."""
        tags = {skill, self.own.rules.skill(skill).kind}
        return tags | {self.purpose} if self.purpose else tags


class RollBasis(Struct, frozen=True):
    """The part of a roll that follows from the records."""

    ticks: Offer = Offer(SITUATION, "", ())
    ticked: frozenset[str] = frozenset()
    effects: Effects = Effects()  # those that hold, given the ticks
    skill: str = ""  # the one that is rolled
    dice: tuple[Modifier, ...] = ()
    bars: tuple[str, ...] = ()  # what rules the roll out


@lru_cache(maxsize=96)
def usual_basis(key: RollKey) -> RollBasis:
    return adjusted_basis(key, AS_OFFERED)


def adjusted_basis(key: RollKey, adjust: Adjustments) -> RollBasis:
    candidates, facts = key.own.with_tool(key.tool), _facts(key)
    ticks = _ticks(key, candidates, facts)
    on = adjust.active(ticks)
    ticked = frozenset(tick.key for tick in on)
    effects = _effects(key, candidates, facts, ticks, ticked)
    skill = _best_skill(key, effects)
    bars = tuple(tick.label for tick in on if tick.key.startswith("bar "))
    return RollBasis(ticks, ticked, effects, skill, tuple(_dice(key, effects, skill)), bars)


def _facts(key: RollKey) -> set[str]:
    """Return the conditions that the engine can tell are met, without asking the GM."""
    armour, base = key.own.armour, key.tool.gear.base
    facts = {NO_EXO: not (armour and armour.gear.base.exo)}
    if key.purpose:
        facts |= {
            MELEE if key.tool.melee else RANGED: True,
            UNARMED: base.unarmed,
            IMPROVISED: base.improvised,
            SIGNATURE: key.own.figures.signature == key.tool.name,
        }
    return {fact for fact, holds in facts.items() if holds}


def _asks_about(key: RollKey, effect: Effect) -> bool:
    """Say whether the effect's tick boxes belong with this roll."""
    if effect.does == "dice":
        return _is_for(effect, key.tags(key.skill))
    if effect.does == "bar" or not key.purpose:
        return False
    return not (key.purpose == DEFENCE and effect.does in ("substitute", "disguise"))


def _best_skill(key: RollKey, effects: Effects) -> str:
    if key.purpose != ATTACK:
        return key.skill
    others = [skill for each in effects.doing("substitute") for skill in each.effect.to]
    return max([key.skill, *others], key=lambda skill: key.own.figures.dice(skill, key.own.rules))


def _ticks(key: RollKey, candidates: Effects, facts: set[str]) -> Offer:
    tags = key.tags(key.skill)
    names = [
        situation.name
        for situation in key.own.rules.situations
        if any(_is_for(effect, tags) for effect in situation.effects)
    ]
    for _, effect, _ in candidates:
        if effect.when and _asks_about(key, effect) and facts >= set(effect.when) & set(FACTS):
            own_chip = ASSUMED if effect.does == "dice" else ()
            names += [c for c in effect.when if c not in FACTS and c not in own_chip]
    presumed = {*ASSUMED, *key.situation, *([FOE_HAMPERED] if key.foe_hampered else [])}
    ticks = [
        Modifier(name, name, on=name in presumed) for name in dict.fromkeys([*key.judged, *names])
    ]
    for source, effect, _ in candidates.doing("bar"):
        if _is_for(effect, tags):
            need = " and ".join(effect.when).lower() or "ruled out"
            ticks.append(
                Modifier(f"bar {source} {need}", f"{source}: {need}", on=bool(effect.value))
            )
    return Offer(SITUATION, "Situation", tuple({t.key: t for t in ticks}.values()), open=False)


def _effects(
    key: RollKey, candidates: Effects, facts: set[str], ticks: Offer, ticked: frozenset[str]
) -> Effects:
    offered = {tick.key for tick in ticks.modifiers}
    holding = facts | ticked | (set(ASSUMED) - offered)
    around = [s for s in key.own.rules.situations if s.name in ticked]
    more = [Sourced(s.name, e) for s in around for e in s.effects]
    found = (candidates.plus(more) if more else candidates).given(holding)
    ignored = {name for each in found.doing("ignore") for name in each.effect.to}
    if not ignored:
        return found
    return Effects(s for s in found if not (s.source in ignored and s.effect.value < 0))


def _dice(key: RollKey, effects: Effects, skill: str) -> Iterator[Modifier]:
    figures, tags = key.own.figures, key.tags(skill)
    attribute = key.own.rules.skill(skill).attribute
    yield Modifier("attribute", attribute, figures.scores[attribute])
    yield Modifier("skill", skill, figures.skills.get(skill, 0))
    sources: list[str] = []
    met: dict[tuple[str, Effect], tuple[str, ...]] = {}
    for source, effect, advanced in effects.doing("dice"):
        # One source's same dice under other conditions are an alternative, not an addition.
        first = met.setdefault((source, replace(effect, when=())), effect.when)
        plainly = _is_for(effect, tags)
        # A limb's or sight's penalty is always offered, and ticked where it plainly applies.
        if first == effect.when and (plainly or LIMB in first or SIGHT in first):
            bonus = advanced and effect.value > 0 and {ATTACK, DEFENCE} & set(effect.to)
            name = source + "+" * sources.count(source)
            sources.append(source)
            yield Modifier(name, source, effect.value, D8 if bonus else "", plainly)


def _is_for(effect: Effect, tags: set[str]) -> bool:
    return not effect.to or not tags.isdisjoint(effect.to)
