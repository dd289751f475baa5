"""The pools that sheets, cards and stat blocks show. Each comes from the roll itself."""

from gamemanager.core.fight import Combatant
from gamemanager.core.records import Character
from gamemanager.rulesets.nights.pools import Attempt
from gamemanager.rulesets.nights.rules import Rules
from gamemanager.rulesets.nights.state import Fighter, Kit, Nights
from gamemanager.rulesets.nights.strikes import strike


def alone(character: Character, rules: Rules) -> tuple[Nights, Fighter]:
    """Put a character in a fight of their own, as a roll from their sheet does."""
    fighter = Fighter.enlist(Combatant(id=0, name=character.title, side="", record=character))
    return Nights(id="", name="", rules=rules, fighters=(fighter,)), fighter


def in_words(attempt: Attempt) -> str:
    if attempt.footing.bars:
        return "ruled out"
    return "2d6 (needs two sixes)" if attempt.pool.desperate else str(attempt.pool)


def of_skill(state: Nights, fighter: Fighter, skill: str) -> str:
    return in_words(Attempt(state, fighter, skill))


def of_attack(state: Nights, fighter: Fighter, weapon: Kit) -> str:
    """Give the pool of a normal attack at Short range, before anything about its target."""
    return in_words(strike(state, fighter, weapon, None))
