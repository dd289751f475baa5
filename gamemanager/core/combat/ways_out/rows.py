"""Lists everybody in a fight, including those who have taken a way out."""

from gamemanager.core.combat.state import (
    HURT,
    Badge,
    Combatant,
    FightState,
    NeutralCombatRules,
    TrackerRow,
)
from gamemanager.core.value import replace

SURPRISED = Badge.public("Surprised", "warning")


def full_order(combat: NeutralCombatRules, state: FightState) -> list[TrackerRow]:
    """Returns the rule system's order, followed by those who have fled or been taken."""
    rows = combat.standings(state)
    if state.carried or state.goals or (state.surprised and state.round <= 1):
        rows = [_marked(combat, state, row) for row in rows]
    if not any(fighter.way_out for fighter in state.fighters):
        return rows
    fighters = tuple(replace(f, left=False) if f.way_out else f for f in state.fighters)
    for row in sorted(combat.standings(replace(state, fighters=fighters))):
        if way_out := fighters[row.id].way_out:
            harm = (b for b in row.badges if b.tone == "bad" or b.players_see == HURT)
            badges = (Badge.public(way_out.capitalize()), *harm)
            rows.append(TrackerRow(row.id, "–", row.line, badges, out=True))
    return rows


def _marked(combat: NeutralCombatRules, state: FightState, row: TrackerRow) -> TrackerRow:
    if row.id in state.carried.values():
        return row._replace(badges=(Badge.public("Carried"), *row.badges))
    played = combat.goals.rounds_played(state)
    if row.out or state.over:
        return row
    if row.id in state.surprised and not played and combat.goals.has_turns:
        return row._replace(badges=(SURPRISED, *row.badges))
    if state.goals and state.goals.worked.get(row.id) == played + 1:
        return row._replace(badges=(*row.badges, Badge("At the task", "good")))
    return row


def by_way_out(state: FightState) -> dict[str, list[Combatant]]:
    """Groups those who have taken a way out under a heading for each, such as “Fled”."""
    groups: dict[str, list[Combatant]] = {}
    for fighter in state.fighters:
        if fighter.way_out:
            groups.setdefault(fighter.way_out.capitalize(), []).append(fighter)
    return groups
