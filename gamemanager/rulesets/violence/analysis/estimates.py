"""Gives the quick estimates that the tactics of a rehearsal choose by."""

from functools import lru_cache

from gamemanager.core import dice
from gamemanager.core.combat.playing.special_choice import SpecialChoice
from gamemanager.core.records.goals import Goal
from gamemanager.core.records.special_actions import HarmKind
from gamemanager.rulesets.violence.combat import harm
from gamemanager.rulesets.violence.combat.dice_totals import TooManyDice, totals
from gamemanager.rulesets.violence.combat.melee_rolls import NARROW_WIN
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.commands.melee import Melee, dice_for
from gamemanager.rulesets.violence.goal_work import GOALS
from gamemanager.rulesets.violence.model.rules import ViolenceRange
from gamemanager.rulesets.violence.model.stat_block import HarmSource
from gamemanager.rulesets.violence.model.state import CarriedGear, ViolenceFight, ViolenceFighter
from gamemanager.rulesets.violence.special import ViolenceSpecial

ONE_ADVANTAGE = 3.5  # what it adds to a d20, on average
# In foes taken out of the fight.
SHOT_WORTH, LEAST_WORTH, CHECK_WORTH, INJURY_WORTH = 0.25, 0.1, 0.6, 0.15


def stops(foe: ViolenceFighter, source: HarmSource) -> bool:
    """Says whether harm from that source can take a foe out of the fight."""
    if not foe.sheet.block:
        return True
    response = harm.harm_of(foe, source)
    return response.down.does not in ("ignore", "sprawl") or response.injured.does in (
        "destroy",
        "table",
    )


def destroys(foe: ViolenceFighter, source: HarmSource) -> bool:
    response = harm.harm_of(foe, source)
    return "destroy" in (response.injured.does, response.down.does)


def best_gun(
    guns: list[CarriedGear], state: ViolenceFight, distance: ViolenceRange
) -> CarriedGear | None:
    if len(guns) == 1:
        return guns[0] if guns[0].ammunition.spare != 0 or guns[0].loaded else None

    def worth(gun: CarriedGear) -> tuple[bool, int]:
        kind = state.rules.gear_class(gun.gear.kind)
        return gun.loaded > 0, kind.check_at.get(distance, kind.check)

    usable = [gun for gun in guns if gun.ammunition.spare != 0 or gun.loaded]
    return max(usable, key=worth, default=None)


def shoots_well(state: ViolenceFight, fighter: ViolenceFighter) -> bool:
    """Says whether a fighter has something to shoot with, and hits as often as a person does."""
    block = fighter.sheet.block
    if block and (block.shoots == "no" or block.hits_on > state.rules.figures.to_hit):
        return False
    return bool((block and block.shoots == "own") or fighter.arms_for(state.rules, "gun"))


def _chance_of(needs: float) -> float:
    return min(1, max(0, (21 - needs) / 20))


def to_hit(state: ViolenceFight, me: ViolenceFighter, foe: ViolenceFighter, shots: int) -> float:
    figures, block = state.rules.figures, foe.sheet.block
    if block and block.always_hit:
        return 1
    bonus = min(shots - 1, figures.longest_burst) + (block.evasion if block else 0)
    return _chance_of(figures.to_hit - bonus - ONE_ADVANTAGE * me.sheet.shooting)


def aptitude(state: ViolenceFight, me: ViolenceFighter, task: Goal) -> float:
    work = GOALS.work(state, me.id, task)
    assert isinstance(work, Check)
    return _chance_of(work.difficulty + 1 - ONE_ADVANTAGE * bool(work.adjust.added))


def melee_edge(
    state: ViolenceFight, me: ViolenceFighter, foe: ViolenceFighter, assistants: int = 0
) -> float:
    """Returns the chance of winning a melee, less that of losing it."""
    if any(each.block and each.block.devours for each in (me, foe)):
        return 1  # nobody rolls, and whoever starts it risks nothing
    mine, theirs = Melee(me.id, foe.id).bonuses(state)
    return _edge(dice_for(me, assistants), dice_for(foe, 0), mine - theirs)


@lru_cache(maxsize=128)
def _edge(mine: str, theirs: str, bonus: int) -> float:
    try:
        lead = totals(mine).shifted(bonus).lead_over(totals(theirs), NARROW_WIN)
    except TooManyDice:
        return 1 if dice.parse(mine).highest + bonus > dice.parse(theirs).highest else -1
    return lead.at_least(NARROW_WIN) - lead.at_most(-NARROW_WIN)


def attack_worth(state: ViolenceFight, me: ViolenceFighter, foes: list[ViolenceFighter]) -> float:
    """Returns how many foes an ordinary attack can expect to take out, less its own risk."""
    if shoots_well(state, me):
        return SHOT_WORTH
    return max(LEAST_WORTH, sum(melee_edge(state, me, foe) for foe in foes) / len(foes))


def _harm_worth(victim: ViolenceFighter, kind: HarmKind, amount: float) -> float:
    if not stops(victim, "shot" if kind == "harm" else "melee"):
        return 0
    return 1 if kind == "grave" else amount * (CHECK_WORTH if kind == "harm" else INJURY_WORTH)


SPECIALS = SpecialChoice(ViolenceSpecial, _harm_worth)
