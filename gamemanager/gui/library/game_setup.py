"""Asks which rule systems and which gear a campaign uses, when it is made and afterwards."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.setup_choices import GameSetup
from gamemanager.app.library import game_setup
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import banner_of, hint
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import tick
from gamemanager.gui.widgets.layout import STRETCH, card, column, row, section

SIZE = (680, 0)


def _option(chosen: Bound[tuple[str, ...]], key: str, name: str, about: str) -> QWidget:
    words = column(tick(chosen.has(key), name), hint(about), STRETCH, gap=2)
    return card((words, 1), pad=(12, 10, 8, 10))


def _form(campaign: Campaign, setup: Bound[GameSetup], note: QWidget) -> QWidget:
    rulesets, periods = setup.part(lambda v: v.rulesets), setup.part(lambda v: v.periods)
    systems = (
        (_option(rulesets, each.key, each.name, f"By {each.author}"), 1)
        for each in campaign.rulebook.rulesets
    )
    gear = (
        (_option(periods, each.key, each.name, each.about), 1)
        for each in campaign.built_ins.gear_guide.periods
    )
    return column(section("Rules", row(*systems)), section("Gear", row(*gear)), note, gap=16)


def ask_for_new(parent: QWidget, campaign: Campaign, create: Callable[[GameSetup], bool]) -> Panel:
    """Asks about a new campaign. `create` returns False if the GM has backed out of saving it."""
    built_ins, known = campaign.built_ins, campaign.rulebook.rulesets
    is_chosen = False

    def follow(old: GameSetup, new: GameSetup) -> GameSetup:
        """Lets the gear follow the rules, until the GM chooses other gear."""
        nonlocal is_chosen
        is_chosen = is_chosen or new.periods != old.periods
        suggested = game_setup.suggested_periods(built_ins, new.rulesets)
        return new if is_chosen or not suggested else replace(new, periods=suggested)

    def go_on() -> bool:
        draft.value.as_settings(known)  # which refuses an empty choice before a file is named
        return create(draft.value)

    first = (known[0].key,)
    draft = Bound.draft(GameSetup(first, game_setup.suggested_periods(built_ins, first)))
    later = hint("Tick as many as you like. Campaign › Rules and gear changes them later.")
    form = _form(campaign, draft.via(lambda whole: whole, follow), later)
    return Panel(parent, "A new campaign", form, {"Create…": go_on}, SIZE, modal=True)


def ask_to_change(parent: QWidget, campaign: Campaign) -> Panel:
    def apply() -> None:
        gear = game_setup.change(campaign, draft.value)
        if banner := banner_of(parent):
            banner.tell(gear.in_words())

    def foretell(periods: tuple[str, ...]) -> None:
        gear = game_setup.gear_change(campaign, periods).in_words() if periods else ""
        note.setText(gear or "Nothing is lost: whatever is carried or changed always stays.")

    draft, note = Bound.draft(game_setup.current(campaign)), hint()
    note.setMinimumHeight(note.fontMetrics().lineSpacing() * 2)
    draft.part(lambda v: v.periods).watch(foretell)
    form = _form(campaign, draft, note)
    return Panel(parent, "Rules and gear", form, {"Apply": apply}, SIZE, modal=True)
