"""The parts of 1001 Nights that are not needed to start."""

from typing import Any

from gamemanager.core.combat.commands import COMMON
from gamemanager.core.combat.odds import Odds
from gamemanager.core.combat.state import CombatRules, Command
from gamemanager.core.ruleset import Engine
from gamemanager.rulesets.nights import aftermath, import_checks
from gamemanager.rulesets.nights.analysis import tactics
from gamemanager.rulesets.nights.combat import ties, turns
from gamemanager.rulesets.nights.commands import attacks, gm_actions, simple_actions, skill_actions
from gamemanager.rulesets.nights.display import cards, tracker
from gamemanager.rulesets.nights.model.state import NightsFight, NightsFighter
from gamemanager.rulesets.nights.spreadsheet import character_columns


def _odds(command: Command, state: Any) -> Odds | None:
    from gamemanager.rulesets.nights.analysis import odds  # icepool is slow to load

    return odds.of(command, state)


ENGINE = Engine(
    card=cards.card,
    fighter_card=cards.fighter_card,
    reference=cards.reference,
    odds=_odds,
    columns=character_columns.columns,
    check_import=import_checks.check_import,
    check_imported_rules=import_checks.check_imported_rules,
    tactics=tactics.TACTICS.neutral(),
    combat=CombatRules(
        fight=NightsFight,
        commands=(
            *COMMON,
            *(attacks.Attack, attacks.AutoFire, attacks.SuppressLocations, attacks.Grenade),
            *(
                simple_actions.Ready,
                simple_actions.Reposition,
                simple_actions.Handle,
                turns.Declare,
                turns.NightsReorder,
            ),
            *(
                skill_actions.SkillRoll,
                skill_actions.Aid,
                skill_actions.BreakFree,
                skill_actions.Douse,
                skill_actions.Unjam,
                skill_actions.Spot,
            ),
            *(gm_actions.Darkness, gm_actions.Afflict, gm_actions.ChooseAmmunition, turns.HandOver),
        ),
        enlist=NightsFighter.enlist,
        arrive=turns.arrive,
        advance=turns.advance,
        settle=turns.settle,
        conclude=aftermath.conclude,
        standing=NightsFight.able,
        mid_moment=lambda state: bool(state.tie or state.unfinished),
        standings=tracker.standings,
        particulars=tracker.particulars,
        write_back=aftermath.write_back,
        corrected=ties.corrected,
        carry_over=aftermath.carry_over,
        headline=tracker.headline,
    ).neutral(),
)
