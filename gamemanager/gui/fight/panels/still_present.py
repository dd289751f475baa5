"""Checks that a panel still means the combatants that it was opened for."""

from gamemanager.core.combat.state import Combatant, FightState
from gamemanager.core.errors import Problem


def check_still_present(state: FightState, *shown: Combatant) -> None:
    """Raises a Problem if any of these combatants is no longer the one with that id.

    Undoing somebody's arrival frees their id, and the next to join is given it.
    """
    for fighter in shown:
        now = state.fighters[fighter.id] if fighter.id < len(state.fighters) else None
        if not now or now.record.id != fighter.record.id:
            raise Problem(f"{fighter.name} is no longer in the fight.")
