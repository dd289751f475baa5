"""Decides whether a fight has been won, and by whom.

The fight window, the log and rehearsals all ask here. Each rule system says who is still standing
(`CombatRules.is_standing`) and when a result must wait (`CombatRules.mid_moment`). Any other way
to win, such as an encounter's goal, belongs in `outcome_of`.
"""

from collections.abc import Callable
from typing import NamedTuple

from gamemanager.core.combat.state import CombatRules, F, S


class Outcome(NamedTuple):
    """Says how a fight has been decided. The fight still goes on until the GM ends it."""

    winner: str | None  # the winning side, or None if nobody is left
    provisional: bool = False  # some who act at the same moment have yet to, and may change it

    def winner_after_end(self, is_wiped_out: Callable[[str], bool]) -> str | None:
        """Returns the winner once the closing rolls are made, which may yet fell all of them."""
        return None if self.winner is None or is_wiped_out(self.winner) else self.winner


def still_fighting(combat: CombatRules[S, F], state: S, fighter: F) -> bool:
    """Says whether a combatant keeps its side in the fight, by standing or by being on its way."""
    return bool(fighter.arrives) or combat.is_standing(state, fighter)


def outcome_of(combat: CombatRules[S, F], state: S) -> Outcome | None:
    """Returns how the fight has been decided, or None while two sides are still fighting."""
    last_side = None
    for fighter in combat.fighters(state):
        if fighter.side != last_side and still_fighting(combat, state, fighter):
            if last_side is not None:
                return None
            last_side = fighter.side
    return Outcome(last_side, combat.mid_moment(state))
