"""Builds the aftermath's card of goals, prisoners and those who got away."""

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.goal_results import goal_results
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.ways_out.rows import by_way_out
from gamemanager.core.text import listed
from gamemanager.gui.widgets.basics import paragraph
from gamemanager.gui.widgets.layout import card, column


def results_card(fight: LiveFight) -> QWidget | None:
    goals = goal_results(fight.combat, fight.state)
    lines = [paragraph(plain(line), "strong" if line.tone else "", line.tone) for line in goals]
    for heading, fighters in by_way_out(fight.state).items():
        lines.append(paragraph(f"{heading}: {listed(each.name for each in fighters)}"))
    return card(column(*lines, gap=2), pad=(12, 8, 12, 8)) if lines else None
