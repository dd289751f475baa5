"""Defines what Violence keeps on a character, an item and a carried copy."""

import msgspec

from gamemanager.core.combat.wound_causes import WoundCause
from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character
from gamemanager.core.time.game_time import DAY
from gamemanager.core.value import Value, new_id, replace
from gamemanager.rulesets.violence.model.rules import Training, ViolenceRules
from gamemanager.rulesets.violence.model.stat_block import StatBlock

MOST_ROUNDS = 9999
# For each kind of item, the uses of the classes that it can have.
USES = {
    "weapon": ("none", "melee", "gun", "explosive", "smoke"),
    "armour": ("none", "armour"),
    "shield": ("none", "shield"),
    "gear": ("none", "melee", "explosive", "smoke"),
}


class Skill(Value, frozen=True):
    name: str
    in_training: bool = False
    trained_for: int = 0  # minutes


class Experience(Value, frozen=True):
    text: str
    dictated: bool = False  # by the Referee, and so locked


class Injury(Value, frozen=True):
    name: str
    note: str = ""
    heals_in: int = 14 * DAY
    adventures: int = 1  # that it lasts, in a pulp game
    id: str = msgspec.field(default_factory=new_id)


class ViolenceSheet(Value, frozen=True, kw_only=True):
    skills: tuple[Skill, ...] = ()
    traits: tuple[str, ...] = ()
    shooting: bool = False
    melee: Training = "none"
    effectiveness: int = 0
    experiences: tuple[Experience, ...] = ()
    breakdown: str = ""  # the experience that broke them
    injuries: tuple[Injury, ...] = ()
    dying: bool = False  # Critically Injured, and not yet treated
    untreated: int = 0  # minutes
    block: StatBlock | None = None


class ViolenceGear(Value, frozen=True):
    kind: str = "none"  # a key of Figures.classes
    magazine: int = 0  # 0 for a gun that is loaded a round at a time
    machine_gun: bool = False
    family: str = ""  # in the Pseudohistorical tables; empty for the usual one of its class
    wounds: WoundCause | msgspec.UnsetType = msgspec.UNSET  # unset, it goes by the name

    @property
    def capacity(self) -> int:
        return self.magazine or 1


class Ammunition(Value, frozen=True):
    fired: int = 0  # since it was last full
    spare: int | None = None  # rounds to reload from; None when nobody is counting


SHEET = ProfileSlot("violence", ViolenceSheet)
GEAR = ProfileSlot("violence", ViolenceGear)
AMMUNITION = ProfileSlot("violence", Ammunition)


def sheet_of(character: Character) -> ViolenceSheet:
    sheet = SHEET.of(character)
    if character.kind == "monster" and sheet.block is None:
        sheet = replace(sheet, block=StatBlock())
    # Format 1 could mark a monster as Critically Injured, which only a person can be.
    return replace(sheet, dying=False) if sheet.block and sheet.dying else sheet


def melee_penalty(sheet: ViolenceSheet, rules: ViolenceRules) -> int:
    """Returns the modifier that Injuries give to a melee roll, which is zero or negative."""
    injuries = len(sheet.injuries if rules.injuries_stack else sheet.injuries[:1])
    return -injuries * rules.figures.per_injury


def loaded(gear: ViolenceGear, ammunition: Ammunition) -> int:
    left = gear.capacity - ammunition.fired
    return left if left > 0 else 0
