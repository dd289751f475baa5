"""Says how a fight's goals stand and who has taken a way out, for the report and the aftermath."""

from gamemanager.core.combat.goals import wording
from gamemanager.core.combat.log import LogLine
from gamemanager.core.combat.state import Combatant, FightState, NeutralCombatRules


def goal_results(combat: NeutralCombatRules, state: FightState) -> list[LogLine]:
    if not state.goals:
        return []
    verdict = wording.verdict(state.goals) or "The goals have not decided the fight."
    lines = [LogLine("{}", (verdict,), wording.TONES[state.goals.status])]
    return lines + [LogLine("{}", (each.in_words,)) for each in wording.goal_lines(combat, state)]


def by_way_out(state: FightState) -> dict[str, list[Combatant]]:
    """Groups those who have taken a way out under a heading for each, such as “Fled”."""
    groups: dict[str, list[Combatant]] = {}
    for fighter in state.fighters:
        if fighter.way_out:
            groups.setdefault(fighter.way_out.capitalize(), []).append(fighter)
    return groups
