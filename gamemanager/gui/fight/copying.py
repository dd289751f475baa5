"""Copying the log, to post it."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.fight import LiveFight
from gamemanager.core import transcript
from gamemanager.gui.widgets.basics import Deed, banner_of


def choices(widget: QWidget, fight: LiveFight) -> list[tuple[str, Deed | None]]:
    def copy(what: str, whole: bool, format: str) -> None:
        lines = [line for step in fight.log(0, fight.row.cursor) for line in step]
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
