"""The figures, settings and tables that a campaign plays 1001 Nights by."""

from functools import cached_property
from typing import Any, Literal

from gamemanager.core.errors import Problem, within
from gamemanager.core.value import Value
from gamemanager.rulesets.nights.model.effects import Effect

Tier = Literal["Primitive", "Ordinary", "Advanced"]
TIERS: tuple[Tier, ...] = ("Primitive", "Ordinary", "Advanced")
WeaponForm = Literal["melee", "ranged", "grenade"]
Fits = Literal["melee", "ranged", "grenade", "armour", "shield", "gear"]
Attribute = Literal["Power", "Co-ordination", "Wits", "Empathy"]
ATTRIBUTES: tuple[Attribute, ...] = ("Power", "Co-ordination", "Wits", "Empathy")
NightsRange = Literal["Close", "Short", "Long", "Extreme"]
DISTANCES: tuple[NightsRange, ...] = ("Close", "Short", "Long", "Extreme")
TimeUnit = Literal["", "minutes", "hours", "days", "weeks", "months"]
BEST_RATING, MOST_STARTING_POINTS = 5, 99


class SkillDefinition(Value, frozen=True):
    name: str = "New skill"
    attribute: Attribute = "Wits"
    kind: Literal["", "Physical", "Social"] = ""
    cues: tuple[str, ...] = ()  # words in a rolled agent's role or skills that suggest it


class Feature(Value, frozen=True):
    name: str = "New feature"
    text: str = ""
    effects: tuple[Effect, ...] = ()
    fits: tuple[Fits, ...] = ("melee", "ranged")
    rated: bool = False  # it carries a number, as Armour Piercing 2 does
    stacks: bool = False  # two ratings add up
    family: str = ""  # an item has one feature of a family; they are listed least to most


class Technology(Value, frozen=True):
    name: str
    text: str
    form: WeaponForm
    tier: Tier
    adds: tuple[str, ...] = ()
    removes: tuple[str, ...] = ()
    range_steps: int = 0
    improves: dict[str, tuple[Effect, ...]] = {}  # for a base that has that feature already


class Talent(Value, frozen=True):
    name: str = "New talent"
    text: str = ""
    effects: tuple[Effect, ...] = ()
    style: str = "General"


class WoundDefinition(Value, frozen=True, cache_hash=True):
    """An injury or a critical."""

    name: str = "New wound"
    text: str = ""
    effects: tuple[Effect, ...] = ()
    roll: int = 0  # its two dice, as tens and units; 0 if it can only be chosen
    limb: Literal["", "arm", "leg"] = ""
    heals: TimeUnit = "days"  # d6 of them; empty for never
    kills: TimeUnit = ""
    treatment: int = 0  # on the Medicurgy roll that stops the death clock


class Situation(Value, frozen=True):
    name: str = "New situation"
    text: str = ""
    effects: tuple[Effect, ...] = ()
    terrain: bool = False


class Cover(Value, frozen=True):
    name: str = "Cover"
    penalty: int = 1
    stress: int = 0
    injury: int = 0
    complete: bool = False


class Spend(Value, frozen=True):
    name: str
    text: str
    cost: int = 1
    ranged: bool = False  # a ranged attack can buy it too
    repeats: bool = False
    special: bool = False  # only where an effect allows it


class Threat(Value, frozen=True):
    """A level of NPC, with the points and lists that one is rolled from."""

    roles: tuple[str, ...] = ()
    attributes: int = 12
    skills: int = 6
    talents: int = 0
    weapons: tuple[str, ...] = ()
    armour: tuple[str, ...] = ()


class StartingBudget(Value, frozen=True, kw_only=True):
    """The points that a new character shares out. The defaults are for fights that lack it."""

    attributes: int = 0
    least_attribute: int = 1
    best_attribute: int = BEST_RATING
    skills: int = 0
    best_skill: int = BEST_RATING
    talents: int = 0

    @property
    def attribute_limits(self) -> tuple[int, int]:
        return self.least_attribute, self.best_attribute

    def checked(self) -> "StartingBudget":
        for points in (self.attributes, self.skills, self.talents):
            within("A starting budget", points, 0, MOST_STARTING_POINTS)
        for limit in (*self.attribute_limits, self.best_skill):
            within("A starting limit", limit, 1, BEST_RATING)
        if self.least_attribute > self.best_attribute:
            raise Problem("The least in one attribute cannot be more than the most.")
        return self


class StartingKit(Value, frozen=True):
    name: str = "New kit"
    about: str = ""
    skill: str = ""  # the one that it suits
    gear: tuple[str, ...] = ()


class NightsRules(Value, frozen=True, kw_only=True, dict=True):
    darkness: int
    eight_counts_twice: bool
    range_dice: dict[NightsRange, int]
    spends: dict[str, Spend]
    skills: tuple[SkillDefinition, ...]
    features: tuple[Feature, ...]
    technologies: tuple[Technology, ...]
    styles: tuple[str, ...]
    talents: tuple[Talent, ...]
    injuries: tuple[WoundDefinition, ...]
    criticals: tuple[WoundDefinition, ...]
    situations: tuple[Situation, ...]
    covers: tuple[Cover, ...]
    threats: tuple[Threat, ...]
    budget: StartingBudget = StartingBudget()
    kits: tuple[StartingKit, ...] = ()

    # The tables cannot be hashed, so as the key of a cache each set of rules stands only for
    # itself. An equal copy is a miss, which is quicker than comparing every table.
    __hash__ = object.__hash__

    @cached_property
    def _by_name(self) -> dict[tuple[type, str], Any]:
        named: tuple[SkillDefinition | Feature | Technology | Talent, ...] = (
            *self.skills,
            *self.features,
            *self.technologies,
            *self.talents,
        )
        return {(type(entry), entry.name): entry for entry in reversed(named)}

    # Something that the GM has since deleted or renamed is only a name.

    def skill(self, name: str) -> SkillDefinition:
        return self._by_name.get((SkillDefinition, name)) or SkillDefinition(name)

    def feature(self, name: str) -> Feature:
        return self._by_name.get((Feature, name)) or Feature(name)

    def talent(self, name: str) -> Talent:
        return self._by_name.get((Talent, name)) or Talent(name)

    def technology(self, name: str) -> Technology | None:
        return self._by_name.get((Technology, name))
