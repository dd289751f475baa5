"""Rolls one part of a character afresh, asking first and offering a way back afterwards."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import new_id
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import (
    Button,
    MenuChoice,
    banner_of,
    menu_button,
    paragraph,
    tipped,
)
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import column

Roller = Callable[[Context, Character], Character]


def reroll_button(context: Context, character: Bound[Character]) -> Button:
    def ask(part: str, roll: Roller) -> None:
        PartReroll(button.window(), context, character.value.id, part, roll).ask()

    def choices() -> list[MenuChoice]:
        parts = (each for system in context.shown for each in system.rerolls.items())
        return [("Replace one part at random:", None), *((p, partial(ask, p, r)) for p, r in parts)]

    button = menu_button("Reroll", choices, "flat")
    return tipped(button, "Replace one part of this character at random")


class PartReroll:
    """Rerolls one part. However often it does so, one undo brings back what was there."""

    def __init__(
        self, window: QWidget, context: Context, record_id: str, part: str, roll: Roller
    ) -> None:
        self._window, self._context, self._campaign = window, context, context.campaign
        self._id, self._part, self._roll = record_id, part, roll
        self._key, self._revision = new_id(), -1

    def ask(self) -> None:
        """Asks before rerolling, unless the character has only just been rolled or rerolled."""
        title = self._character().title
        if self._campaign.undoable() in (f"Roll {title}", f"Reroll {title}"):
            self._reroll()
            return
        told = f"What {title} has under “{self._part}” will be replaced at random."
        callbacks = {"Reroll": self._reroll}
        panel = Panel(
            self._window, f"Reroll {title}?", column(paragraph(told)), callbacks, modal=True
        )
        panel.leave.setFocus()

    def _character(self) -> Character:
        found = self._campaign.get(self._id)
        if not isinstance(found, Character):
            raise Problem("That character has been deleted.")
        return found

    def _reroll(self) -> None:
        campaign, old, revision = self._campaign, self._character(), self._campaign.revision
        new = campaign_time.chronicled(campaign, old, self._roll(self._context, old))
        campaign.commit(f"Reroll {new.title}", [new], typing=self._key)
        told = f"Rerolled “{self._part}” for {old.title}."
        if new.title != old.title:
            told += f" The name is now {new.title}."
        if campaign.revision == revision:
            told += " It came out the same."
        else:
            self._revision = campaign.revision
        undo = {"Undo": self._undo} if self._revision == campaign.revision else {}
        if banner := banner_of(self._window):
            banner.tell(told, callbacks={"Reroll again": self._reroll, **undo})

    def _undo(self) -> None:
        self._campaign.refresh()
        if self._campaign.revision != self._revision:
            raise Problem("The library has changed since. Edit › Undo goes back a step at a time.")
        self._campaign.undo()
