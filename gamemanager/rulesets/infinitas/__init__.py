"""Infinitas, by Koen."""

from gamemanager.core.commands import COMMON
from gamemanager.core.fight import Combat
from gamemanager.core.ruleset import Ruleset
from gamemanager.rulesets.infinitas import cards, commands, contest, describe, sheet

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
    combat=Combat(
        fight=contest.Contest,
        commands=(*COMMON, commands.Adjust, commands.TakeSides, commands.Withdraw, commands.Kill),
        enlist=contest.Contender.enlist,
        arrive=lambda scene, newcomers: None,
        advance=contest.advance,
        settle=lambda scene: None,
        conclude=describe.conclude,
        standings=describe.standings,
        particulars=describe.particulars,
        write_back=describe.write_back,
    ),
)
