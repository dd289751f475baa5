"""Building a pool of dice from the records."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct

from gamemanager.core import dice
from gamemanager.core.combat import conditions
from gamemanager.core.combat.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.text import counted
from gamemanager.core.value import replace, replace_named
from gamemanager.rulesets.nights.model import effects as fx
from gamemanager.rulesets.nights.model.effects import Effects, Sourced
from gamemanager.rulesets.nights.model.state import FightItem, NightsFight, NightsFighter

D8, FREE = "d8", " free success"
SITUATION = "situation"


class DicePool(Struct, frozen=True):
    sides: tuple[int, ...]
    desperate: bool  # no dice were left, so two are rolled and both must be sixes
    free: int

    def __str__(self) -> str:
        rolled = "2d6, needs two sixes" if self.desperate else dice.named(self.sides)
        return rolled + (
            f" and {counted(self.free, 'free success', 'free successes')}" if self.free else ""
        )


def pool_of(modifiers: Sequence[Modifier]) -> DicePool:
    sixes = eights = free = 0
    for modifier in modifiers:
        if not modifier.unit:
            sixes += modifier.value
        elif modifier.unit == D8:
            eights += modifier.value
        elif modifier.unit == FREE:
            free += modifier.value
    return _pool(sixes, eights, free)


@lru_cache(maxsize=256)
def _pool(sixes: int, eights: int, free: int) -> DicePool:
    # Ruling: penalties remove d6s first.
    sides = (6,) * sixes + (8,) * (eights + min(0, sixes))
    return DicePool(sides[: dice.MOST_DICE] or (6, 6), not sides, free)


class RollBasis(Struct, frozen=True):
    """What the records make of a roll. Attempts with the same `likeness` share one."""

    ticks: Offer = Offer(SITUATION, "", ())
    ticked: frozenset[str] = frozenset()
    effects: Effects = Effects()  # those that hold, given the ticks
    skill: str = ""  # the one that is rolled
    dice: tuple[Modifier, ...] = ()
    bars: tuple[str, ...] = ()  # what rules the roll out
    usable: bool = True  # nothing keeps them from using the tool


UNFOUNDED = RollBasis()


class Attempt(Struct):
    """One roll of a skill, with everything that bears on it. It never changes once made."""

    state: NightsFight
    fighter: NightsFighter
    skill: str
    adjust: Adjustments = AS_OFFERED
    roll: str = "pool"
    extra: tuple[Modifier, ...] = ()
    # These two follow from the rest.
    basis: RollBasis = UNFOUNDED
    effects: Effects = UNFOUNDED.effects

    def __post_init__(self) -> None:
        if self.adjust.switched or self.adjust.added:
            basis = self._basis()
        else:
            memo, key = self.state.bearing(self.fighter).memo, self.likeness()
            basis = memo.get(key) or memo.keep(key, self._basis())
        self.basis, self.effects = basis, basis.effects

    def but(self, **changes: object) -> Self:
        other = replace_named(self, changes)
        other.__post_init__()  # which not every msgspec's `replace` calls
        return other

    @property
    def tool(self) -> FightItem:
        return self.fighter.weapon

    def can_use_tool(self) -> bool:
        return True

    def best_skill(self, effects: Effects) -> str:
        return self.skill

    def tags(self, skill: str) -> set[str]:
        """What an effect may be “to”, for this roll."""
        return {skill, self.state.rules.skill(skill).kind}

    def seen(self) -> set[str]:
        """The conditions that the engine can tell are met."""
        armour = self.fighter.using("armour")
        return set() if armour and armour.gear.base.exo else {fx.NO_EXO}

    def presumed(self) -> set[str]:
        """The tick boxes that start ticked."""
        return {*fx.ASSUMED, *self.fighter.situation}

    @property
    def candidates(self) -> Effects:
        return self.state.effects(self.fighter, self.tool)

    def asks_about(self, effect: fx.Effect) -> bool:
        """Whether the effect's tick boxes belong with this roll."""
        return effect.does == "dice" and _is_for(effect, self.tags(self.skill))

    def likeness(self) -> tuple[object, ...]:
        """All that the footing depends on, besides their bearing and the GM's adjustments."""
        return ("footing", self.skill, self.fighter.situation)

    def _basis(self) -> RollBasis:
        candidates, facts = self.candidates, self.seen()
        ticks = self._ticks(candidates, facts)
        on = self.adjust.active(ticks)
        ticked = frozenset(tick.key for tick in on)
        effects = self._effects(candidates, facts, ticks, ticked)
        skill = self.best_skill(effects)
        bars = tuple(tick.label for tick in on if tick.key.startswith("bar "))
        dice = tuple(self._dice(effects, skill))
        return RollBasis(ticks, ticked, effects, skill, dice, bars, self.can_use_tool())

    @property
    def ticks(self) -> Offer:
        return self.basis.ticks

    @property
    def ticked(self) -> frozenset[str]:
        return self.basis.ticked

    def _ticks(self, candidates: Effects, facts: set[str]) -> Offer:
        tags = self.tags(self.skill)
        names = [
            situation.name
            for situation in self.state.rules.situations
            if any(_is_for(effect, tags) for effect in situation.effects)
        ]
        for _, effect, _ in candidates:
            if (
                effect.when
                and self.asks_about(effect)
                and facts >= set(effect.when) & set(fx.FACTS)
            ):
                own_chip = fx.ASSUMED if effect.does == "dice" else ()
                names += [c for c in effect.when if c not in fx.FACTS and c not in own_chip]
        presumed = self.presumed()
        ticks = [
            Modifier(name, name, on=name in presumed)
            for name in dict.fromkeys([*self.judged(), *names])
        ]
        for source, effect, _ in candidates.doing("bar"):
            if _is_for(effect, tags):
                need = " and ".join(effect.when).lower() or "ruled out"
                ticks.append(
                    Modifier(f"bar {source} {need}", f"{source}: {need}", on=bool(effect.value))
                )
        return Offer(SITUATION, "Situation", tuple({t.key: t for t in ticks}.values()), open=False)

    def judged(self) -> list[str]:
        """Tick boxes that the rules themselves ask about."""
        return []

    def _effects(
        self, candidates: Effects, facts: set[str], ticks: Offer, ticked: frozenset[str]
    ) -> Effects:
        offered = {tick.key for tick in ticks.modifiers}
        holding = facts | ticked | (set(fx.ASSUMED) - offered)
        around = [s for s in self.state.rules.situations if s.name in ticked]
        more = [Sourced(s.name, e) for s in around for e in s.effects]
        found = (candidates.plus(more) if more else candidates).given(holding)
        ignored = {name for each in found.doing("ignore") for name in each.effect.to}
        if not ignored:
            return found
        return Effects(s for s in found if not (s.source in ignored and s.effect.value < 0))

    def _dice(self, effects: Effects, skill: str) -> Iterator[Modifier]:
        sheet, tags = self.state.acting_sheet(self.fighter), self.tags(skill)
        attribute = self.state.rules.skill(skill).attribute
        yield Modifier("attribute", attribute, sheet.attribute(attribute))
        yield Modifier("skill", skill, sheet.skills.get(skill, 0))
        sources: list[str] = []
        met: dict[tuple[str, fx.Effect], tuple[str, ...]] = {}
        for source, effect, advanced in effects.doing("dice"):
            # One source's same dice under other conditions are an alternative, not an addition.
            first = met.setdefault((source, replace(effect, when=())), effect.when)
            plainly = _is_for(effect, tags)
            # A limb's or sight's penalty is always offered, and ticked where it plainly applies.
            if first == effect.when and (plainly or fx.LIMB in first or fx.SIGHT in first):
                bonus = advanced and effect.value > 0 and {fx.ATTACK, fx.DEFENCE} & set(effect.to)
                key = source + "+" * sources.count(source)
                sources.append(source)
                yield Modifier(key, source, effect.value, D8 if bonus else "", plainly)

    def modifiers(self) -> list[Modifier]:
        lasting = conditions.modifiers(self.fighter) if self.fighter.conditions else ()
        return [*self.basis.dice, *lasting, *self.extra]

    @property
    def offer(self) -> Offer:
        modifiers = tuple([modifier for modifier in self.modifiers() if modifier.value])
        return Offer(self.roll, f"Dice for {self.fighter.name}", modifiers)

    def offers(self) -> list[Offer]:
        return [offer for offer in (self.offer, self.ticks) if offer.modifiers or offer.open]

    def active(self) -> tuple[Modifier, ...]:
        if self.adjust.switched or self.adjust.added:
            return self.allowed(self.adjust.active(self.offer))
        return tuple([modifier for modifier in self.modifiers() if modifier.value and modifier.on])

    def allowed(self, chosen: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
        """Those that count, of the modifiers that the GM has left or switched on."""
        return chosen

    @property
    def pool(self) -> DicePool:
        return pool_of(self.active())

    def objections(self) -> list[str]:
        reasons = []
        for bar in self.basis.bars:
            reasons.append(f"{self.fighter.name} cannot make this roll ({bar}).")
        return reasons


def _is_for(effect: fx.Effect, tags: set[str]) -> bool:
    return not effect.to or not tags.isdisjoint(effect.to)
