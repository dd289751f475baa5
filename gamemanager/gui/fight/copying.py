"""Copying the log, to post it, and saving a report."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSaveFile
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from gamemanager.app import report
from gamemanager.app.fight import LiveFight
from gamemanager.core import transcript
from gamemanager.core.errors import Problem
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


def save_report(widget: QWidget, fight: LiveFight) -> None:
    from gamemanager.printing.output import file_stem  # not needed to start

    suggested = f"{file_stem(fight.row.name)}.md"
    name, _ = QFileDialog.getSaveFileName(widget, "Save a report", suggested, "Markdown (*.md)")
    if not name:
        return
    if Path(name).resolve() == fight.campaign.file.path.resolve():
        raise Problem("That is the campaign’s own file. Choose another name for the report.")
    file = QSaveFile(name)
    if file.open(QSaveFile.OpenModeFlag.WriteOnly):
        file.write(report.markdown(fight).encode())
    if not (file.isOpen() and file.commit()):
        raise Problem(f"“{name}” could not be written: {file.errorString()}.")
    if banner := banner_of(widget):
        banner.tell(f"Saved {name}.")
