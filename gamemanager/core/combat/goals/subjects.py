"""Finds the combatants whom a goal is about."""

from gamemanager.core.combat.state import Combatant, FightState
from gamemanager.core.records.goals import Goal


def takes_part(fighter: Combatant) -> bool:
    """Says whether a combatant counts for goals, which one whom the GM has removed does not."""
    return not fighter.left or bool(fighter.way_out or fighter.arrives)


def subjects(state: FightState, goal: Goal) -> list[Combatant]:
    """Returns whoever has the goal's name, or else every copy of its record.

    A goal that names nobody is about its whole side, unless it is one that needs a name.
    """
    everyone = filter(takes_part, state.fighters)
    if not goal.record:
        side = state.goals.plan.side if state.goals else ""
        return (
            [] if goal.kind in ("capture", "protect") else [f for f in everyone if f.side == side]
        )
    copies = [fighter for fighter in everyone if fighter.record.id == goal.record]
    return (
        [fighter for fighter in copies if fighter.record.title == goal.name]
        or [fighter for fighter in copies if fighter.name == goal.name]
        or copies
    )
