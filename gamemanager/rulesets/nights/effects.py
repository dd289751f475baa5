"""The effects that features, talents, wounds and situations are all built from."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from gamemanager.core.value import Value

Does = Literal[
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
Lasts = Literal["healed", "round", "fight", "after fight", "hour", "recovery"]

ATTACK, DEFENCE, PHYSICAL, SOCIAL = "Attack", "Defence", "Physical", "Social"
MELEE, RANGED = "Melee", "Ranged"
# Conditions that the engine can see for itself. Any other is a tick box for the GM.
UNARMED, IMPROVISED, SIGNATURE, NO_EXO = "Unarmed", "Improvised", "Signature weapon", "No exo"
FACTS = (MELEE, RANGED, UNARMED, IMPROVISED, SIGNATURE, NO_EXO)
# Tick boxes that start ticked.
LIMB, SIGHT = "Uses the limb", "Relies on sight"
ASSUMED = (LIMB, SIGHT, "Can hear the target")
SURPRISE, BLIND, FOE_HAMPERED = "Surprise", "Blind", "Foe on bad ground"

State = Literal[
    "Prone", "Drops item", "Loses actions", "Cannot walk", "Immobile", "Unconscious", "Arm useless"
]


class Effect(Value, frozen=True):
    does: Does = "dice"
    value: int = 0  # for a rated feature, per point of its rating
    to: tuple[str, ...] = ()  # any of these
    when: tuple[str, ...] = ()  # all of these
    lasts: Lasts = "healed"  # for a wound


class Sourced(NamedTuple):
    source: str
    effect: Effect
    advanced: bool = False  # it belongs to an Advanced weapon, whose bonus dice are d8s


class Effects(tuple[Sourced, ...]):
    __slots__ = ()

    def plus(self, more: Collection[Sourced]) -> "Effects":
        return Effects((*self, *more))

    def given(self, conditions: Collection[str]) -> "Effects":
        return Effects(s for s in self if all(c in conditions for c in s.effect.when))

    def doing(self, does: Does) -> Iterator[Sourced]:
        return (each for each in self if each.effect.does == does)

    def source_of(self, does: Does, target: str = "") -> str:
        """What gives that effect; empty if nothing does."""
        return next((s.source for s in self.doing(does) if not target or target in s.effect.to), "")

    def total(self, does: Does, target: str = "") -> int:
        return sum(s.effect.value for s in self.doing(does) if not target or target in s.effect.to)

    def most(self, does: Does, least: int = 0) -> int:
        return max((least, *(each.effect.value for each in self.doing(does))))

    def suffers(self, state: State) -> str:
        return self.source_of("suffer", state)
