"""The features and technologies that a campaign plays 1001 Nights by."""

from typing import Literal

from gamemanager.core.value import Value

Tier = Literal["Primitive", "Ordinary", "Advanced"]
TIERS: tuple[Tier, ...] = ("Primitive", "Ordinary", "Advanced")
Form = Literal["melee", "ranged", "grenade"]
Fits = Literal["melee", "ranged", "grenade", "armour", "shield", "gear"]


class Feature(Value, frozen=True):
    name: str = "New feature"
    text: str = ""
    fits: tuple[Fits, ...] = ("melee", "ranged")
    rated: bool = False  # it carries a number, as Armour Piercing 2 does
    stacks: bool = False  # two ratings add up
    family: str = ""  # an item has one feature of a family; they are listed least to most
    house: bool = False


class Technology(Value, frozen=True):
    name: str
    text: str
    form: Form
    tier: Tier
    adds: tuple[str, ...] = ()
    removes: tuple[str, ...] = ()
    range_steps: int = 0


class Rules(Value, frozen=True, kw_only=True):
    features: tuple[Feature, ...]
    technologies: tuple[Technology, ...]

    def feature(self, name: str) -> Feature:
        """A feature that the GM has since deleted is only a name."""
        return next((f for f in self.features if f.name == name), None) or Feature(name)

    def technology(self, name: str) -> Technology | None:
        return next((t for t in self.technologies if t.name == name), None)
