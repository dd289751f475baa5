"""Lets monsters give up their turns to add dice to another's melee."""

from gamemanager.core.combat import conditions
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.errors import Problem
from gamemanager.core.text import listed
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.commands import suppression
from gamemanager.rulesets.violence.model.state import ViolenceFight, ViolenceFighter, ViolenceScene


def can_be_assisted(fighter: ViolenceFighter) -> bool:
    return bool(fighter.block and fighter.block.per_assistant.strip())


def _same_kind(one: ViolenceFighter, other: ViolenceFighter) -> bool:
    """Says whether two are copies of one record, or of records made from one built-in."""
    mine, theirs = one.record, other.record
    return mine.id == theirs.id or bool(mine.origin and mine.origin == theirs.origin)


def free_to_assist(
    state: ViolenceFight, leader: int, busy: tuple[int, ...]
) -> list[ViolenceFighter]:
    """Returns those of the leader's side and kind who can still act, its own group first."""
    led, place = state.fighters[leader], {who: n for n, who in enumerate(state.order)}
    if not can_be_assisted(led):
        return []
    free = [
        each
        for each in state.fighters
        if each.able
        and each.side == led.side
        and each.id not in (leader, *busy, *state.acted)
        and _same_kind(each, led)
    ]
    return sorted(free, key=lambda each: (each.group != led.group, place.get(each.id, 0)))


def require_enough(scene: ViolenceScene, leader: ViolenceFighter, wanted: int, found: int) -> None:
    if wanted < 0:
        raise Problem("The number assisting cannot be fewer than none.")
    if found < wanted:
        scene.forbid(
            f"{f'Only {found}' if found else 'Nobody'} can assist {leader.name}. An assistant is "
            "of its side and kind, and is not Down, not sprawled and has not acted."
        )


def in_words(leader: ViolenceFighter, assistants: list[ViolenceFighter]) -> str:
    if not assistants:
        return ""
    does = "assist, which uses their turns" if assistants[1:] else "assists, which uses its turn"
    return f"{listed(each.name for each in assistants)} {does}. Harm falls on {leader.name}."


def join_in(
    scene: ViolenceScene, leader: ViolenceFighter, assistants: list[ViolenceFighter]
) -> int:
    """Use up the assistants' turns. Returns how many of them suppressing fire has stopped."""
    arrived = []
    for each in assistants:
        scene.state = replace(scene.state, acted=(*scene.state.acted, each.id))
        scene.put(replace(scene[each.id], fire=None))
        conditions.turn_begins(scene, each.id)
        if suppression.face_fire(scene, each.id, True, AS_OFFERED):
            arrived.append(each)
        conditions.turn_ends(scene, each.id)
    if arrived:
        scene.say("{}", in_words(leader, arrived), tone="muted")
    return len(assistants) - len(arrived)
