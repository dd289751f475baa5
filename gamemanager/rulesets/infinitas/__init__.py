"""Infinitas, by Koen."""

from typing import Any

from gamemanager.core.columns import Column
from gamemanager.core.commands import COMMON
from gamemanager.core.fight import Combat, Command
from gamemanager.core.odds import Odds
from gamemanager.core.ruleset import Ruleset
from gamemanager.rulesets.infinitas import (
    cards,
    commands,
    contest,
    describe,
    sheet,
    tactics,
    vetting,
)


def _columns(rules: sheet.Rules) -> list[Column]:
    from gamemanager.rulesets.infinitas import columns  # not needed to start

    return columns.columns(rules)


def _odds(command: Command, state: Any) -> Odds | None:
    from gamemanager.rulesets.infinitas import odds  # icepool is slow to load

    return odds.of(command, state)


INFINITAS = Ruleset(
    key="infinitas",
    name="Infinitas",
    author="Koen",
    rules=sheet.Rules,
    sheet=sheet.SHEET,
    summary=sheet.summary,
    facts=sheet.facts,
    fit=sheet.fit,
    roll_npc=sheet.roll_npc,
    card=cards.card,
    reference=cards.reference,
    odds=_odds,
    columns=_columns,
    vet=vetting.vet,
    vet_rules=vetting.vet_rules,
    tactics=tactics.TACTICS,
    combat=Combat(
        fight=contest.Contest,
        commands=(
            *COMMON,
            commands.Adjust,
            commands.TakeSides,
            commands.Withdraw,
            commands.Kill,
            commands.RollAlone,
        ),
        enlist=contest.Contender.enlist,
        arrive=lambda scene, newcomers: None,
        advance=contest.advance,
        settle=lambda scene: None,
        conclude=describe.conclude,
        standings=describe.standings,
        particulars=describe.particulars,
        corrected=commands.require_consent,
        write_back=describe.write_back,
    ),
)
