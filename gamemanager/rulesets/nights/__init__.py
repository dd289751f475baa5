"""1001 Nights, Doctor Weather's combat variant for Coriolis."""

from typing import Any

from gamemanager.core.columns import Column
from gamemanager.core.commands import COMMON
from gamemanager.core.fight import Combat, Command
from gamemanager.core.odds import Odds
from gamemanager.core.ruleset import Ruleset
from gamemanager.rulesets.nights import (
    actions,
    aftermath,
    attacks,
    cards,
    describe,
    glossary,
    people,
    recovery,
    referee,
    tactics,
    trials,
    turns,
    vetting,
)
from gamemanager.rulesets.nights.rules import Rules
from gamemanager.rulesets.nights.sheet import SHEET
from gamemanager.rulesets.nights.state import Fighter, Nights


def _columns(rules: Rules) -> list[Column]:
    from gamemanager.rulesets.nights import columns  # not needed to start

    return columns.columns(rules)


def _odds(command: Command, state: Any) -> Odds | None:
    from gamemanager.rulesets.nights import odds  # icepool is slow to load

    return odds.of(command, state)


NIGHTS = Ruleset(
    key="nights",
    name="1001 Nights",
    author="Doctor Weather",
    rules=Rules,
    sheet=SHEET,
    summary=describe.summary,
    facts=describe.facts,
    pass_time=recovery.pass_time,
    chronicle=recovery.chronicle,
    fit=people.fit,
    roll_npc=people.roll_npc,
    card=cards.card,
    reference=cards.reference,
    odds=_odds,
    columns=_columns,
    referred_to=("skills", "features", "technologies", "talents"),
    vet=vetting.vet,
    vet_rules=vetting.vet_rules,
    tactics=tactics.TACTICS,
    explain=glossary.explain,
    combat=Combat(
        fight=Nights,
        commands=(
            *COMMON,
            *(attacks.Attack, attacks.AutoFire, attacks.Suppress, attacks.Grenade),
            *(actions.Ready, actions.Reposition, actions.Handle, turns.Declare, turns.Reorder),
            *(
                trials.SkillRoll,
                trials.Aid,
                trials.BreakFree,
                trials.Douse,
                trials.Unjam,
                trials.Spot,
            ),
            *(referee.Darkness, referee.Afflict),
        ),
        enlist=Fighter.enlist,
        arrive=turns.arrive,
        advance=turns.advance,
        settle=turns.settle,
        conclude=aftermath.conclude,
        standings=describe.standings,
        particulars=describe.particulars,
        write_back=aftermath.write_back,
        carry_over=aftermath.carry_over,
        headline=describe.headline,
    ),
)
