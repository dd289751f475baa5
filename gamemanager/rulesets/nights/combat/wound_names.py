"""Words a wound to suit the weapon. The source has “destroyed or severed”; the rest is house."""

from gamemanager.core.combat.wound_causes import cause_named
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model.rules import WoundDefinition
from gamemanager.rulesets.nights.model.state import FightItem

_UNCUT = {
    "Severed arm": "Destroyed arm",
    "Severed leg": "Destroyed leg",
    "Prime artery severed": "Prime artery ruptured",
}


def _cuts(weapon: FightItem) -> bool:
    if not weapon.melee or weapon.gear.base.unarmed:
        return False
    cause = cause_named(weapon.name, True) or cause_named(weapon.gear.built_on, True)
    # Only a blade can be given Dura.
    return cause in ("blade", "claws") if cause else "Dura" in weapon.gear.base.permits


def as_left_by(row: WoundDefinition, weapon: FightItem) -> WoundDefinition:
    """Returns a row of the table under a name that fits: only an edge severs."""
    return replace(row, name=_UNCUT[row.name]) if row.name in _UNCUT and not _cuts(weapon) else row
