"""Defines the state of a fight under Violence."""

from typing import Self

from msgspec.structs import asdict

from gamemanager.core.combat.state import Combatant, Fight, Scene
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.value import Value, replace
from gamemanager.rulesets.violence.model.profiles import (
    AMMUNITION,
    GEAR,
    SHEET,
    Ammunition,
    ViolenceGear,
    ViolenceSheet,
    loaded,
    sheet_of,
)
from gamemanager.rulesets.violence.model.rules import (
    GearUse,
    ViolenceRange,
    ViolenceRules,
    WoundKind,
)
from gamemanager.rulesets.violence.model.stat_block import StatBlock


class CarriedGear(Value, frozen=True):
    """Holds what a fight needs to know of something carried."""

    id: str
    name: str
    gear: ViolenceGear
    ammunition: Ammunition
    count: int
    equipped: bool

    @classmethod
    def of(cls, copy: Carried) -> Self:
        gear, ammunition = GEAR.of(copy.item), AMMUNITION.of(copy)
        return cls(copy.id, copy.item.title, gear, ammunition, copy.count, copy.equipped)

    @property
    def loaded(self) -> int:
        return loaded(self.gear, self.ammunition)

    def serves(self, rules: ViolenceRules, *uses: GearUse) -> bool:
        return bool(self.count) and rules.figures.uses.get(self.gear.kind, "none") in uses


class SuppressingFire(Value, frozen=True):
    """Describes the suppressing fire that somebody is keeping up."""

    targets: tuple[int, ...]
    firers: int
    weapon: str
    distance: ViolenceRange = "medium"


class ViolenceFighter(Combatant, frozen=True, kw_only=True):
    sheet: ViolenceSheet
    arms: tuple[CarriedGear, ...]
    initiative: int = 0
    down: bool = False
    sprawled: bool = False
    dead: bool = False
    driven_off: int = 0  # minutes
    obscured: bool = False
    in_the_open: bool = False  # neither in cover nor moving
    aided: bool = False
    downed_by: WoundKind | None = None
    harm_rolls: int = 0
    fire: SuppressingFire | None = None

    @classmethod
    def enlist(cls, base: Combatant) -> Self:
        blank = cls(**asdict(base), sheet=ViolenceSheet(), arms=()).with_record(base.record)
        return replace(blank, down=blank.sheet.dying)

    def with_record(self, record: Character) -> Self:
        arms = tuple(CarriedGear.of(copy) for copy in record.inventory)
        return replace(self, record=record, sheet=sheet_of(record), arms=arms, dead=record.dead)

    def as_record(self) -> Character:
        copies = tuple(
            AMMUNITION.put(replace(copy, count=arm.count, equipped=arm.equipped), arm.ammunition)
            for copy, arm in zip(self.record.inventory, self.arms, strict=True)
        )
        return SHEET.put(replace(self.record, inventory=copies, dead=self.dead), self.sheet)

    @property
    def block(self) -> StatBlock | None:
        return self.sheet.block

    @property
    def injuries(self) -> int:
        return len(self.sheet.injuries)

    @property
    def gone(self) -> bool:
        return self.left or self.dead or self.driven_off > 0

    @property
    def standing(self) -> bool:
        return stands(self)

    @property
    def able(self) -> bool:
        return not self.sprawled and stands(self)

    def arm(self, arm_id: str) -> CarriedGear | None:
        for arm in self.arms:
            if arm.id == arm_id:
                return arm
        return None

    def arms_for(self, rules: ViolenceRules, *uses: GearUse) -> list[CarriedGear]:
        """Returns what is carried for those uses, with whatever is in hand first."""
        found: list[CarriedGear] = []
        in_hand, use_of = 0, rules.figures.uses
        for arm in self.arms:
            if arm.count and use_of.get(arm.gear.kind, "none") in uses:
                found.insert(in_hand if arm.equipped else len(found), arm)
                in_hand += arm.equipped
        return found

    def worn(self, rules: ViolenceRules) -> CarriedGear | None:
        for arm in self.arms:
            if arm.equipped and arm.count and rules.figures.uses.get(arm.gear.kind) == "armour":
                return arm
        return None

    def with_arm(self, arm: CarriedGear) -> Self:
        arms = []
        for each in self.arms:
            arms.append(arm if each.id == arm.id else each)
        return replace(self, arms=tuple(arms))


def stands(fighter: ViolenceFighter) -> bool:
    """Says whether a fighter is standing. Rehearsals use it, as the property is twice as slow."""
    return not (fighter.down or fighter.left or fighter.dead or fighter.driven_off > 0)


class ViolenceFight(Fight[ViolenceFighter, ViolenceRules], frozen=True, kw_only=True):
    order: tuple[int, ...] = ()
    turn: int | None = None
    acted: tuple[int, ...] = ()  # this round, the one whose turn it is included


ViolenceScene = Scene[ViolenceFight, ViolenceFighter]


def why_out(fighter: ViolenceFighter) -> str:
    """Returns why a fighter cannot act, in words to follow its name, or nothing if it can."""
    if fighter.left:
        return fighter.how_left
    if fighter.dead:
        return "is destroyed" if fighter.block else "is dead"
    if fighter.driven_off:
        return "has been driven off"
    if fighter.down:
        return "is Down"
    return "is sprawled until next round" if fighter.sprawled else ""


def require_able(scene: ViolenceScene, who: int) -> None:
    if reason := why_out(fighter := scene[who]):
        scene.forbid(f"{fighter.name} {reason}.")


def require_there(scene: ViolenceScene, who: int) -> None:
    if scene[who].gone:
        scene.forbid(f"{scene[who].name} {why_out(scene[who])}.")
