"""Asks whom to bring into a running fight, either hidden or in a later round."""

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library import roster
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets.encounter import add_line
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import tick
from gamemanager.gui.widgets.inputs.fields import stepper
from gamemanager.gui.widgets.layout import STRETCH, column, labelled


def ask(parent: QWidget, context: Context, fight: LiveFight, do: RunCommand) -> None:
    now = max(1, fight.state.round)
    hidden, arrives = Bound.draft(False), Bound.draft(now + 1)

    def bring(wanted: list[roster.CombatantRequest]) -> None:
        do(roster.join_all(fight.campaign, fight.state, wanted, "", hidden.value, arrives.value))
        panel.accept()

    def submit() -> bool:
        who.submit()
        return False  # a name that is refused stays, to be mended

    who = add_line(context, "Who comes", bring, improvising=True)
    content = column(
        labelled("In round", stepper(arrives, "In round", now, now + 99), STRETCH),
        tick(hidden, "Hidden from the players"),
        who,
        gap=12,
    )
    panel = Panel(parent, "Reinforcements", content, {"Send them": submit})
    who.setFocus()
