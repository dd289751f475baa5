"""Building a pool of dice from the records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from gamemanager.core import dice
from gamemanager.core.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.text import counted
from gamemanager.rulesets.nights import effects as fx
from gamemanager.rulesets.nights.effects import Effects, Sourced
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
    sixes, eights, free = (sum(m.value for m in modifiers if m.unit == u) for u in ("", D8, FREE))
    # Ruling: penalties remove d6s first.
    sides = (6,) * sixes + (8,) * (eights + min(0, sixes))
    return Pool(sides[: dice.MOST_DICE] or (6, 6), not sides, free)


@dataclass(frozen=True, kw_only=True)
class Attempt:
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
        return self.skill

    def tags(self, skill: str) -> set[str]:
        """What an effect may be “to”, for this roll."""
        return {skill, self.state.rules.skill(skill).kind}

    @cached_property
    def facts(self) -> set[str]:
        return self.seen()

    def seen(self) -> set[str]:
        """The conditions that the engine can tell are met."""
        armour = self.fighter.using("armour")
        return set() if armour and armour.gear.base.exo else {fx.NO_EXO}

    def presumed(self) -> set[str]:
        """The tick boxes that start ticked."""
        return {*fx.ASSUMED, *self.fighter.situation}

    @cached_property
    def candidates(self) -> Effects:
        return self.state.effects(self.fighter).plus(self.tool.effects(self.state.rules))

    def asks_about(self, effect: fx.Effect) -> bool:
        """Whether the effect's tick boxes belong with this roll."""
        return effect.does == "dice" and self._is_for(effect, self.skill)

    @cached_property
    def ticks(self) -> Offer:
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

    @cached_property
    def ticked(self) -> set[str]:
        return {tick.key for tick in self.adjust.active(self.ticks)}

    @cached_property
    def effects(self) -> Effects:
        """Those that hold, given the ticks."""
        offered = {tick.key for tick in self.ticks.modifiers}
        holding = self.facts | self.ticked | (set(fx.ASSUMED) - offered)
        around = [s for s in self.state.rules.situations if s.name in self.ticked]
        found = self.candidates.plus([Sourced(s.name, e) for s in around for e in s.effects]).given(
            holding
        )
        ignored = {name for each in found.doing("ignore") for name in each.effect.to}
        return Effects(s for s in found if not (s.source in ignored and s.effect.value < 0))

    def modifiers(self) -> Iterator[Modifier]:
        sheet, skill = self.fighter.sheet, self.rolled_skill
        attribute = self.state.rules.skill(skill).attribute
        yield Modifier("attribute", attribute, sheet.attribute(attribute))
        yield Modifier("skill", skill, sheet.skills.get(skill, 0))
        sources: list[str] = []
        met: dict[tuple[str, fx.Effect], tuple[str, ...]] = {}
        for source, effect, advanced in self.effects.doing("dice"):
            # One source's same dice under other conditions are an alternative, not an addition.
            first = met.setdefault((source, replace(effect, when=())), effect.when)
            if first == effect.when and self._is_for(effect, skill):
                bonus = advanced and effect.value > 0 and {fx.ATTACK, fx.DEFENCE} & set(effect.to)
                key = source + "+" * sources.count(source)
                sources.append(source)
                yield Modifier(key, source, effect.value, D8 if bonus else "")
        yield from self.extra

    @cached_property
    def offer(self) -> Offer:
        modifiers = tuple(modifier for modifier in self.modifiers() if modifier.value)
        return Offer(self.roll, f"Dice for {self.fighter.name}", modifiers)

    def offers(self) -> list[Offer]:
        return [offer for offer in (self.offer, self.ticks) if offer.modifiers or offer.open]

    @cached_property
    def active(self) -> tuple[Modifier, ...]:
        return self.adjust.active(self.offer)

    @property
    def pool(self) -> Pool:
        return pool_of(self.active)

    def objections(self) -> Iterator[str]:
        for tick in self.adjust.active(self.ticks):
            if tick.key.startswith("bar "):
                yield f"{self.fighter.name} cannot make this roll ({tick.label})."

    def _is_for(self, effect: fx.Effect, skill: str) -> bool:
        return not effect.to or not self.tags(skill).isdisjoint(effect.to)
