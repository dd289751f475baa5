"""Copies a fight's log to the clipboard, or saves it as a report."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.fight import report
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core import output_files
from gamemanager.core.combat.logs import transcript
from gamemanager.core.combat.names import aliases
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.widgets.basics import Callback, banner_of


def choices(widget: QWidget, fight: LiveFight) -> list[tuple[str, Callback | None]]:
    def copy(what: str, whole: bool, format: str) -> None:
        lines = [line for step in fight.log(0, fight.row.cursor) for line in step]
        lines = aliases.log_with_aliases(fight.state, lines)  # it is copied in order to be posted
        QApplication.clipboard().setText(
            transcript.transcript(lines if whole else transcript.last_round(lines), format)
        )
        if banner := banner_of(widget):
            banner.tell(f"{what} is on the clipboard.")

    return [
        (f"{what} as {format.replace('Text', 'text')}", partial(copy, what, whole, format))
        for what, whole in (("This round", False), ("The whole log", True))
        for format in transcript.FORMATS
    ]


def save_report(widget: QWidget, preferences: Preferences, fight: LiveFight) -> None:
    title, name = "Save a report", fight.row.name
    if path := file_dialogs.to_save(widget, preferences, title, name, "Markdown", ".md"):
        output_files.write(path, report.markdown(fight).encode())
        if banner := banner_of(widget):
            banner.tell(f"Saved “{path}”.")
