"""The parts of Violence that are not needed to start."""

from typing import Any

from gamemanager.core.commands import COMMON
from gamemanager.core.fight import CombatRules, Command
from gamemanager.core.odds import Odds
from gamemanager.core.ruleset import Engine
from gamemanager.rulesets.violence import (
    aftermath,
    cards,
    columns,
    tactics,
    tracker,
    turns,
    upgrades,
    vetting,
)
from gamemanager.rulesets.violence.checks import Check
from gamemanager.rulesets.violence.explosives import Throw
from gamemanager.rulesets.violence.melee import Melee
from gamemanager.rulesets.violence.shooting import Reload, Shoot
from gamemanager.rulesets.violence.state import ViolenceFight, ViolenceFighter
from gamemanager.rulesets.violence.suppression import Expose, Suppress


def _odds(command: Command, state: Any) -> Odds | None:
    from gamemanager.rulesets.violence import odds  # icepool is slow to load

    return odds.of(command, state)


ENGINE = Engine(
    card=cards.card,
    reference=cards.reference,
    variant_card=cards.card,
    variant_reference=cards.reference,
    fighter_card=cards.fighter_card,
    odds=_odds,
    columns=columns.columns,
    vet=vetting.vet,
    vet_rules=vetting.vet_rules,
    tactics=tactics.TACTICS,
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
            turns.ViolenceReorder,
        ),
        enlist=ViolenceFighter.enlist,
        arrive=turns.arrive,
        advance=turns.advance,
        settle=turns.settle,
        conclude=aftermath.conclude,
        standings=tracker.standings,
        particulars=tracker.particulars,
        away=lambda fighter: 0 if fighter.dead else fighter.driven_off,
        write_back=aftermath.write_back,
        corrected=turns.corrected,
        upgrades=upgrades.UPGRADES,
    ),
)
