"""Defines the labelled modifiers that a roll offers, and the GM's adjustments to them."""

from collections.abc import Iterable

from gamemanager.core.text import signed
from gamemanager.core.value import Value


class Modifier(Value, frozen=True):
    """Modifies a roll by a number or by a named `unit`. With neither, it is a plain tick box."""

    key: str
    label: str
    value: int = 0
    unit: str = ""
    on: bool = True

    @property
    def text(self) -> str:
        if self.value:
            return f"{self.label} {signed(self.value)}{self.unit}"
        return f"{self.label}: {self.unit}" if self.unit else self.label


class Offer(Value, frozen=True):
    """Lists everything that could modify one roll."""

    roll: str
    title: str
    modifiers: tuple[Modifier, ...]
    units: tuple[str, ...] = ()  # what the GM may add besides a number
    invocable: tuple[str, ...] = ()  # things on the sheet that can be added in those units
    open: bool = True  # whether the GM may add anything


class Adjustments(Value, frozen=True):
    switched: dict[str, bool] = {}  # by "roll/key"
    added: tuple[tuple[str, Modifier], ...] = ()  # with the roll that each is for

    def offered(self, offer: Offer) -> tuple[Modifier, ...]:
        return offer.modifiers + tuple(m for roll, m in self.added if roll == offer.roll)

    def is_on(self, roll: str, modifier: Modifier) -> bool:
        return self.switched.get(f"{roll}/{modifier.key}", modifier.on)

    def active(self, offer: Offer) -> tuple[Modifier, ...]:
        if self.switched or self.added:
            return tuple(m for m in self.offered(offer) if self.is_on(offer.roll, m))
        for modifier in offer.modifiers:
            if not modifier.on:
                return tuple([m for m in offer.modifiers if m.on])
        return offer.modifiers

    def applied(self, roll: str, modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
        """Returns the modifiers that are switched on, without the cost of building an Offer."""
        if self.switched or self.added:
            return self.active(Offer(roll, "", tuple(modifiers)))
        active: tuple[Modifier, ...] = ()
        for modifier in modifiers:
            if modifier.on:
                active += (modifier,)
        return active

    def switch(self, roll: str, key: str, on: bool) -> "Adjustments":
        return Adjustments(self.switched | {f"{roll}/{key}": on}, self.added)

    def add(self, roll: str, label: str, value: int = 0, unit: str = "") -> "Adjustments":
        modifier = Modifier(f"added {len(self.added)}", label, value, unit)
        return Adjustments(self.switched, (*self.added, (roll, modifier)))


AS_OFFERED = Adjustments()


def total(modifiers: Iterable[Modifier]) -> int:
    result = 0
    for modifier in modifiers:  # quicker than sum(), for so few
        result += modifier.value
    return result
