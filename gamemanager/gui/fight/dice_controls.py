"""Builds the controls that choose whose dice are typed in: a menu, and a first fight's offer."""

from collections.abc import Callable, Sequence
from functools import partial

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.whose_dice import DiceMode
from gamemanager.core.text import listed
from gamemanager.gui.actions import dice_preference
from gamemanager.gui.actions.dice_preference import MODES
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.widgets.basics import (
    Button,
    MenuChoice,
    hint,
    menu_button,
    paragraph,
    set_shown,
)
from gamemanager.gui.widgets.layout import card, column, flow

MOST_NAMES = 3


class DiceControls:
    def __init__(
        self, preferences: Preferences, fight: LiveFight, changed: Callable[[], None]
    ) -> None:
        self._preferences, self._fight, self._changed = preferences, fight, changed
        self.button = menu_button("Dice", self._choices)
        question = column(
            paragraph("Do your players roll their own dice?", "strong"),
            hint("You can type theirs, and the program will roll for everyone else."),
            flow(
                Button("I type the players’", partial(self._choose, "players")),
                Button("Roll for them", partial(self._choose, "rolled")),
            ),
        )
        self.offer = card((question, 1), tone="warning", pad=(12, 8, 12, 12))

    def refresh(self) -> None:
        self.button.setText(f"Dice: {MODES[self._fight.whose_dice().mode]} ▾")
        is_early = not (self._fight.state.round or self._fight.state.over or self._fight.action)
        set_shown(self.offer, is_early and dice_preference.is_worth_offering(self._preferences))

    def toggle(self, who: Sequence[int]) -> str:
        """Has these combatants' dice typed, or rolled if all were typed. Returns what it did."""
        whose, state = self._fight.whose_dice(), self._fight.state
        is_typed = not self.are_typed(who)
        for each in who:
            whose = whose.setting(state, state.fighters[each], is_typed)
        self._save(whose.exceptions)
        names = [state.fighters[each].name for each in who]
        named = listed(names) if len(names) <= MOST_NAMES else f"{len(names)} combatants"
        return f"{'You type the dice' if is_typed else 'The program rolls'} for {named}."

    def are_typed(self, who: Sequence[int]) -> bool:
        whose = self._fight.whose_dice()
        return all(whose.types(self._fight.state, each) for each in who)

    def _choices(self) -> list[MenuChoice]:
        choices: list[MenuChoice] = [
            (f"Dice: {words}", partial(self._choose, mode)) for mode, words in MODES.items()
        ]
        if self._fight.whose_dice().exceptions:
            choices += [("", None), ("Forget each combatant’s own setting", lambda: self._save({}))]
        return choices

    def _choose(self, mode: DiceMode) -> None:
        dice_preference.save_mode(self._preferences, mode)
        self._changed()

    def _save(self, exceptions: dict[str, bool]) -> None:
        dice_preference.save_exceptions(self._preferences, exceptions)
        self._changed()
