"""Writes a fight's report as Markdown."""

from gamemanager.app.fight.goal_results import goal_results
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.logs.transcript import transcript
from gamemanager.core.combat.ways_out.rows import full_order
from gamemanager.core.text import counted, dotted


def markdown(fight: LiveFight) -> str:
    state = fight.state
    rules = fight.campaign.rulebook.name_of(fight.row.ruleset, state.variant)
    lines = [
        LogLine("{}", (fight.row.name,), "heading"),
        LogLine(
            "{}",
            (dotted(rules, counted(state.round, "round"), "ended" if state.over else "under way"),),
        ),
        *([LogLine("Goals (house)", tone="heading")] if state.goals else []),
        *goal_results(fight.combat, state),
        LogLine("How they stand", tone="heading"),
    ]
    for row in full_order(fight.combat, state):
        fighter = state.fighters[row.id]
        words = (
            *(badge.text for badge in row.badges),
            *(each.name for each in fighter.conditions),
        )
        lines.append(LogLine("{:name}: {}", (fighter.name, dotted(row.line, *words))))
    lines.append(LogLine("What happened", tone="heading"))
    lines += [line for step in fight.log(0, fight.row.cursor) for line in step]
    return transcript(lines, "Markdown").replace("### ", "# ", 1) + "\n"
