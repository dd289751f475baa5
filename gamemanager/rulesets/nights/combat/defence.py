"""Who can defend against an attack, and which of two attacks comes first."""

from gamemanager.rulesets.nights.combat.strikes import Strike, at_hand, strike
from gamemanager.rulesets.nights.model import effects
from gamemanager.rulesets.nights.model.state import FAST, NightsFight

NOTICING = "Observation"  # the skill that sees through a disguised attack, or hears a quiet one


def successes_to_notice(successes: int) -> int:
    """Return the successes needed to see through a disguised attack that rolled so many."""
    return successes + 1


def parry(state: NightsFight, blow: Strike) -> Strike | None:
    """Return the Defend that the target of a melee attack could make, if there is one."""
    if not (blow.melee and blow.foe):
        return None
    me = state.fighters[blow.foe.id]
    can = me.defends or (me.actions >= FAST and (state.yet_to_act(me) or state.turn == me.id))
    if not can or me.pinned or not state.able(me) or effects.SURPRISE in blow.ticked:
        return None
    return strike(state, me, at_hand(me, state), state.fighters[blow.fighter.id], defending=True)


def outreaches(blow: Strike, other: Strike) -> bool:
    """Say whether, of two attacks at the same moment, Reach makes the first one come first."""
    if not (blow.melee and other.melee) or blow.fighter.held_by is not None:
        return False
    return bool(blow.effects.source_of("reach")) and not other.effects.source_of("reach")
