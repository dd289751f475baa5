"""What 1001 Nights keeps on a character, and what follows from it."""

from collections.abc import Iterator, Mapping

import msgspec

from gamemanager.core.game_time import HOUR
from gamemanager.core.records.record_types import Character, ProfileSlot
from gamemanager.core.value import Value, new_id, replace
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.effects import LIMB, PHYSICAL, Effect, Sourced
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.memo import kept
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

    @kept
    def name(self) -> str:
        where = (
            self.limb.split()[0]
            if self.wound.name.endswith(self.wound.limb) and self.limb
            else self.limb
        )
        return f"{self.wound.name} ({where})" if where else self.wound.name

    @kept
    def recovering(self) -> bool:
        return self.dies_in is None and any(e.lasts == "recovery" for e in self.wound.effects)

    @kept
    def nature(self) -> tuple[WoundDefinition, str, bool, bool]:
        """All that its name and effects depend on."""
        return self.wound, self.limb, self.recovering, self.age < HOUR

    @kept
    def losses(self) -> list[Effect]:
        """To attributes."""
        return [effect for effect in self.effects() if effect.does == "attribute"]

    def effects(self, this_fight: bool = False, this_round: bool = False) -> Iterator[Effect]:
        recovering = self.recovering
        current = {
            "healed": not recovering,
            "round": this_round,
            "fight": this_fight,
            "after fight": not this_fight,
            "hour": self.age < HOUR,
            "recovery": recovering,
        }
        for effect in self.wound.effects:
            if not current[effect.lasts]:
                continue
            if self.wound.limb and effect.to == (PHYSICAL,) and LIMB in effect.when:
                yield replace(effect, to=USES_OF_LIMBS[self.wound.limb])
            else:
                yield effect


class NaturalWeapon(Value, frozen=True):
    """A weapon that is part of a creature."""

    name: str = "Claws"
    form: WeaponForm = "melee"
    features: tuple[str, ...] = ()


class SheetFigures(Value, frozen=True, cache_hash=True):
    """All that a fight reads from a sheet, besides its wounds and what is left of its reserves."""

    scores: tuple[int, ...]
    skills: tuple[tuple[str, int], ...]
    talents: tuple[str, ...]
    signature: str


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

    @kept
    def scores(self) -> dict[Attribute, int]:
        """The attributes, after wounds."""
        scores = {name: self.unhurt(name) for name in ATTRIBUTES}
        for hurt in self.hurts:
            for loss in hurt.losses:
                for name in ATTRIBUTES:
                    scores[name] += loss.value * (name in loss.to)
        return {name: score if score > 0 else 0 for name, score in scores.items()}

    @kept
    def figures(self) -> SheetFigures:
        scores, skills = tuple(self.scores.values()), tuple(self.skills.items())
        return SheetFigures(scores, skills, self.talents, self.signature)

    def attribute(self, attribute: Attribute) -> int:
        return self.scores[attribute]

    def dice(self, skill: str, rules: NightsRules) -> int:
        return self.scores[rules.skill(skill).attribute] + self.skills.get(skill, 0)

    @kept
    def total_resilience(self) -> int:
        return self.scores["Power"] + self.scores["Co-ordination"]

    @property
    def total_fortitude(self) -> int:
        return self.scores["Wits"] + self.scores["Empathy"]

    @kept
    def current_resilience(self) -> int:
        return _capped(self.resilience, self.total_resilience)

    @kept
    def current_fortitude(self) -> int:
        return _capped(self.fortitude, self.total_fortitude)

    @kept
    def may_faint(self) -> bool:
        """Whether any of their wounds ever leaves them unconscious."""
        return any("Unconscious" in each.to for hurt in self.hurts for each in hurt.wound.effects)

    @kept
    def broken(self) -> bool:
        return not (self.current_resilience and self.current_fortitude)

    def with_resilience(self, points: int) -> "NightsSheet":
        resilience = None if points >= self.total_resilience else points if points > 0 else 0
        if resilience == self.resilience:
            return self
        after = replace(self, resilience=resilience)
        # These would be worked out again for every blow, though Stress changes only the last.
        known = after.__dict__
        known["scores"], known["figures"] = self.scores, self.figures
        known["total_resilience"] = self.total_resilience
        known["current_fortitude"] = self.current_fortitude
        known["current_resilience"] = _capped(resilience, self.total_resilience)
        return after

    def with_fortitude(self, points: int) -> "NightsSheet":
        return replace(
            self,
            fortitude=None if points >= self.total_fortitude else max(0, points),
            solaced=self.solaced and points >= self.current_fortitude,
        )

    def treated(self, hurt_id: str) -> "NightsSheet":
        """With that death clock stopped. Recovery does not give back the points lost to a cap."""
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

    def effects(
        self, rules: NightsRules, fresh: Mapping[str, int], round: int
    ) -> Iterator[Sourced]:
        """`fresh` gives each wound from this fight the last round of its briefest effects."""
        for name in self.talents:
            for effect in rules.talent(name).effects:
                yield Sourced(name, effect)
        for hurt in self.hurts:
            for effect in hurt.effects(hurt.id in fresh, round <= fresh.get(hurt.id, -1)):
                yield Sourced(hurt.name, effect)


SHEET = ProfileSlot("nights", NightsSheet)


def _capped(current: int | None, total: int) -> int:
    return total if current is None or current > total else current


def load(character: Character, rules: NightsRules) -> tuple[float, int]:
    """The slots filled, and the slots there are. Ruling: armour that is worn fills none."""
    halves = sum(
        gear.weight(GEAR.of(copy.item), rules) * copy.count
        for copy in character.inventory
        if not (copy.equipped and copy.item.kind == "armour")
    )
    return halves / gear.WHOLE_SLOT, SHEET.of(character).attribute("Power") * 2
