"""The window answers in the middle of a long save, and nothing else can start meanwhile."""

import pytest
from PySide6.QtCore import QAbstractEventDispatcher, QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton
from shiboken6 import isValid

from gamemanager.gui.widgets import progress
from gamemanager.storage.stores import record_reader
from tests.formats.transfer import everything
from tests.gui.library.test_tables import Table
from tests.gui.window_driver import CTRL, LEFT, PLAIN, settle


@pytest.fixture
def meanwhile(program, library, monkeypatch):
    """Calls a function with the progress dialog, each time that a write lets events be handled."""
    loop, connections = QAbstractEventDispatcher.instance(), []
    monkeypatch.setattr(record_reader, "_BATCH", 20)
    monkeypatch.setattr(progress, "BREATH", -1)

    def listen(act):
        busy = []

        def awake():
            dialogs = [d for d in library.window.findChildren(QProgressDialog) if d.isVisible()]
            if program.campaign.file.pulse.is_paused and dialogs and not busy:
                busy.append(True)
                act(dialogs[-1])
                busy.clear()

        connections.append(loop.awake.connect(awake))

    yield listen
    for each in connections:
        loop.disconnect(each)


@pytest.fixture
def preview(library, choose_file, tmp_path):
    (path := tmp_path / "guards.csv").write_text("Name,Kind\nAnn,NPC\nBo,NPC\nCy,NPC")
    choose_file(path)
    library.press("Ctrl+I")
    return library.panel()


def is_half_written(campaign):
    file = campaign.file.connection
    return file.in_transaction and file.execute("SELECT 1 FROM record WHERE name = 'Bo'").fetchall()


def test_cancel_stops_an_import_that_is_half_written(program, library, preview, meanwhile):
    campaign, before, again = program.campaign, everything(program.campaign), []
    preview.find("Import").pressed.connect(lambda: again.append(True))

    def cancel(dialog):
        if is_half_written(campaign):
            assert dialog.labelText() == "Saving…"
            QTest.mouseClick(dialog.findChild(QPushButton), LEFT)
            QTest.mouseClick(preview.find("Import"), LEFT)  # the rest of a double click

    meanwhile(cancel)
    preview.click("Import")
    assert preview.banner() == "Cancelled. Nothing was changed." and again == [True]
    assert everything(campaign) == before and not campaign.undoable()


def test_a_timer_waits_for_the_end_of_the_write(program, library, preview, meanwhile):
    fired, timer = [], QTimer(singleShot=True, interval=0)
    timer.timeout.connect(lambda: fired.append(program.campaign.undoable()))

    def start(dialog):
        if is_half_written(program.campaign) and not timer.isActive():
            timer.start()

    meanwhile(start)
    preview.click("Import")
    settle()
    assert fired == ["Import guards.csv"] and "Bo" in library.rows("Records")


def test_an_import_that_is_in_the_file_can_no_longer_be_cancelled(
    program, library, preview, meanwhile
):
    stayed = []

    def try_to_leave(dialog):
        if not dialog.findChild(QPushButton).isEnabled():
            QTest.keyClick(dialog, Qt.Key.Key_Escape)
            dialog.close()
            QTest.keyClick(library.window, Qt.Key.Key_Z, CTRL)
            stayed.append(dialog.isVisible())

    meanwhile(try_to_leave)
    preview.click("Import")
    assert set(stayed) == {True} and library.banner().startswith("Imported 3 records.")
    assert program.record("Bo").kind == "npc"


@pytest.mark.parametrize("as_table", [False, True], ids=["list", "table"])
def test_the_window_can_be_painted_at_every_pause_while_its_records_are_deleted(
    program, library, meanwhile, as_table
):
    library.open("Weapons", "Axe")
    library.press("Ctrl+A", "Ctrl+D")
    if as_table:
        library.click("Table")
    before, heights = len(program.campaign.index), []

    def paint_more(dialog):
        if not dialog.findChild(QPushButton).isEnabled() and len(heights) < 4:
            heights.append(900 + 600 * len(heights))
            library.window.resize(1366, heights[-1])
            library.window.grab()

    meanwhile(paint_more)
    library.press("Ctrl+Z")
    assert len(heights) == 4 and len(program.campaign.index) < before and not library.banner()


def test_a_cell_that_is_typed_into_outlives_the_progress_dialog(program, library, monkeypatch):
    library.open("Weapons")
    library.click("Table")
    table = Table(library)
    table.click("Carbine", "Magazine")
    library.type("12")
    editor, alive = QApplication.focusWidget(), []
    program.campaign.listeners.append(
        lambda _: alive.append(isValid(editor) and editor.isVisible())
    )
    monkeypatch.setattr(progress, "BREATH", -1)
    loop = QEventLoop()  # Qt deletes a closed editor only within a loop of its own
    press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, PLAIN)
    QApplication.postEvent(library.window.windowHandle(), press)
    QTimer.singleShot(0, loop, lambda: QTimer(loop, singleShot=True, timeout=loop.quit).start())
    loop.exec()
    assert alive == [True] and table["Carbine", "Magazine"] == "12"


def test_a_small_change_on_a_slow_disk_shows_no_dialog(program, library, monkeypatch):
    library.open("Weapons", "Axe")
    dialogs, keep_spare = [], program.campaign.file.keep_spare
    monkeypatch.setattr(progress, "BREATH", 1000)

    def slowly():
        monkeypatch.setattr(progress, "BREATH", -10_000)
        keep_spare()

    monkeypatch.setattr(program.campaign.file, "keep_spare", slowly)
    program.campaign.listeners.append(
        lambda _: dialogs.append(library.window.findChildren(QProgressDialog))
    )
    library.press("Ctrl+D")
    assert dialogs == [[]]
