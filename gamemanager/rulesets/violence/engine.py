"""Gathers the parts of Violence that the program does not need in order to start."""

from gamemanager.core.combat.commands import COMMON
from gamemanager.core.combat.rolls.odds import Odds
from gamemanager.core.combat.special.offering import SpecialRules
from gamemanager.core.combat.state import CombatRules, Command
from gamemanager.core.ruleset import Engine
from gamemanager.rulesets.violence import aftermath, check_rules, import_checks
from gamemanager.rulesets.violence.analysis import tactics
from gamemanager.rulesets.violence.combat import cover_and_range, turns
from gamemanager.rulesets.violence.commands.aid import ViolenceAid
from gamemanager.rulesets.violence.commands.checks import Check
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.commands.suppression import Expose, Suppress
from gamemanager.rulesets.violence.display import (
    cards,
    filled_sheet,
    printed_sheet,
    reference,
    status_cards,
    tracker,
)
from gamemanager.rulesets.violence.goal_work import GOALS, ViolenceWork
from gamemanager.rulesets.violence.item_handling import ITEMS
from gamemanager.rulesets.violence.model import upgrades
from gamemanager.rulesets.violence.model.state import ViolenceFight, ViolenceFighter, stands
from gamemanager.rulesets.violence.special import ViolenceSpecial
from gamemanager.rulesets.violence.spreadsheet import columns
from gamemanager.rulesets.violence.spreadsheet.table_hints import table_hints


def _odds(command: Command, state: ViolenceFight) -> Odds | None:
    from gamemanager.rulesets.violence.analysis import odds  # icepool is slow to load

    return odds.of(command, state)


ENGINE = Engine(
    card=cards.card,
    status_cards=status_cards.status_cards,
    reference=reference.cards,
    sheet=printed_sheet.sheet,
    read_boxes=filled_sheet.read_boxes,
    run_tracks=printed_sheet.run_tracks,
    variant_card=cards.card,
    variant_reference=reference.cards,
    fighter_card=cards.fighter_card,
    odds=_odds,
    columns=columns.columns,
    table_hints=table_hints,
    check_import=import_checks.check_import,
    check_imported_rules=import_checks.check_imported_rules,
    tactics=tactics.TACTICS.neutral(),
    checks=check_rules.CHECKS.neutral(),
    specials=SpecialRules(ViolenceSpecial).neutral(),
    combat=CombatRules(
        fight=ViolenceFight,
        commands=(
            *COMMON,
            Shoot,
            Reload,
            Melee,
            Throw,
            Suppress,
            Expose,
            Check,
            ViolenceAid,
            ViolenceWork,
            ViolenceSpecial,
            turns.ViolenceReorder,
        ),
        enlist=ViolenceFighter.enlist,
        arrive=turns.arrive,
        advance=turns.advance,
        settle=turns.settle,
        conclude=aftermath.conclude,
        is_standing=lambda state, fighter: stands(fighter),
        standings=tracker.standings,
        particulars=tracker.particulars,
        away=lambda fighter: 0 if fighter.dead else fighter.driven_off,
        write_back=aftermath.write_back,
        corrections=aftermath.corrections,
        goals=GOALS,
        positions=cover_and_range.POSITIONS,
        items=ITEMS,
        corrected=turns.corrected,
        upgrades=upgrades.UPGRADES,
    ).neutral(),
)
