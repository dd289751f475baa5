"""Shows the question that a half-answered action is waiting on."""

from functools import partial

from gamemanager.app.fight.play import CommandRunner
from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.combat.rolls.prompts import (
    DECLINE,
    ChoicePrompt,
    Picks,
    RollPrompt,
)
from gamemanager.gui.actions.modifier_chips import ModifierChips
from gamemanager.gui.actions.prompt_parts import so_far, ways_back
from gamemanager.gui.actions.roll_page import RollPage
from gamemanager.gui.actions.roll_preview import RollPreview
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.action_page import ActionPage, main_button
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, paragraph
from gamemanager.gui.widgets.layout import LayoutPart, flow, section


def page_for(play: CommandRunner, context: Context) -> ActionPage:
    system = context.system(play.ruleset.key)
    assert play.waiting
    prompt = play.waiting.prompt
    if isinstance(prompt, RollPrompt):
        return RollPage(play, context.shows_odds)
    if isinstance(prompt, ChoicePrompt):
        return ChoicePage(play, prompt, context.shows_odds)
    assert system.prompt_page
    return system.prompt_page(context, play)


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
            usual = "X" if option.key == DECLINE else str(number) if number < 10 else ""
            key = option.shortcut or usual
            self.keys[key] = partial(pick, option.key)
            buttons[option.key] = Button(option.label, self.keys[key], key=key)
        beside = buttons.pop(DECLINE, None) or (buttons.popitem()[1] if len(buttons) == 1 else None)
        body: list[LayoutPart] = [paragraph(prompt.about, "muted") if prompt.about else None]
        if buttons:
            likeliest = Button(first.label, partial(pick, first.key), key="1")
            body.append(section("Choose one", flow(likeliest, *buttons.values())))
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
