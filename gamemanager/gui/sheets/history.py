"""Builds the tab that shows a character's dated history."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.core.records.record_types import Character, HistoryEntry
from gamemanager.core.value import drop_at
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, hint, paragraph, remover
from gamemanager.gui.widgets.inputs.fields import EntryLine
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, card, column, labelled, row

PAGE = 40


def tab(context: Context, character: Bound[Character]) -> QWidget:
    entries, shown = character.part(lambda v: v.history), Bound.draft(PAGE)
    shown.on_refresh(entries.refresh)

    def note(text: str) -> None:
        entries.set((*entries.value, HistoryEntry(campaign_time.now(context.campaign), text)))

    def cards(now: Bound[tuple[HistoryEntry, ...]]) -> QWidget:
        newest = list(enumerate(now.value))[::-1]
        date = campaign_time.calendar(context.campaign).date
        found = [
            card(
                labelled(
                    date(entry.when),
                    (paragraph(entry.text), 1),
                    remover("this entry", partial(now.edit, partial(drop_at, index=index))),
                    width=max(14, len(date(entry.when))),
                ),
                pad=(12, 6, 4, 6),
            )
            for index, entry in newest[: shown.value]
        ]
        more = row(Button("Show earlier", lambda: shown.set(shown.value + PAGE)), STRETCH)
        if not found:
            return hint(
                "Nothing yet. Fights, wounds, experiences and passing time are recorded here."
            )
        return column(*found, more if len(newest) > shown.value else None, gap=4)

    return column(
        EntryLine("Add to the history…", note, eager=True),
        Rebuilt(
            entries, cards, lambda now: (now, shown.value, campaign_time.calendar(context.campaign))
        ),
    )
