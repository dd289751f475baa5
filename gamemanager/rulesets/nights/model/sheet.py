"""What 1001 Nights keeps on a character, and what follows from it."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

import msgspec

from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character
from gamemanager.core.time.game_time import HOUR
from gamemanager.core.value import Value, new_id, replace
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.effects import LIMB, PHYSICAL, Effect, Sourced
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.rules import (
    ATTRIBUTES,
    Attribute,
    NightsRules,
    WeaponForm,
    WoundDefinition,
)

USUAL_ATTRIBUTE, MONSTROUS = 3, 20
# Ruling: a penalty to physical skills that use a limb starts ticked for these.
USES_OF_LIMBS = {
    "arm": ("Melee", "Ranged", "Medicurgy", "Technology"),
    "leg": ("Melee", "Athletics", "Agility"),
}


class WoundStage(Value, frozen=True, cache_hash=True):
    """A wound at one stage of its healing, from which its name and its effects follow."""

    wound: WoundDefinition
    limb: str
    recovering: bool
    first_hour: bool

    @property
    def name(self) -> str:
        named_already = self.limb and self.wound.name.endswith(self.wound.limb)
        where = self.limb.split()[0] if named_already else self.limb
        return f"{self.wound.name} ({where})" if where else self.wound.name

    def effects(self, this_fight: bool = False, this_round: bool = False) -> Iterator[Effect]:
        current = {
            "healed": not self.recovering,
            "round": this_round,
            "fight": this_fight,
            "after fight": not this_fight,
            "hour": self.first_hour,
            "recovery": self.recovering,
        }
        for effect in self.wound.effects:
            if not current[effect.lasts]:
                continue
            if self.wound.limb and effect.to == (PHYSICAL,) and LIMB in effect.when:
                yield replace(effect, to=USES_OF_LIMBS[self.wound.limb])
            else:
                yield effect


class SufferedWound(Value, frozen=True, kw_only=True, dict=True):
    """A wound that somebody has. It keeps its own copy of the table's row."""

    id: str = msgspec.field(default_factory=new_id)
    wound: WoundDefinition
    critical: bool = False
    limb: str = ""
    note: str = ""
    heals_in: int | None = None  # None for never
    dies_in: int | None = None  # None once treated, or if it is not fatal
    age: int = 0  # minutes

    @cached_property
    def stage(self) -> WoundStage:
        return WoundStage(self.wound, self.limb, self.recovering, self.age < HOUR)

    @property
    def name(self) -> str:
        return self.stage.name

    @property
    def recovering(self) -> bool:
        return self.dies_in is None and any(e.lasts == "recovery" for e in self.wound.effects)

    def effects(self, this_fight: bool = False, this_round: bool = False) -> Iterator[Effect]:
        return self.stage.effects(this_fight, this_round)


class NaturalWeapon(Value, frozen=True):
    """A weapon that is part of a creature."""

    name: str = "Claws"
    form: WeaponForm = "melee"
    features: tuple[str, ...] = ()


# For each wound, whether it is from this fight, and whether its briefest effects still hold.
Freshness = tuple[tuple[bool, bool], ...]


class SheetFigures:
    """The parts of a sheet that Stress and Shock do not change. Sheets that are alike share one."""

    def __init__(
        self,
        attributes: tuple[tuple[Attribute, int], ...],
        skills: tuple[tuple[str, int], ...],
        talents: tuple[str, ...],
        signature: str,
        wounds: tuple[WoundStage, ...],
    ) -> None:
        self.skills, self.talents = dict(skills), talents
        self.signature, self.wounds = signature, wounds
        scores = dict.fromkeys(ATTRIBUTES, USUAL_ATTRIBUTE) | dict(attributes)
        for effect in (effect for wound in wounds for effect in wound.effects()):
            for name in ATTRIBUTES if effect.does == "attribute" else ():
                scores[name] += effect.value if name in effect.to else 0
        self.scores = {name: max(0, scores[name]) for name in ATTRIBUTES}
        self.total_resilience = self.scores["Power"] + self.scores["Co-ordination"]
        self.total_fortitude = self.scores["Wits"] + self.scores["Empathy"]
        self.may_faint = any("Unconscious" in e.to for each in wounds for e in each.wound.effects)

    def dice(self, skill: str, rules: NightsRules) -> int:
        return self.scores[rules.skill(skill).attribute] + self.skills.get(skill, 0)

    def effects(self, rules: NightsRules, freshness: Freshness) -> Iterator[Sourced]:
        """Yield the effects of the talents and the wounds."""
        for name in self.talents:
            for effect in rules.talent(name).effects:
                yield Sourced(name, effect)
        for wound, (this_fight, this_round) in zip(self.wounds, freshness, strict=True):
            for effect in wound.effects(this_fight, this_round):
                yield Sourced(wound.name, effect)


_sheet_figures = lru_cache(maxsize=64)(SheetFigures)


class NightsSheet(Value, frozen=True, kw_only=True, dict=True):
    attributes: dict[Attribute, int] = {}
    skills: dict[str, int] = {}
    specialisations: dict[str, tuple[str, ...]] = {}
    talents: tuple[str, ...] = ()
    signature: str = ""  # the name of a weapon
    hurts: tuple[SufferedWound, ...] = ()
    resilience: int | None = None  # None while it is at its total
    fortitude: int | None = None
    solaced: bool = False  # prayer or rest has given its one point since the last Shock
    deeds: tuple[str, ...] = ()  # what has won back Fortitude beyond that
    natural: tuple[NaturalWeapon, ...] = ()
    stress_reduction: int = 0  # of a creature's own hide
    injury_reduction: int = 0
    house: bool = False

    def unhurt(self, attribute: Attribute) -> int:
        return self.attributes.get(attribute, USUAL_ATTRIBUTE)

    @cached_property
    def figures(self) -> SheetFigures:
        attributes, skills = tuple(self.attributes.items()), tuple(self.skills.items())
        wounds = tuple([hurt.stage for hurt in self.hurts]) if self.hurts else ()
        return _sheet_figures(attributes, skills, self.talents, self.signature, wounds)

    @property
    def scores(self) -> Mapping[Attribute, int]:
        """The attributes, after wounds."""
        return self.figures.scores

    def attribute(self, attribute: Attribute) -> int:
        return self.figures.scores[attribute]

    def dice(self, skill: str, rules: NightsRules) -> int:
        return self.figures.dice(skill, rules)

    @property
    def total_resilience(self) -> int:
        return self.figures.total_resilience

    @property
    def total_fortitude(self) -> int:
        return self.figures.total_fortitude

    @cached_property
    def current_resilience(self) -> int:
        left, total = self.resilience, self.figures.total_resilience
        return total if left is None or left > total else left

    @property
    def current_fortitude(self) -> int:
        left, total = self.fortitude, self.figures.total_fortitude
        return total if left is None or left > total else left

    @cached_property
    def broken(self) -> bool:
        return not (self.current_resilience and self.current_fortitude)

    @cached_property
    def surely_able(self) -> bool:
        """Whether they are unbroken, and have no wound that could leave them unconscious."""
        return not (self.broken or self.figures.may_faint)

    def with_resilience(self, points: int) -> "NightsSheet":
        resilience = None if points >= self.figures.total_resilience else max(0, points)
        if resilience == self.resilience:
            return self
        alike = self._by_resilience
        if resilience not in alike:
            alike[resilience] = sheet = replace(self, resilience=resilience)
            vars(sheet)["_by_resilience"] = alike
        return alike[resilience]

    @cached_property
    def _by_resilience(self) -> dict[int | None, "NightsSheet"]:
        """The sheets that differ from this in Resilience alone, so that each is worked out once."""
        return {}

    def with_fortitude(self, points: int) -> "NightsSheet":
        return replace(
            self,
            fortitude=None if points >= self.total_fortitude else max(0, points),
            solaced=self.solaced and points >= self.current_fortitude,
        )

    def treated(self, hurt_id: str) -> "NightsSheet":
        """Return the sheet with a wound's death clock stopped, and no points given back."""
        hurts = tuple(replace(h, dies_in=None) if h.id == hurt_id else h for h in self.hurts)
        return (
            replace(self, hurts=hurts)
            .with_resilience(self.current_resilience)
            .with_fortitude(self.current_fortitude)
        )

    def with_wounds(self, rows: Mapping[str, WoundDefinition]) -> "NightsSheet":
        """Return the sheet with other rows for the hurts of those ids, and no points given back."""
        hurts = tuple(replace(h, wound=rows[h.id]) if h.id in rows else h for h in self.hurts)
        return (
            replace(self, hurts=hurts)
            .with_resilience(self.current_resilience)
            .with_fortitude(self.current_fortitude)
        )

    def freshness(self, fresh: Mapping[str, int], round: int) -> Freshness:
        """Say how fresh each wound is, given the round that ends its briefest effects."""
        return tuple([(hurt.id in fresh, round <= fresh.get(hurt.id, -1)) for hurt in self.hurts])


SHEET = ProfileSlot("nights", NightsSheet)


def load(character: Character, rules: NightsRules) -> tuple[float, int]:
    """Return the slots filled and the slots available. Ruling: worn armour fills none."""
    halves = sum(
        gear.weight(GEAR.of(copy.item), rules) * copy.count
        for copy in character.inventory
        if not (copy.equipped and copy.item.kind == "armour")
    )
    return halves / gear.WHOLE_SLOT, SHEET.of(character).attribute("Power") * 2
