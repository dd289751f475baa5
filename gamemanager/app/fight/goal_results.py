"""Says how a fight's goals stand, for the report and the aftermath."""

from gamemanager.core.combat.goals import wording
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.state import FightState, NeutralCombatRules


def goal_results(combat: NeutralCombatRules, state: FightState) -> list[LogLine]:
    if not state.goals:
        return []
    verdict = wording.verdict(state.goals) or "The goals have not decided the fight."
    lines = [LogLine("{}", (verdict,), wording.TONES[state.goals.status])]
    return lines + [LogLine("{}", (each.in_words,)) for each in wording.goal_lines(combat, state)]
