"""Retakes the manual's pictures by working the program: python -m tests.screenshots"""

import json
import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from gamemanager import paths
from gamemanager.app.transfer.sheet_files import sending
from gamemanager.cli.main import opener
from gamemanager.gui import theme
from gamemanager.gui.launch import apply_style
from gamemanager.gui.preferences import Preferences
from tests.formats.transfer import SAMPLES
from tests.gui.conftest import Program
from tests.gui.window_driver import settle

SCREEN = {"name": "screen", "width": 1366, "height": 830, "logicalDpi": 96, "logicalBaseDpi": 96}


def keep(hands, name):
    settle()
    assert hands.window.grab().save(str(paths.bundled("docs") / "pictures" / f"{name}.png"))


def retake(app, home):
    apply_style(app, Preferences(home))
    program = Program(opener(), home)
    library = program.start()
    theme.apply(app, "Light")
    library.window.banner.hide()
    library.open("Notebook", "1. The ice house")
    keep(library, "notebook")
    library.open("Party")
    keep(library, "party")
    library.open("Agents", "Dana Okafor")
    keep(library, "library")
    library.open("Weapons")
    library.click("Table")
    keep(library, "table")
    library.click("List")
    library.open("Agents")

    QFileDialog.getOpenFileNames = lambda *_: (sorted(map(str, SAMPLES.glob("*.csv"))), "")
    library.press("Ctrl+I")
    keep(library.panel(), "import")
    library.panel().click("Cancel")
    QFileDialog.getOpenFileNames = lambda *_: ([str(SAMPLES / "ordinary" / "club-list.csv")], "")
    library.press("Ctrl+I")
    keep(library.panel(), "import-columns")
    library.panel().click("Cancel")

    library.open("Encounters", "Cold Storage")
    library.click("Print")
    QTest.qWait(500)
    keep(library.panel(), "cards")
    library.panel().press("Esc")
    library.click("Rehearse")
    while library.panel().all("Stop"):
        QTest.qWait(200)
    keep(library.panel(), "rehearsal")
    library.panel().tab("Balance it")
    library.panel().click("Deadly 50%")
    while library.panel().all("Stop"):
        QTest.qWait(200)
    keep(library.panel(), "balancing")
    library.panel().press("Esc")

    theme.apply(app, "Dark")
    library.click("Start the fight")
    program.dice.load("d20 18, 15, 12, 7, 4")
    program.fight.press("Return", "Return", "N")
    keep(program.fight, "encounter")

    theme.apply(app, "Light")
    (sheet,) = sending.send(program.campaign, [program.record("Dana Okafor").id], home)
    program.launch(sheet).window.resize(683, 740)
    program.dice.load("d20 12; d6 4")
    program.shown.click("Roll Forensics")
    keep(program.shown, "player")
    program.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (screens := Path(folder, "screens.json")).write_text(json.dumps({"screens": [SCREEN]}))
        os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={screens}"
        os.environ["GAMEMANAGER_HOME"] = folder
        retake(QApplication([]), Path(folder))
