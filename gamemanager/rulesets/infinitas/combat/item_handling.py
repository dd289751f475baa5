"""Says how items change hands under Infinitas. All of this is house."""

from gamemanager.core.combat.item_rules import ItemAction, ItemRules
from gamemanager.rulesets.infinitas.combat.contest import Contender, Contest, InfinitasScene

_FREE = "It is part of the round, and they still roll (house)."


def _pay(scene: InfinitasScene, who: int, action: ItemAction, doing: str) -> bool:
    if not scene[who].contending:
        scene.forbid(f"{scene[who].name} is out of the contest.")
    return True


ITEMS = ItemRules[InfinitasScene, Contest, Contender](
    pay=_pay, costs={"give": _FREE, "drop": _FREE, "pick up": _FREE, "take": _FREE}
)
