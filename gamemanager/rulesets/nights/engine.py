"""The parts of 1001 Nights that are not needed to start."""

from typing import Any

from gamemanager.core.commands import COMMON
from gamemanager.core.fight import CombatRules, Command
from gamemanager.core.odds import Odds
from gamemanager.core.ruleset import Engine
from gamemanager.rulesets.nights import (
    actions,
    aftermath,
    attacks,
    cards,
    columns,
    referee,
    tactics,
    ties,
    tracker,
    trials,
    turns,
    vetting,
)
from gamemanager.rulesets.nights.state import NightsFight, NightsFighter


def _odds(command: Command, state: Any) -> Odds | None:
    from gamemanager.rulesets.nights import odds  # icepool is slow to load

    return odds.of(command, state)


ENGINE = Engine(
    card=cards.card,
    fighter_card=cards.fighter_card,
    reference=cards.reference,
    odds=_odds,
    columns=columns.columns,
    vet=vetting.vet,
    vet_rules=vetting.vet_rules,
    tactics=tactics.TACTICS,
    combat=CombatRules(
        fight=NightsFight,
        commands=(
            *COMMON,
            *(attacks.Attack, attacks.AutoFire, attacks.SuppressLocations, attacks.Grenade),
            *(
                actions.Ready,
                actions.Reposition,
                actions.Handle,
                turns.Declare,
                turns.NightsReorder,
            ),
            *(
                trials.SkillRoll,
                trials.Aid,
                trials.BreakFree,
                trials.Douse,
                trials.Unjam,
                trials.Spot,
            ),
            *(referee.Darkness, referee.Afflict, referee.ChooseAmmunition, turns.HandOver),
        ),
        enlist=NightsFighter.enlist,
        arrive=turns.arrive,
        advance=turns.advance,
        settle=turns.settle,
        conclude=aftermath.conclude,
        standings=tracker.standings,
        particulars=tracker.particulars,
        write_back=aftermath.write_back,
        corrected=ties.corrected,
        carry_over=aftermath.carry_over,
        headline=tracker.headline,
    ),
)
