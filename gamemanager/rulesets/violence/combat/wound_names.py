"""Picks a name for an Injury that suits what caused it. All of this is house."""

from functools import lru_cache
from zlib import crc32

from gamemanager.core.combat.wound_causes import WoundCause, cause_named
from gamemanager.core.time import game_time
from gamemanager.core.value import new_id, replace
from gamemanager.rulesets.violence.model.profiles import Injury, ViolenceGear
from gamemanager.rulesets.violence.model.rules import (
    CRITICAL_WOUND,
    ViolenceRules,
    WoundKind,
    WoundSuggestion,
)
from gamemanager.rulesets.violence.model.stat_block import StatBlock
from gamemanager.rulesets.violence.model.state import CarriedGear, ViolenceFighter

PULP_ADVENTURES_SPLIT = 28  # a wound of more days than this lasts two adventures, and is grave
UNNAMED = WoundSuggestion("Wound")
_IN_MELEE: tuple[WoundKind, ...] = ("blade", "blunt", "claws")
# Format 1 listed these under any melee, and its fights and edited tables still do.
_CUTS = ("Slashed palm", "Gashed cheek", "Deep stab wound")


def usual_cause(name: str, gear: ViolenceGear, rules: ViolenceRules) -> WoundCause:
    """Returns what a weapon's name suggests, or else its Pseudohistorical family."""
    kind = rules.gear_class(gear.kind)
    in_melee, family = kind.use == "melee", gear.family or kind.family
    found = cause_named(name, in_melee) or cause_named(family, in_melee)
    return found or ("blade" if in_melee else "shot")


def usual_shot(block: StatBlock) -> WoundCause:
    return cause_named(block.shot_note, False) or "shot"


def of_blow(attacker: ViolenceFighter, arm: CarriedGear | None, rules: ViolenceRules) -> WoundCause:
    if block := attacker.sheet.block:
        return block.melee_wounds or "claws"
    return (arm.gear.wounds or usual_cause(arm.name, arm.gear, rules)) if arm else "blunt"


def of_shot(shooter: ViolenceFighter, gun: CarriedGear | None, rules: ViolenceRules) -> WoundCause:
    if gun:
        return gun.gear.wounds or usual_cause(gun.name, gun.gear, rules)
    block = shooter.sheet.block
    return (block.shot_wounds or usual_shot(block)) if block else "shot"


def injury_from(wound: WoundSuggestion, note: str = "", wound_id: str = "") -> Injury:
    adventures = 2 if wound.days > PULP_ADVENTURES_SPLIT else 1
    return Injury(wound.name, note, wound.days * game_time.DAY, adventures, wound_id or new_id())


def _suits(wound: WoundSuggestion, cause: WoundKind) -> bool:
    if wound.source != "melee":
        return wound.source == cause
    return cause == "blade" if wound.name in _CUTS else cause in (*_IN_MELEE, "melee")


@lru_cache(maxsize=32)
def _likely(
    wounds: tuple[WoundSuggestion, ...], cause: WoundKind, grave: bool
) -> tuple[Injury, ...]:
    likely = [wound for wound in wounds if _suits(wound, cause)]
    if grave:
        likely = [wound for wound in likely if wound.days > PULP_ADVENTURES_SPLIT] or [
            CRITICAL_WOUND
        ]
    return tuple(map(injury_from, likely or [UNNAMED]))


def named_injury(
    rules: ViolenceRules, cause: WoundKind, note: str, wound_id: str, grave: bool = False
) -> Injury:
    """Picks from the wound's id, so that naming it asks nobody for a die."""
    likely = _likely(rules.wounds, cause, grave)
    return replace(likely[crc32(wound_id.encode()) % len(likely)], note=note, id=wound_id)


UNREAD = injury_from(UNNAMED, wound_id="unread")  # where no log is kept, only their number matters
