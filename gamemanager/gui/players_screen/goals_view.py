"""Shows the players a fight's public goals, in a strip across their screen."""

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.goals.wording import TONES, GoalLine
from gamemanager.core.text import pips, shortened
from gamemanager.gui.widgets.basics import label, restyle
from gamemanager.gui.widgets.layout import WidgetSlot, flow, row, wrap

LONGEST = 60  # letters


def _goal(line: GoalLine, is_first: bool) -> QWidget:
    is_open = line.status == "open"
    count = pips(line.done, line.needed) if is_open else ""
    return row(
        label("or", "muted") if line.is_alternative and not is_first else None,
        label(shortened(line.text, LONGEST), "strong"),
        label(count, tone="warning") if count else None,
        label(f"({line.remark})", "muted") if line.remark else None,
        None if is_open else label(line.result.capitalize(), "strong", TONES[line.status]),
    )


class PlayersGoalsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[GoalLine] = []
        self._slot = WidgetSlot()
        wrap(self, restyle(row((self._slot, 1), pad=(16, 8, 16, 8)), look="goals"))
        self.hide()

    def show_goals(self, lines: list[GoalLine]) -> None:
        if lines != self._lines:
            self._lines = lines
            goals = [_goal(line, not place) for place, line in enumerate(lines)]
            for goal in goals:
                goal.setContentsMargins(0, 0, 24, 0)
            self._slot.hold(flow(*goals) if goals else None)
            self.setVisible(bool(lines))
