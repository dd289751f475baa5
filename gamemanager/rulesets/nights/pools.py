"""Building a pool of dice from the records."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gamemanager.core import conditions, dice
from gamemanager.core.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.text import counted
from gamemanager.rulesets.nights import effects as fx
from gamemanager.rulesets.nights.effects import Effects, Sourced
from gamemanager.rulesets.nights.memo import kept
from gamemanager.rulesets.nights.state import Fighter, Kit, Nights

D8, FREE = "d8", " free success"
SITUATION = "situation"


class Pool(NamedTuple):
    sides: tuple[int, ...]
    desperate: bool  # no dice were left, so two are rolled and both must be sixes
    free: int

    def __str__(self) -> str:
        rolled = "2d6, needs two sixes" if self.desperate else dice.named(self.sides)
        return rolled + (
            f" and {counted(self.free, 'free success', 'free successes')}" if self.free else ""
        )


def pool_of(modifiers: Sequence[Modifier]) -> Pool:
    units = {"": 0, D8: 0, FREE: 0}
    for modifier in modifiers:
        if modifier.unit in units:
            units[modifier.unit] += modifier.value
    return _pool(*units.values())


@lru_cache(maxsize=256)
def _pool(sixes: int, eights: int, free: int) -> Pool:
    # Ruling: penalties remove d6s first.
    sides = (6,) * sixes + (8,) * (eights + min(0, sixes))
    return Pool(sides[: dice.MOST_DICE] or (6, 6), not sides, free)


class Footing(Struct, frozen=True):
    """What the records make of a roll. Attempts with the same `likeness` share one."""

    ticks: Offer
    ticked: frozenset[str]
    effects: Effects  # those that hold, given the ticks
    skill: str  # the one that is rolled
    dice: tuple[Modifier, ...]
    bars: tuple[str, ...]  # what rules the roll out


class Attempt(Struct, frozen=True, kw_only=True, dict=True):
    """One roll of a skill, with everything that bears on it."""

    state: Nights
    fighter: Fighter
    skill: str
    adjust: Adjustments = AS_OFFERED
    roll: str = "pool"
    extra: tuple[Modifier, ...] = ()

    @property
    def tool(self) -> Kit:
        return self.fighter.weapon

    @property
    def rolled_skill(self) -> str:
        return self.footing.skill

    def best_skill(self, effects: Effects) -> str:
        return self.skill

    def tags(self, skill: str) -> set[str]:
        """What an effect may be “to”, for this roll."""
        return {skill, self.state.rules.skill(skill).kind}

    @kept
    def facts(self) -> set[str]:
        return self.seen()

    def seen(self) -> set[str]:
        """The conditions that the engine can tell are met."""
        armour = self.fighter.using("armour")
        return set() if armour and armour.gear.base.exo else {fx.NO_EXO}

    def presumed(self) -> set[str]:
        """The tick boxes that start ticked."""
        return {*fx.ASSUMED, *self.fighter.situation}

    @kept
    def candidates(self) -> Effects:
        return self.state.effects(self.fighter, self.tool)

    def asks_about(self, effect: fx.Effect) -> bool:
        """Whether the effect's tick boxes belong with this roll."""
        return effect.does == "dice" and self._is_for(effect, self.skill)

    def likeness(self) -> tuple[object, ...]:
        """All that the footing depends on, besides the rules and the GM's adjustments."""
        me = self.fighter
        effects = self.state.effects(me, self.tool)
        return ("footing", self.skill, effects, me.sheet.figures, me.situation)

    @kept
    def footing(self) -> Footing:
        if self.adjust.switched or self.adjust.added:
            return self._footing()
        memo, key = self.state.rules.memo, self.likeness()
        known: Footing | None = memo.get(key)
        return known or memo.keep(key, self._footing())

    def _footing(self) -> Footing:
        ticks = self._ticks()
        on = self.adjust.active(ticks)
        ticked = frozenset(tick.key for tick in on)
        effects = self._effects(ticks, ticked)
        skill = self.best_skill(effects)
        bars = tuple(tick.label for tick in on if tick.key.startswith("bar "))
        return Footing(ticks, ticked, effects, skill, (*self._dice(effects, skill),), bars)

    @property
    def ticks(self) -> Offer:
        return self.footing.ticks

    @property
    def ticked(self) -> frozenset[str]:
        return self.footing.ticked

    @property
    def effects(self) -> Effects:
        return self.footing.effects

    def _ticks(self) -> Offer:
        names = [
            situation.name
            for situation in self.state.rules.situations
            if any(self._is_for(effect, self.skill) for effect in situation.effects)
        ]
        for _, effect, _ in self.candidates:
            if (
                effect.when
                and self.asks_about(effect)
                and self.facts >= set(effect.when) & set(fx.FACTS)
            ):
                own_chip = fx.ASSUMED if effect.does == "dice" else ()
                names += [c for c in effect.when if c not in fx.FACTS and c not in own_chip]
        presumed = self.presumed()
        ticks = [
            Modifier(name, name, on=name in presumed)
            for name in dict.fromkeys([*self.judged(), *names])
        ]
        for source, effect, _ in self.candidates.doing("bar"):
            if self._is_for(effect, self.skill):
                need = " and ".join(effect.when).lower() or "ruled out"
                ticks.append(
                    Modifier(f"bar {source} {need}", f"{source}: {need}", on=bool(effect.value))
                )
        return Offer(SITUATION, "Situation", tuple({t.key: t for t in ticks}.values()), open=False)

    def judged(self) -> list[str]:
        """Tick boxes that the rules themselves ask about."""
        return []

    def _effects(self, ticks: Offer, ticked: frozenset[str]) -> Effects:
        offered = {tick.key for tick in ticks.modifiers}
        holding = self.facts | ticked | (set(fx.ASSUMED) - offered)
        around = [s for s in self.state.rules.situations if s.name in ticked]
        more = [Sourced(s.name, e) for s in around for e in s.effects]
        found = (self.candidates.plus(more) if more else self.candidates).given(holding)
        ignored = {name for each in found.doing("ignore") for name in each.effect.to}
        if not ignored:
            return found
        return Effects(s for s in found if not (s.source in ignored and s.effect.value < 0))

    def _dice(self, effects: Effects, skill: str) -> Iterator[Modifier]:
        sheet = self.fighter.sheet
        attribute = self.state.rules.skill(skill).attribute
        yield Modifier("attribute", attribute, sheet.attribute(attribute))
        yield Modifier("skill", skill, sheet.skills.get(skill, 0))
        sources: list[str] = []
        met: dict[tuple[str, fx.Effect], tuple[str, ...]] = {}
        for source, effect, advanced in effects.doing("dice"):
            # One source's same dice under other conditions are an alternative, not an addition.
            first = met.setdefault((source, replace(effect, when=())), effect.when)
            if first == effect.when and self._is_for(effect, skill):
                bonus = advanced and effect.value > 0 and {fx.ATTACK, fx.DEFENCE} & set(effect.to)
                key = source + "+" * sources.count(source)
                sources.append(source)
                yield Modifier(key, source, effect.value, D8 if bonus else "")

    def modifiers(self) -> Iterator[Modifier]:
        yield from self.footing.dice
        if self.fighter.conditions:
            yield from conditions.modifiers(self.fighter)
        yield from self.extra

    @kept
    def offer(self) -> Offer:
        modifiers = tuple([modifier for modifier in self.modifiers() if modifier.value])
        return Offer(self.roll, f"Dice for {self.fighter.name}", modifiers)

    def offers(self) -> list[Offer]:
        return [offer for offer in (self.offer, self.ticks) if offer.modifiers or offer.open]

    @kept
    def active(self) -> tuple[Modifier, ...]:
        return self.chosen()

    def chosen(self) -> tuple[Modifier, ...]:
        if self.adjust.switched or self.adjust.added:
            return self.adjust.active(self.offer)
        return tuple([modifier for modifier in self.modifiers() if modifier.value and modifier.on])

    @property
    def pool(self) -> Pool:
        return pool_of(self.active)

    def objections(self) -> Iterator[str]:
        for bar in self.footing.bars:
            yield f"{self.fighter.name} cannot make this roll ({bar})."

    @kept
    def _tags(self) -> set[str]:
        return self.tags(self.skill)

    def _is_for(self, effect: fx.Effect, skill: str) -> bool:
        tags = self._tags if skill == self.skill else self.tags(skill)
        return not effect.to or not tags.isdisjoint(effect.to)
