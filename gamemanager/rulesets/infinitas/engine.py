"""Gathers the parts of Infinitas that the program does not need in order to start."""

from gamemanager.core.combat.commands import COMMON
from gamemanager.core.combat.rolls.odds import Odds
from gamemanager.core.combat.special.offering import SpecialRules
from gamemanager.core.combat.state import CombatRules, Command
from gamemanager.core.ruleset import Engine
from gamemanager.rulesets.infinitas import (
    cards,
    describe,
    import_checks,
    printed_sheet,
    reference,
    spreadsheet_columns,
    status_cards,
)
from gamemanager.rulesets.infinitas.analysis import tactics
from gamemanager.rulesets.infinitas.combat import check_rules, commands, contest
from gamemanager.rulesets.infinitas.combat.goal_work import GOALS, InfinitasWork
from gamemanager.rulesets.infinitas.combat.item_handling import ITEMS
from gamemanager.rulesets.infinitas.combat.special import InfinitasSpecial
from gamemanager.rulesets.infinitas.table_hints import table_hints


def _odds(command: Command, state: contest.Contest) -> Odds | None:
    from gamemanager.rulesets.infinitas.analysis import odds  # icepool is slow to load

    return odds.of(command, state)


ENGINE = Engine(
    card=cards.card,
    status_cards=status_cards.status_cards,
    reference=reference.cards,
    sheet=printed_sheet.sheet,
    read_boxes=lambda who, rules, boxes: who,  # points do not outlast a contest
    run_tracks=printed_sheet.run_tracks,
    fighter_card=cards.fighter_card,
    odds=_odds,
    columns=spreadsheet_columns.columns,
    table_hints=table_hints,
    check_import=import_checks.check_import,
    check_imported_rules=import_checks.check_imported_rules,
    tactics=tactics.TACTICS.neutral(),
    checks=check_rules.CHECKS.neutral(),
    specials=SpecialRules(InfinitasSpecial).neutral(),
    combat=CombatRules(
        fight=contest.Contest,
        commands=(
            *COMMON,
            commands.Adjust,
            commands.TakeSides,
            commands.Withdraw,
            commands.Kill,
            commands.RollAlone,
            InfinitasWork,
            InfinitasSpecial,
        ),
        enlist=contest.Contender.enlist,
        arrive=lambda scene, newcomers: None,
        advance=contest.advance,
        settle=lambda scene: None,
        conclude=describe.conclude,
        is_standing=lambda state, fighter: fighter.contending,
        standings=describe.standings,
        particulars=describe.particulars,
        corrections=describe.corrections,
        goals=GOALS,
        items=ITEMS,
        corrected=commands.require_consent,
        write_back=describe.write_back,
    ).neutral(),
)
