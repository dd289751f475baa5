"""Shows a fight's goals and their progress, in a strip under its title."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.commands import End
from gamemanager.core.combat.goals import wording
from gamemanager.core.combat.goals.commands import AddSuccesses, MarkGoal
from gamemanager.core.combat.goals.wording import GoalLine
from gamemanager.gui.goals.emblems import GOAL_ICONS, MOST_BOXES, ProgressBoxes
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.widgets.announcements import announce
from gamemanager.gui.widgets.basics import (
    Button,
    Callback,
    MenuChoice,
    badge,
    label,
    menu_button,
    restyle,
    set_shown,
    tipped,
)
from gamemanager.gui.widgets.layout import WidgetSlot, flow, row, wrap


class GoalStrip(QWidget):
    def __init__(self, fight: LiveFight, do: RunCommand, edit: Callback, work: Callback) -> None:
        super().__init__()
        self._fight, self._do, self._edit, self._work = fight, do, edit, work
        self._lines: list[GoalLine] = []
        self._is_open_to_changes = True
        self._chips, self._verdict = WidgetSlot(), label(look="strong")
        self._end = Button("End the fight", partial(do, End()), "chip")
        self._work_button = Button("Work on the task", work, "chip")
        tools = self._verdict, self._end, self._work_button
        strip = row((self._chips, 1), *tools, gap=12, pad=(8, 4, 12, 4))
        wrap(self, restyle(strip, look="goals"))
        self.setAccessibleName("Goals")
        self.hide()

    def refresh(self, is_open_to_changes: bool, work_key: str) -> None:
        state, self._is_open_to_changes = self._fight.state, is_open_to_changes
        lines = wording.goal_lines(self._fight.combat, state)
        if lines != self._lines:
            self._lines = lines
            self._chips.hold(flow(*map(self._chip, lines), gap=12) if lines else None)
            self.setVisible(bool(lines))
        if not state.goals:
            return
        if (verdict := wording.verdict(state.goals)) != self._verdict.text():
            self._verdict.setText(verdict)
            restyle(self._verdict, tone=wording.TONES[state.goals.status])
            if verdict:
                announce(self, verdict)
        set_shown(self._end, verdict and not state.over)
        self._end.setEnabled(is_open_to_changes)
        # With turns, the task is among each combatant's moves instead.
        has_task = any(line.kind == "task" and line.status == "open" for line in lines)
        is_offered = has_task and not (self._fight.combat.goals.has_turns or verdict or state.over)
        set_shown(self._work_button, is_offered)
        self._work_button.setEnabled(is_open_to_changes)
        self._work_button.rekey(work_key)

    def _chip(self, line: GoalLine) -> QWidget:
        button = menu_button(line.text, partial(self._choices, line), "link", GOAL_ICONS[line.kind])
        button.rename(line.text)
        tone = "accent" if line.status == "open" else wording.TONES[line.status]
        count: QWidget | None = None
        if line.needed > MOST_BOXES:
            count = label(f"{line.done} of {line.needed}", "strong")
        elif line.needed:
            count = ProgressBoxes(line.done, line.needed, tone)
        follows_another = line.is_alternative and line is not self._lines[0]
        return row(
            label("or", "muted") if follows_another else None,
            tipped(button, line.in_words),
            count,
            label(line.remark, "muted") if line.remark else None,
            badge(line.result.capitalize(), tone) if line.status != "open" else None,
            None if line.public else badge("Secret"),
            gap=4,
        )

    def _choices(self, line: GoalLine) -> list[MenuChoice]:
        goals = self._fight.state.goals
        assert goals
        goal, do = goals.plan.find(line.id), self._do
        is_final, is_open = bool(goal and goals.of(goal).final), line.status == "open"
        choices: list[tuple[str, Callback | None]] = []
        if line.kind == "task":
            choices += [
                ("Work on it", self._work if is_open else None),
                ("Add a success", partial(do, AddSuccesses(line.id, 1)) if is_open else None),
                ("Take one away", partial(do, AddSuccesses(line.id, -1)) if line.done else None),
                ("", None),
            ]
        met, failed = (
            partial(do, MarkGoal(line.id, "met")),
            partial(do, MarkGoal(line.id, "failed")),
        )
        choices += [
            ("Rule that it is met", met if line.status != "met" else None),
            ("Rule that it has failed", failed if line.status != "failed" else None),
            ("Judge it afresh", partial(do, MarkGoal(line.id, "open")) if is_final else None),
            ("", None),
            ("Change the goals…", self._edit),
        ]
        choices = [(text, act if self._is_open_to_changes else None) for text, act in choices]
        return [*choices, ("", None), (wording.how_they_combine(goals.plan), None)]
