"""Violence, by Luke Gearing."""

from typing import Any

from gamemanager.core.columns import Column
from gamemanager.core.commands import COMMON
from gamemanager.core.fight import Combat, Command
from gamemanager.core.odds import Odds
from gamemanager.core.ruleset import Ruleset
from gamemanager.rulesets.violence import (
    aftermath,
    agents,
    cards,
    describe,
    glossary,
    historical,
    recovery,
    tactics,
    turns,
    vetting,
)
from gamemanager.rulesets.violence.checks import Check
from gamemanager.rulesets.violence.explosives import Throw
from gamemanager.rulesets.violence.melee import Melee
from gamemanager.rulesets.violence.profiles import SHEET
from gamemanager.rulesets.violence.rules import Rules
from gamemanager.rulesets.violence.shooting import Reload, Shoot
from gamemanager.rulesets.violence.state import Fighter, Violence
from gamemanager.rulesets.violence.suppression import Expose, Suppress


def _columns(rules: Rules) -> list[Column]:
    from gamemanager.rulesets.violence import columns  # not needed to start

    return columns.columns(rules)


def _odds(command: Command, state: Any) -> Odds | None:
    from gamemanager.rulesets.violence import odds  # icepool is slow to load

    return odds.of(command, state)


VIOLENCE = Ruleset(
    key="violence",
    name="Violence",
    author="Luke Gearing",
    rules=Rules,
    sheet=SHEET,
    summary=describe.summary,
    facts=describe.facts,
    roll_agent=agents.roll,
    roll_npc=agents.roll_npc,
    variants=((historical.PSEUDOHISTORICAL, "Pseudohistorical Violence"),),
    pass_time=recovery.pass_time,
    chronicle=recovery.chronicle,
    appearing=describe.appearing,
    card=cards.card,
    reference=cards.reference,
    odds=_odds,
    columns=_columns,
    vet=vetting.vet,
    vet_rules=vetting.vet_rules,
    tactics=tactics.TACTICS,
    explain=glossary.explain,
    combat=Combat(
        fight=Violence,
        commands=(*COMMON, Shoot, Reload, Melee, Throw, Suppress, Expose, Check, turns.Reorder),
        enlist=Fighter.enlist,
        arrive=turns.arrive,
        advance=turns.advance,
        settle=turns.settle,
        conclude=aftermath.conclude,
        standings=describe.standings,
        particulars=describe.particulars,
        away=lambda fighter: 0 if fighter.dead else fighter.driven_off,
        write_back=aftermath.write_back,
        corrected=turns.corrected,
    ),
)
