"""Gives the quick estimates that the tactics of a rehearsal choose by."""

from functools import lru_cache

from gamemanager.core.combat.playing.special_choice import SpecialChoice
from gamemanager.core.records.goals import Goal
from gamemanager.core.records.special_actions import HarmKind
from gamemanager.rulesets.nights.combat import harm, strikes
from gamemanager.rulesets.nights.commands.skill_actions import SkillAction
from gamemanager.rulesets.nights.goal_work import GOALS
from gamemanager.rulesets.nights.model.effects import ATTACK, MELEE, RANGED
from gamemanager.rulesets.nights.model.state import (
    BARE_HANDS,
    FighterEffects,
    FightItem,
    NightsFight,
    NightsFighter,
)
from gamemanager.rulesets.nights.special import NightsSpecial

INJURY_WORTH, CRITICAL_WORTH = 0.15, 0.5  # in foes taken out of the fight
WORTH_PER_STRESS = 5  # a weapon that is worth this much deals about 1 Stress in a turn


def weapon_worth(own: FighterEffects, weapon: FightItem) -> int:
    """Returns a weapon's dice, and two more for each point of Stress that a hit deals."""
    effects = weapon.effects(own.rules).unconditional
    dice = own.figures.dice(MELEE if weapon.melee else RANGED, own.rules)
    return dice + effects.total("dice", ATTACK) + 2 * effects.most("stress", 1)


@lru_cache(maxsize=64)
def best_arms(own: FighterEffects, apart: bool) -> tuple[tuple[FightItem, ...], FightItem | None]:
    """Returns a fighter's grenades that do harm, and their best weapon."""
    grenades = (item for item in own.kit if item.gear.base.form == "grenade" and item.count)
    harmful = tuple(item for item in grenades if not item.effects(own.rules).source_of("smoke"))
    usable = [
        item
        for item in (*own.kit, BARE_HANDS)
        if item.kind == "weapon"
        and item.gear.base.form != "grenade"
        and not (apart and item.melee)
        and strikes.could_use(own, item)
    ]
    best = max(usable, key=lambda item: weapon_worth(own, item) + item.equipped, default=None)
    return harmful, best


def prefers_a_gun(state: NightsFight, fighter: NightsFighter) -> bool:
    weapon = best_arms(state.fighter_effects(fighter), False)[1]
    return bool(weapon and not weapon.melee)


def successes(action: SkillAction, state: NightsFight) -> float:
    """Returns how many successes an action can expect."""
    attempt = action.attempt(state)
    if attempt.objections():
        return 0
    pool = attempt.pool
    return pool.free + (1 / 36 if pool.desperate else len(pool.sides) / 6)


def aptitude(state: NightsFight, me: NightsFighter, task: Goal) -> float:
    work = GOALS.work(state, me.id, task)
    assert isinstance(work, SkillAction)
    return successes(work, state)


def attack_worth(own: FighterEffects, weapon: FightItem | None, foe: NightsFighter) -> float:
    """Returns the share of a foe's Resilience that an ordinary attack can expect to take."""
    stress = weapon_worth(own, weapon) / WORTH_PER_STRESS if weapon else 0
    return _harm_worth(foe, "harm", stress) if stress else 0


def _harm_worth(victim: NightsFighter, kind: HarmKind, amount: float) -> float:
    if kind == "shock":
        return amount / max(1, victim.sheet.total_fortitude)
    if kind == "harm":
        stopped = sum(layer.stress for layer in harm.worn(victim))
        return max(0, amount - stopped) / max(1, victim.sheet.total_resilience)
    return CRITICAL_WORTH if kind == "grave" else amount * INJURY_WORTH


SPECIALS = SpecialChoice(NightsSpecial, _harm_worth)
