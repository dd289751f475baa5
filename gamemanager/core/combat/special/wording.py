"""Puts a special action into words, for its move, its card and its stat block."""

from gamemanager.core.card_content import Block, part, text
from gamemanager.core.combat.special.figures import SpecialFigures
from gamemanager.core.combat.state import Combatant
from gamemanager.core.records.record_types import Character
from gamemanager.core.records.special_actions import (
    ActionResult,
    ActionTargets,
    ResultTimer,
    RollChange,
    SpecialAction,
)
from gamemanager.core.text import counted, listed, signed

HEADING = "Special actions (house)"
TARGETS: dict[ActionTargets, str] = {
    "one": "One target",
    "chosen": "Each chosen target",
    "foes": "Every foe",
    "everyone": "Everyone else",
    "itself": "The user",
}
TIMERS: dict[ResultTimer, str] = {
    "rounds": "for",
    "start": "until the user’s next turn",
    "end": "until the end of their turn",
    "removed": "until it is removed",
}
JOINTS = {"check": "or", "attack": "and if hit", "none": ""}


def change_in_words(figures: SpecialFigures, change: RollChange) -> str:
    value, unit = figures.change(change)
    return unit or (signed(value) if value else "")


def _result(figures: SpecialFigures, result: ActionResult) -> str:
    if result.kind == "table":
        return f"gets a roll on “{result.name}”" if result.table else ""
    if result.kind == "condition":
        own, against = (change_in_words(figures, each) for each in (result.own, result.against))
        changes = ", ".join(
            filter(None, (own, f"{against} to rolls against them" if against else ""))
        )
        rounds = f" {counted(result.rounds, 'round')}" if result.until == "rounds" else ""
        shown = f"{result.condition_name} ({changes})" if changes else result.condition_name
        return f"is {shown} {TIMERS[result.until]}{rounds}"
    if not (harm := figures.harms.get(result.kind)):
        return ""
    amount = result.amount(figures.ruleset)
    noun = harm.one if amount == "1" else harm.many
    told = f"{harm.verb} {amount} {noun}" if noun else harm.verb
    return f"{told} ({result.name.strip()})" if harm.is_named and result.name.strip() else told


def sentence(figures: SpecialFigures, action: SpecialAction) -> str:
    """Returns words such as “Every foe checks against 12, or is Shaken for 2 rounds.”"""
    who = TARGETS[action.targets]
    results = listed(filter(None, (_result(figures, each) for each in action.results)))
    results = results or "is affected as the GM says"
    if action.test == "none":
        return f"{who} {results}."
    words, skill = figures.words_for(action), figures.skill(action)
    difficulty = figures.difficulty(action)
    is_plain = not difficulty and words.scale.lowest < 0
    number = "" if is_plain else f"{words.joint} {words.number(difficulty)}"
    verb = words.verb if skill or not words.takes_skill else words.verb.removesuffix(" with")
    return f"{' '.join(filter(None, (who, verb, skill, number)))}, {JOINTS[action.test]} {results}."


def uses_left(action: SpecialAction, fighter: Combatant) -> int | None:
    """Returns how many more times it can be used in this fight, or None if there is no limit."""
    used = sum(key == action.id for key, _ in fighter.specials_used)
    return max(0, action.uses - used) if action.uses else None


def limit(action: SpecialAction, fighter: Combatant | None = None) -> str:
    if not action.uses:
        return ""
    if fighter:
        return f"{uses_left(action, fighter)} of {counted(action.uses, 'use')} left."
    return f"{({1: 'Once', 2: 'Twice'}).get(action.uses, f'{action.uses} times')} a fight."


def blocks(figures: SpecialFigures, owner: Character, fighter: Combatant | None) -> list[Block]:
    told = (
        text(f"{sentence(figures, action)} {limit(action, fighter)}".strip(), action.title)
        for action in owner.special_actions or ()
    )
    return part(HEADING, told, section="actions")
