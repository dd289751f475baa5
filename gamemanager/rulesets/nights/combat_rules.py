"""The commands and steps that a fight under 1001 Nights is run by."""

from gamemanager.core.combat.commands import COMMON
from gamemanager.core.combat.state import CombatRules
from gamemanager.rulesets.nights import aftermath
from gamemanager.rulesets.nights.combat import cover_and_range, ties, turns
from gamemanager.rulesets.nights.commands import attacks, gm_actions, simple_actions, skill_actions
from gamemanager.rulesets.nights.display import tracker
from gamemanager.rulesets.nights.goal_work import GOALS, NightsWork
from gamemanager.rulesets.nights.item_handling import ITEMS
from gamemanager.rulesets.nights.model.state import NightsFight, NightsFighter
from gamemanager.rulesets.nights.special import NightsSpecial

COMBAT = CombatRules(
    fight=NightsFight,
    commands=(
        *COMMON,
        *(attacks.Attack, attacks.AutoFire, attacks.SuppressLocations, attacks.Grenade),
        *(
            simple_actions.Ready,
            simple_actions.Reposition,
            simple_actions.Handle,
            turns.Declare,
            turns.Wait,
            turns.NightsReorder,
        ),
        *(
            skill_actions.SkillRoll,
            skill_actions.Aid,
            skill_actions.BreakFree,
            skill_actions.Douse,
            skill_actions.Unjam,
            skill_actions.Spot,
            NightsWork,
            NightsSpecial,
        ),
        *(gm_actions.Darkness, gm_actions.Afflict, gm_actions.ChooseAmmunition, turns.HandOver),
    ),
    enlist=NightsFighter.enlist,
    arrive=turns.arrive,
    advance=turns.advance,
    settle=turns.settle,
    conclude=aftermath.conclude,
    is_standing=NightsFight.able,
    mid_moment=lambda state: bool(state.tie or state.unfinished),
    standings=tracker.standings,
    particulars=tracker.particulars,
    write_back=aftermath.write_back,
    corrections=aftermath.corrections,
    goals=GOALS,
    positions=cover_and_range.POSITIONS,
    items=ITEMS,
    corrected=ties.corrected,
    carry_over=aftermath.carry_over,
    headline=tracker.headline,
)
