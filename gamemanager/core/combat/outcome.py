"""Decides whether a fight has been won, and by whom.

The fight window, the log and rehearsals all ask here. Each rule system says who is still standing
(`CombatRules.is_standing`) and when a result must wait (`CombatRules.mid_moment`). A fight's goals
are judged after each command, and `outcome_of` puts their verdict before who is left standing.
"""

from collections.abc import Callable
from typing import NamedTuple

from gamemanager.core.combat.goal_progress import FightGoals
from gamemanager.core.combat.state import CombatRules, F, S


class Outcome(NamedTuple):
    """Says how a fight has been decided. The fight still goes on until the GM ends it."""

    winner: str | None  # the winning side, or None if there is no one such side
    provisional: bool = False  # some who act at the same moment have yet to, and may change it
    by_goals: bool = False

    def winner_after_end(self, is_wiped_out: Callable[[str], bool]) -> str | None:
        """Returns the winner once the closing rolls are made, which may yet fell all of them."""
        return None if self.winner is None or is_wiped_out(self.winner) else self.winner


def still_fighting(combat: CombatRules[S, F], state: S, fighter: F) -> bool:
    """Says whether a combatant keeps its side in the fight, by standing or by being on its way."""
    return bool(fighter.arrives) or combat.is_standing(state, fighter)


def outcome_of(combat: CombatRules[S, F], state: S) -> Outcome | None:
    """Returns how the fight has been decided, or None while it could go either way."""
    if state.goals:
        return _with_goals(combat, state, state.goals)
    return _last_side_standing(combat, state)


def _with_goals(combat: CombatRules[S, F], state: S, goals: FightGoals) -> Outcome | None:
    side = goals.plan.side
    if goals.status == "met":
        return Outcome(side, combat.mid_moment(state), by_goals=True)
    if goals.status == "failed":
        others = [fighter for fighter in combat.fighters(state) if fighter.side != side]
        sides = {f.side for f in others if still_fighting(combat, state, f)}
        winner = sides.pop() if len(sides) == 1 else None
        return Outcome(winner, combat.mid_moment(state), by_goals=True)
    outcome = _last_side_standing(combat, state)
    # With the foes beaten there is time for whatever is left to do, unless a deadline says not.
    is_racing = not state.over and any(goal.kind == "deadline" for goal in goals.plan.goals)
    return None if outcome and outcome.winner == side and is_racing else outcome


def _last_side_standing(combat: CombatRules[S, F], state: S) -> Outcome | None:
    last_side, is_standing = None, combat.is_standing
    for fighter in combat.fighters(state):
        if fighter.side != last_side and (fighter.arrives or is_standing(state, fighter)):
            if last_side is not None:
                return None
            last_side = fighter.side
    return Outcome(last_side, combat.mid_moment(state))
