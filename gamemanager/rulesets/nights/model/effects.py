"""The effects that features, talents, wounds and situations are all built from."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from gamemanager.core.value import Value

EffectKind = Literal[
    # On rolls. `to` lists skills or kinds of roll, or for "ignore", the sources of penalties.
    "dice", "bar", "ignore", "substitute", "improved",
    # On a hit. For the last four, `to` lists spends.
    "stress", "pierce", "cheaper", "fire", "seize", "allow", "only", "forbid", "double",
    # On the order, and on being attacked.
    "initiative", "ties", "reach", "riposte", "soak",
    # On the character.
    "attribute", "suffer",
    # On what a thing can be used for.
    "quick", "range", "further", "auto-fire", "bottomless", "single shot", "launcher", "blast",
    "smoke", "quiet", "disguise", "conceal", "weight", "strength", "sockets",
]  # fmt: skip
ON_SPENDS: tuple[EffectKind, ...] = ("stress", "cheaper", "allow", "only", "forbid", "double")
EffectDuration = Literal["healed", "round", "fight", "after fight", "hour", "recovery"]

ATTACK, DEFENCE, PHYSICAL, SOCIAL = "Attack", "Defence", "Physical", "Social"
MELEE, RANGED = "Melee", "Ranged"
# Conditions that the engine can see for itself. Any other is a tick box for the GM.
UNARMED, IMPROVISED, SIGNATURE, NO_EXO = "Unarmed", "Improvised", "Signature weapon", "No exo"
FACTS = (MELEE, RANGED, UNARMED, IMPROVISED, SIGNATURE, NO_EXO)
# Tick boxes that start ticked.
LIMB, SIGHT = "Uses the limb", "Relies on sight"
ASSUMED = (LIMB, SIGHT, "Can hear the target")
SURPRISE, BLIND, FOE_HAMPERED = "Surprise", "Blind", "Foe on bad ground"

ImposedState = Literal[
    "Prone", "Drops item", "Loses actions", "Cannot walk", "Immobile", "Unconscious", "Arm useless"
]


class Effect(Value, frozen=True, cache_hash=True):
    does: EffectKind = "dice"
    value: int = 0  # for a rated feature, per point of its rating
    to: tuple[str, ...] = ()  # any of these
    when: tuple[str, ...] = ()  # all of these
    lasts: EffectDuration = "healed"  # for a wound


class Sourced(NamedTuple):
    source: str
    effect: Effect
    advanced: bool = False  # it belongs to an Advanced weapon, whose bonus dice are d8s


class Effects:
    """A collection of effects, each with its source. It is never changed once made."""

    def __init__(self, effects: Iterable[Sourced] = ()) -> None:
        self._all = list(effects)
        self._doing: dict[EffectKind, list[Sourced]] = {}
        for each in self._all:
            self._doing.setdefault(each.effect.does, []).append(each)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Effects) and self._all == other._all

    def __iter__(self) -> Iterator[Sourced]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def plus(self, more: Iterable[Sourced]) -> "Effects":
        return Effects((*self._all, *more))

    def given(self, conditions: Collection[str]) -> "Effects":
        met = set(conditions).issuperset
        return Effects([each for each in self._all if met(each.effect.when)])

    @cached_property
    def unconditional(self) -> "Effects":
        return self.given(())

    @cached_property
    def on_spends(self) -> tuple[Sourced, ...]:
        """The effects that bear on what a hit can buy, and on what that is worth."""
        return tuple(each for each in self._all if each.effect.does in ON_SPENDS)

    def doing(self, does: EffectKind) -> Sequence[Sourced]:
        return self._doing.get(does, ())

    def source_of(self, does: EffectKind, target: str = "") -> str:
        """Return the name of whatever gives that effect, or nothing if there is none."""
        if does in self._doing:
            for each in self._doing[does]:
                if not target or target in each.effect.to:
                    return each.source
        return ""

    def total(self, does: EffectKind, target: str = "") -> int:
        total = 0
        if does in self._doing:
            for each in self._doing[does]:
                if not target or target in each.effect.to:
                    total += each.effect.value
        return total

    def most(self, does: EffectKind, least: int = 0) -> int:
        most = least
        if does in self._doing:
            for each in self._doing[does]:
                if each.effect.value > most:
                    most = each.effect.value
        return most

    def suffers(self, state: ImposedState) -> str:
        return self.source_of("suffer", state)
