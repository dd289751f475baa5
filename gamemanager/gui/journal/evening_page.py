"""Builds the page of an evening of play: the GM's recap, and then what happened."""

from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Evening
from gamemanager.gui.bound import Bound
from gamemanager.gui.journal.entry_list import EntryList
from gamemanager.gui.notebook.editing.notes_section import NotesSection
from gamemanager.gui.sheets.header import header
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, banner_of, hint, label, menu_button
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import STRETCH, column, heading, row, shown_when

EMPTY = "Nothing yet. Fights, checks, clues, handouts, wounds and time are noted here as you play."
LEFT_OUT = "This is all that will be copied. It has nothing that is GM only or struck out."


def _offer_edition(parent: QWidget, context: Context, evening: Evening) -> None:
    from gamemanager.app.notebook.players_edition import players_edition  # not needed to start

    if not (text := players_edition(context.campaign, evening)):
        raise Problem(
            "This evening has nothing for the players yet. Write a recap, or click the eye "
            "beside an entry."
        )

    def copy() -> None:
        QApplication.clipboard().setText(text)
        if banner := banner_of(parent):
            banner.tell("The players’ edition is on the clipboard.")

    box = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
    box.setAccessibleName("Players’ edition")
    content = column(hint(LEFT_OUT), (box, 1))
    Panel(parent, "The players’ edition", content, {"Copy": copy}, (600, 560)).buttons[0].setFocus()


def page(context: Context, evening: Bound[Evening]) -> QWidget:
    entries, summary = evening.part(lambda v: v.entries), label(look="muted")
    evening.watch(lambda now: summary.setText(now.summary_line()))
    listed = EntryList(context, entries)
    more = shown_when(entries, bool, menu_button("Entries", listed.choices, "flat"))
    more.setAccessibleName("Change entries")
    edition = Button(
        "Copy the players’ edition…",
        lambda: _offer_edition(listed, context, evening.value),
        icon="content-copy",
    )
    return column(
        header(context, evening, summary, edition),
        NotesSection(evening, 3, "Recap", share=0.35),
        row(heading("What happened"), STRETCH, more),
        shown_when(entries, lambda now: not now, hint(EMPTY)),
        (listed, 1),
    )
