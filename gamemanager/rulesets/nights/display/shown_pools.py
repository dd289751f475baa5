"""The pools that sheets, cards and stat blocks show. Each comes from the roll itself."""

from gamemanager.core.combat.state import Combatant
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.nights.combat.pools import Attempt
from gamemanager.rulesets.nights.combat.strikes import strike
from gamemanager.rulesets.nights.model.rules import NightsRules
from gamemanager.rulesets.nights.model.state import FightItem, NightsFight, NightsFighter


def alone(character: Character, rules: NightsRules) -> tuple[NightsFight, NightsFighter]:
    """Put a character in a fight of their own, as a roll from their sheet does."""
    fighter = NightsFighter.enlist(Combatant(id=0, name=character.title, side="", record=character))
    return NightsFight(id="", name="", rules=rules, fighters=(fighter,)), fighter


def in_words(attempt: Attempt) -> str:
    if attempt.basis.bars:
        return "ruled out"
    return "2d6 (needs two sixes)" if attempt.pool.desperate else str(attempt.pool)


def of_skill(state: NightsFight, fighter: NightsFighter, skill: str) -> str:
    return in_words(Attempt(state, fighter, skill))


def of_attack(state: NightsFight, fighter: NightsFighter, weapon: FightItem) -> str:
    """Give the pool of a normal attack at Short range, before anything about its target."""
    return in_words(strike(state, fighter, weapon, None))
