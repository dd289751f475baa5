"""Says how items change hands under 1001 Nights."""

from gamemanager.core.combat.item_rules import ItemAction, ItemMarks, ItemRules
from gamemanager.core.records.record_types import Carried
from gamemanager.core.value import replace
from gamemanager.rulesets.nights import aftermath
from gamemanager.rulesets.nights.combat import interrupts, strikes, turns
from gamemanager.rulesets.nights.model.state import (
    FAST,
    FightItem,
    NightsFight,
    NightsFighter,
    NightsScene,
    without,
)


def _pay(scene: NightsScene, who: int, action: ItemAction, doing: str) -> bool:
    turns.pay(scene, who, 0 if action == "drop" else FAST)
    exposed = action != "give"
    return action == "drop" or interrupts.goes_ahead(scene, who, exposed=exposed, doing=doing)


def _ammunition(state: NightsFight, copy: Carried, marks: ItemMarks) -> str:
    troubles = ", ".join(word for word in ("jammed", "empty") if word in marks)
    return f"({troubles})" if troubles else ""


def _can_wield(state: NightsFight, fighter: NightsFighter, copy: Carried) -> bool:
    item = FightItem.of(copy)
    return item.gear.base.form != "grenade" and not strikes.too_heavy(fighter, item, state)


def _marks(fighter: NightsFighter, item: str) -> ItemMarks:
    marks = {
        "empty": int(item in fighter.empty),
        "jammed": int(item in fighter.jammed),
        "bursts": fighter.bursts.get(item, 0),
    }
    return {name: value for name, value in marks.items() if value}


def _released(fighter: NightsFighter, item: str) -> NightsFighter:
    barrage = fighter.barrage
    return replace(
        fighter,
        dropped=without(fighter.dropped, item),
        empty=without(fighter.empty, item),
        jammed=without(fighter.jammed, item),
        bursts={key: fired for key, fired in fighter.bursts.items() if key != item},
        barrage=None if barrage and barrage.weapon == item else barrage,
        passive_shield=fighter.passive_shield and bool(fighter.using("shield")),
    )


def _received(fighter: NightsFighter, item: str, marks: ItemMarks) -> NightsFighter:
    def marked(ids: tuple[str, ...], mark: str) -> tuple[str, ...]:
        return (*without(ids, item), item) if mark in marks else ids

    return replace(
        fighter,
        empty=marked(fighter.empty, "empty"),
        jammed=marked(fighter.jammed, "jammed"),
        bursts=fighter.bursts | ({item: marks["bursts"]} if "bursts" in marks else {}),
    )


ITEMS = ItemRules[NightsScene, NightsFight, NightsFighter](
    pay=_pay,
    costs={
        "give": "A fast action for the giver (house).",
        "drop": "No action (house).",
        "pick up": "A fast action.",
        "take": "A fast action (house).",
    },
    ammunition=_ammunition,
    is_loose=lambda copy: FightItem.of(copy).loose,
    can_wield=_can_wield,
    dropped=lambda fighter: fighter.dropped,
    marks=_marks,
    released=_released,
    received=_received,
    written=aftermath.written_copy,
)
