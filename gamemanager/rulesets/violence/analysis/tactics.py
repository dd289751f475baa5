"""Says how a rehearsal plays Violence."""

from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.state import Command
from gamemanager.core.combat.tactics import Fate, SimulatedFight, Tactics
from gamemanager.rulesets.violence.combat import harm
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.model.rules import ViolenceRange
from gamemanager.rulesets.violence.model.stat_block import HarmSource
from gamemanager.rulesets.violence.model.state import (
    CarriedGear,
    ViolenceFight,
    ViolenceFighter,
)

STATED = (
    "A grenade goes first: by chance, one foe is in its kill zone, another in the shrapnel and a "
    "third at the edge. "
    "Then each fires their best gun, reloading when it is empty, unless bullets cannot stop "
    "that foe and they can close in. Otherwise they fight with their best melee weapon. Monsters "
    "shoot only if they hit as often as a person does. Nobody suppresses or assists."
)


def _stops(foe: ViolenceFighter, source: HarmSource) -> bool:
    if not foe.sheet.block:
        return True
    response = harm.harm_of(foe, source)
    return response.down.does not in ("ignore", "sprawl") or response.injured.does in (
        "destroy",
        "table",
    )


def _best_gun(
    guns: list[CarriedGear], state: ViolenceFight, distance: ViolenceRange
) -> CarriedGear | None:
    def worth(gun: CarriedGear) -> tuple[bool, int]:
        kind = state.rules.gear_class(gun.gear.kind)
        return gun.loaded > 0, kind.check_at.get(distance, kind.check)

    usable = [gun for gun in guns if gun.ammunition.spare != 0 or gun.loaded]
    return usable[0] if len(usable) == 1 else max(usable, key=worth, default=None)


def _action(
    fight: SimulatedFight[ViolenceFight, ViolenceFighter], me: ViolenceFighter
) -> Command | None:
    state, orders, foes = fight.state, fight.orders[me.side], fight.foes(me)
    if not foes:
        return None
    grenades = me.arms_for(state.rules, "explosive") if orders.grenades and me.arms else []
    if grenades and (caught := [foe.id for foe in foes if _stops(foe, "explosive")]):
        caught.sort(key=lambda _: fight.chance.random())  # a shuffle, in half the time
        return Throw(
            me.id, grenades[0].id, (*zip(caught, state.rules.figures.zones, strict=False),)
        )
    block = me.sheet.block
    shoots = block.shoots if block else "carried"
    guns = me.arms_for(state.rules, "gun") if shoots == "carried" else []
    armed = shoots == "own" or bool(guns)
    shootable = [foe for foe in foes if _stops(foe, "shot")] if armed else []
    foe = fight.pick(me, shootable or foes, lambda each: -len(each.sheet.injuries))
    apart = fight.at_range(me, foe)
    accurate = not block or block.hits_on <= state.rules.figures.to_hit
    if armed and (apart or (shootable and accurate) or not _stops(foe, "melee")):
        distance: ViolenceRange = "medium" if apart else "close"
        if shoots == "own":
            return Shoot(me.id, foe.id, area=tuple([each.id for each in foes]))
        if gun := _best_gun(guns, state, distance):
            shots = min(orders.burst, gun.loaded)
            return Shoot(me.id, foe.id, gun.id, shots, distance) if shots else Reload(me.id, gun.id)
    return None if apart else Melee(me.id, foe.id)


def _take_turn(fight: SimulatedFight[ViolenceFight, ViolenceFighter]) -> None:
    began = fight.state
    if began.turn is not None and (action := _action(fight, began.fighters[began.turn])):
        fight.do(action)
    if fight.state.turn == began.turn and fight.state.round == began.round:
        fight.do(Next())


def _fate(state: ViolenceFight, began: ViolenceFighter, ended: ViolenceFighter) -> Fate:
    down = ended.down or ended.dead
    return Fate(down or len(ended.sheet.injuries) > len(began.sheet.injuries), down, ended.dead)


TACTICS = Tactics[ViolenceFight, ViolenceFighter](
    STATED,
    ("focus", "rounds_at_range", "burst", "grenades", "flee_at"),
    ("Hurt", "Down", "Dead"),
    _fate,
    _take_turn,
)
