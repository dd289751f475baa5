"""Builds the pool of dice for a roll from its modifiers."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from gamemanager.core import dice
from gamemanager.core.combat import conditions
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Adjustments, Modifier, Offer
from gamemanager.core.text import counted
from gamemanager.rulesets.nights.combat.roll_basis import (
    D8,
    RollBasis,
    RollKey,
    adjusted_basis,
    usual_basis,
)
from gamemanager.rulesets.nights.model.effects import Effects
from gamemanager.rulesets.nights.model.state import NightsFight, NightsFighter

FREE = " free success"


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


NO_BASIS = RollBasis()


class Attempt(Struct):
    """One roll of a skill, with everything that bears on it. It never changes once made."""

    state: NightsFight
    fighter: NightsFighter
    skill: str
    adjust: Adjustments = AS_OFFERED
    roll: str = "pool"
    extra: tuple[Modifier, ...] = ()
    # These two follow from the rest.
    basis: RollBasis = NO_BASIS
    effects: Effects = NO_BASIS.effects

    def __post_init__(self) -> None:
        key, adjust = self.key(), self.adjust
        basis = adjusted_basis(key, adjust) if adjust.switched or adjust.added else usual_basis(key)
        self.basis, self.effects = basis, basis.effects

    def key(self) -> RollKey:
        own = self.state.fighter_effects(self.fighter)
        return RollKey(own, own.weapon, self.skill, self.fighter.situation)

    @property
    def ticks(self) -> Offer:
        return self.basis.ticks

    @property
    def ticked(self) -> frozenset[str]:
        return self.basis.ticked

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
        """Return the modifiers that count, out of those that the GM has left or switched on."""
        return chosen

    @property
    def pool(self) -> DicePool:
        return pool_of(self.active())

    def objections(self) -> list[str]:
        reasons = []
        for bar in self.basis.bars:
            reasons.append(f"{self.fighter.name} cannot make this roll ({bar}).")
        return reasons
