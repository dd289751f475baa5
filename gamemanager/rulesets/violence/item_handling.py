"""Says how items change hands under Violence. All of this is house."""

from gamemanager.core.combat.item_rules import ItemAction, ItemMarks, ItemRules, without_profiles
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.records.record_types import Carried
from gamemanager.core.value import replace
from gamemanager.rulesets.violence import aftermath
from gamemanager.rulesets.violence.commands import suppression
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, Ammunition
from gamemanager.rulesets.violence.model.state import (
    CarriedGear,
    ViolenceFight,
    ViolenceFighter,
    ViolenceScene,
)

_EXPOSES = "It exposes them to any suppressing fire (house)."


def _pay(scene: ViolenceScene, who: int, action: ItemAction, doing: str) -> bool:
    return suppression.face_fire(scene, who, action in ("pick up", "take"), AS_OFFERED)


def _ammunition(state: ViolenceFight, copy: Carried, marks: ItemMarks) -> str:
    gun = CarriedGear.of(copy)
    if not gun.serves(state.rules, "gun"):
        return ""
    spare = f", {gun.ammunition.spare} spare" if gun.ammunition.spare else ""
    return f"{gun.loaded}/{gun.gear.capacity}{spare}"


def _can_wield(state: ViolenceFight, fighter: ViolenceFighter, copy: Carried) -> bool:
    return not CarriedGear.of(copy).serves(state.rules, "explosive", "smoke")


def _released(fighter: ViolenceFighter, item: str) -> ViolenceFighter:
    return replace(fighter, fire=None) if fighter.fire and fighter.fire.weapon == item else fighter


def _split_off(copy: Carried) -> Carried:
    is_counted = AMMUNITION.of(copy).spare is not None
    return AMMUNITION.put(without_profiles(copy), Ammunition(0, 0 if is_counted else None))


ITEMS = ItemRules[ViolenceScene, ViolenceFight, ViolenceFighter](
    pay=_pay,
    costs={
        "give": "It can be done from cover (house).",
        "drop": "It takes no time (house).",
        "pick up": _EXPOSES,
        "take": _EXPOSES,
    },
    ammunition=_ammunition,
    can_wield=_can_wield,
    released=_released,
    split_off=_split_off,
    written=aftermath.written_copy,
)
