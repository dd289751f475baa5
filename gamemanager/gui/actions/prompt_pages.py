"""Shows what a half-answered action has done so far, and the question that it is waiting on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.play import CommandRunner
from gamemanager.core import dice
from gamemanager.core.combat.modifiers import AS_OFFERED
from gamemanager.core.combat.prompts import (
    DECLINE,
    ChoicePrompt,
    Faces,
    Picks,
    RollPrompt,
    SuccessCount,
)
from gamemanager.gui.actions.modifier_chips import ModifierChips
from gamemanager.gui.actions.roll_preview import RollPreview
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.action_page import ActionPage, main_button
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, hint, paragraph
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import LayoutPart, card, flow, section
from gamemanager.gui.widgets.log_lines import LogLinesView

MOST_FACE_BUTTONS = 20


def so_far(fight: CommandRunner) -> QWidget | None:
    assert fight.waiting
    lines = fight.waiting.table.lines
    if all(line.tone == "heading" for line in lines):
        return None
    return section("So far", card(LogLinesView(lines), pad=(12, 8, 12, 8)))


def ways_back(fight: CommandRunner) -> list[LayoutPart]:
    assert fight.action
    return [
        Button("Back", fight.back, key="Esc"),
        Button("Cancel", fight.cancel) if fight.action.given else None,
    ]


def page_for(play: CommandRunner, context: Context) -> ActionPage:
    system = context.system(play.ruleset.key)
    assert play.waiting
    prompt = play.waiting.prompt
    if isinstance(prompt, RollPrompt):
        return RollPage(play, prompt)
    if isinstance(prompt, ChoicePrompt):
        return ChoicePage(play, prompt, context.shows_odds)
    assert system.prompt_page
    return system.prompt_page(context, play)


def _numbers(numbers: range, answer: Callable[[int], None]) -> QWidget:
    buttons = [Button(str(number), partial(answer, number)) for number in numbers]
    for button in buttons:
        button.setFixedWidth(button.fontMetrics().horizontalAdvance("00") + 28)
    return flow(*buttons)


class RollPage(ActionPage):
    def __init__(self, fight: CommandRunner, prompt: RollPrompt) -> None:
        super().__init__()
        sides, most = prompt.sides, prompt.most_successes
        self.line = LineEdit("Dice", "formula", " ".join(f"d{size}" for size in sides))
        self.setFocusProxy(self.line)
        self.main = main_button(
            "Go on", lambda: fight.answer(prompt.typed(prompt.spaced(self.line.text())))
        )
        self.keys = {"Esc": fight.back}
        aid: QWidget = hint("Type the number on each die, in that order, with spaces between.")
        if len(sides) == 1 and sides[0] <= MOST_FACE_BUTTONS:
            aid = _numbers(range(1, sides[0] + 1), lambda face: fight.answer(Faces((face,))))
        body: list[LayoutPart] = [section(f"Roll {dice.named(sides)}", self.line, aid)]
        if most:
            counts = _numbers(
                range(min(most, MOST_FACE_BUTTONS) + 1), lambda n: fight.answer(SuccessCount(n))
            )
            typing = hint("Or type that one number above.") if len(sides) > 1 else None
            body.append(section("Or just the successes", counts, typing))
        rest = Button("Roll the rest for me", fight.roll_the_rest)
        self.lay_out(prompt.label, [*body, so_far(fight)], ways_back(fight), [rest])


class ChoicePage(ActionPage):
    """Asks for a choice. Enter takes the likeliest option, and a digit takes any other."""

    def __init__(self, fight: CommandRunner, prompt: ChoicePrompt, show_odds: bool) -> None:
        super().__init__()
        adjust, offers, outlook = Bound.draft(AS_OFFERED), prompt.offers, RollPreview()

        def pick(key: str) -> None:
            fight.answer(Picks((key,), adjust.value))

        first, *others = prompt.options
        self.main = main_button(first.label, partial(pick, first.key))
        self.keys = {"Esc": fight.back, "1": self.main.click}
        buttons = {}
        for number, option in enumerate(others, 2):
            key = "X" if option.key == DECLINE else str(number) if number < 10 else ""
            self.keys[key] = partial(pick, option.key)
            buttons[option.key] = Button(option.label, self.keys[key], key=key)
        beside = buttons.pop(DECLINE, None) or (buttons.popitem()[1] if len(buttons) == 1 else None)
        body: list[LayoutPart] = [paragraph(prompt.about, "muted") if prompt.about else None]
        if buttons:
            body.append(section("Or else", flow(*buttons.values())))
        if offers:
            body.append(chips := ModifierChips(fight))
            adjust.watch(lambda now: chips.offer(adjust, offers(now)))
        self.lay_out(prompt.label, [*body, outlook, so_far(fight)], ways_back(fight), [beside])
        adjust.watch(
            lambda now: outlook.tell(
                prompt.outlook(now) if prompt.outlook else "",
                odds=prompt.odds(now) if prompt.odds and show_odds else None,
            )
        )
