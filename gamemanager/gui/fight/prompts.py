"""A half-answered action: what has happened so far, and the question that it waits on."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight import LiveFight
from gamemanager.core import dice
from gamemanager.core.prompts import Faces, RollPrompt
from gamemanager.gui.fight.stage import Stage, main_button
from gamemanager.gui.widgets.basics import Button, hint
from gamemanager.gui.widgets.fields import Line
from gamemanager.gui.widgets.layout import Part, card, flow, section
from gamemanager.gui.widgets.lines import LinesView

MOST_FACE_BUTTONS = 20


def so_far(fight: LiveFight) -> QWidget | None:
    assert fight.waiting
    lines = fight.waiting.table.lines
    return section("So far", card(LinesView(lines), pad=(12, 8, 12, 8))) if lines else None


def ways_back(fight: LiveFight) -> list[Part]:
    assert fight.action
    return [
        Button("Back", fight.back, key="Esc"),
        Button("Cancel", fight.undo) if fight.action.given else None,
    ]


class RollStage(Stage):
    def __init__(self, fight: LiveFight, prompt: RollPrompt) -> None:
        super().__init__()
        sides = prompt.sides
        self.line = Line("Dice", "formula", " ".join(f"d{size}" for size in sides))
        self.setFocusProxy(self.line)
        self.main = main_button("Go on", lambda: fight.answer(prompt.typed(self.line.text())))
        self.keys = {"Esc": fight.back}
        if len(sides) == 1 and sides[0] <= MOST_FACE_BUTTONS:
            faces = [
                Button(str(n), partial(fight.answer, Faces((n,)))) for n in range(1, sides[0] + 1)
            ]
            for face in faces:
                face.setFixedWidth(self.fontMetrics().horizontalAdvance("00") + 28)
            aid = flow(*faces)
        else:
            aid = hint("Type the number on each die, in that order, with spaces between.")
        ask = section(f"Roll {dice.named(sides)}", self.line, aid)
        rest = Button("Roll the rest for me", fight.roll_the_rest)
        self.lay_out(prompt.label, [ask, so_far(fight)], ways_back(fight), [rest])
