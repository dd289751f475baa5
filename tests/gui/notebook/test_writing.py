"""Writing a record's notes with the toolbar, keys, links, pastes and drops."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QColor, QDragEnterEvent, QDropEvent, QFont, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListView

from gamemanager.app.printouts import record_cards
from gamemanager.core.records.record_types import Page
from gamemanager.gui.notebook.editing.commands import COMMANDS_BY_KEY
from gamemanager.gui.notebook.editing.notes_section import NotesSection
from gamemanager.gui.widgets.dragging import RECORDS, Dragged
from tests.gui.window_driver import settle

DANA = "Dana Okafor"


@pytest.fixture
def notes(program, library):
    """The main window, with the caret in Dana's empty notes."""
    page = Page(name="Quay 9", folder="Places", notes="## Sheds\n## Tides")
    program.campaign.commit("Clear", [replace(program.record(DANA), notes=""), page])
    library.open("Agents", DANA)
    library.tab("Family and notes")
    library.click("Notes")
    return library


def saved(program):
    program.library.pause()
    return program.record(DANA).notes


def offered(notes):
    return [view.model().stringList() for view in notes.all("Link to", QListView)]


def drop(notes, data):
    box = notes.find("Notes")
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    events = QDragEnterEvent(QPointF(200, 60), *how), QDropEvent(QPointF(200, 60), *how)
    for event in events:
        QApplication.sendEvent(box.viewport(), event)
    settle()
    return events[1].isAccepted()


def picture():
    image = QImage(40, 30, QImage.Format.Format_RGB32)
    image.fill(QColor("teal"))
    return image


def test_keys_and_buttons_format_and_each_is_one_step_of_undo(program, notes):
    notes.type("🐺 a ")
    notes.press("Ctrl+I")
    notes.type("wolf")
    notes.press("Ctrl+I")
    notes.click("Clue")
    assert saved(program) == "- [ ] 🐺 a *wolf*"
    notes.press("Ctrl+Z")
    assert saved(program) == "🐺 a *wolf*"
    notes.press("End", "Ctrl+Shift+L")
    notes.type("\nb")
    notes.press("Tab")
    assert saved(program) == "- 🐺 a *wolf*\n  - b"
    notes.press("Tab")
    assert notes.focus() != "Notes"
    assert not notes.all("Bold")


def test_only_the_usual_key_for_italic_is_also_one_of_the_windows(notes):
    actions = notes.window.findChildren(QAction)
    taken = {key.toString() for action in actions for key in action.shortcuts()}
    assert taken & set(COMMANDS_BY_KEY) == {"Ctrl+I"}


def test_a_link_is_completed_by_keys_or_a_click_and_opened(program, notes):
    notes.type("[[quay")
    assert offered(notes) == [["Quay 9 · Page · Places"]]
    notes.type("#")
    notes.press("Down", "Return")
    notes.type(" ![[dana ok")
    view = notes.find("Link to", kind=QListView)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(30, 8))
    notes.type(" [[qu")
    notes.press("Escape")
    assert (offered(notes), notes.focus()) == ([], "Notes")
    assert saved(program) == f"[[Quay 9#Tides]] ![[{DANA}]] [[qu"
    box = notes.find("Notes")
    box.select(4, 4)
    held = Qt.KeyboardModifier.ControlModifier
    QTest.mouseClick(box.viewport(), Qt.MouseButton.LeftButton, held, box.cursorRect().center())
    settle()
    assert notes.window.pages.record_id == program.record("Quay 9").id


def test_a_pasted_picture_is_undone_with_its_text(program, notes):
    notes.type("Map")
    QApplication.clipboard().setImage(picture())
    notes.press("Ctrl+V")
    assert saved(program) == "Map\n\n![[Picture.png]]"
    stored = program.campaign.picture(program.record(DANA).attached("Picture.png"))
    assert QImage.fromData(stored).pixelColor(3, 3) == QColor("teal")
    notes.press("Ctrl+Z")
    assert (saved(program), program.record(DANA).attached("Picture.png")) == ("Map", "")
    QApplication.clipboard().setText("a\tb\n1\t2\n")
    notes.press("Ctrl+V")
    assert saved(program) == "Map\n\n| a | b |\n| --- | --- |\n| 1 | 2 |"


def test_dropped_records_and_pictures_go_into_the_text(program, notes, tmp_path):
    assert drop(notes, Dragged(RECORDS, [program.record("Quay 9").id]).as_mime())
    assert saved(program) == "[[Quay 9]]"
    picture().save(str(tmp_path / "Map.bmp"))
    (tmp_path / "torn.png").write_bytes(b"not a picture")
    for name in ("Map.bmp", "torn.png"):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(tmp_path / name)])
        assert drop(notes, data)
        assert saved(program) == "[[Quay 9]]\n\n![[Map.png]]"
    assert "“torn.png” could not be read as a picture" in notes.banner()


def test_the_text_is_styled_as_it_is_typed(notes):
    notes.type("**a** %%b\nc%% d")
    box = notes.find("Notes")
    box.repaint()
    first, second = (box.document().findBlockByNumber(n).layout().formats() for n in (0, 1))
    assert [(e.start, e.length) for e in first if e.format.fontWeight() == QFont.Bold] == [(2, 1)]
    tinted = [e for e in second if e.format.background().style() != Qt.BrushStyle.NoBrush]
    assert [(each.start, each.length) for each in tinted] == [(0, 3)]


def test_notes_grow_are_typeset_when_left_and_take_one_click_to_write_in(program, notes):
    section = notes.window.findChild(NotesSection)
    least = section.box.height()
    notes.type("A **grey** wolf %%dies%%" + "\nand so" * 20)
    settle()
    assert section.box.height() > least
    notes.press("Escape")
    section.typeset()
    settle()
    assert section.reading.isVisible()
    assert "A grey wolf" in section.reading.toPlainText()
    caret = section.reading.document().find("grey wo")
    caret.clearSelection()
    point = section.reading.cursorRect(caret).center()
    QTest.mouseClick(section.reading.viewport(), Qt.MouseButton.LeftButton, pos=point)
    notes.type("o")
    assert saved(program).startswith("A **grey** woolf")
    ruleset = program.campaign.rulebook.ruleset("violence")
    card = repr(record_cards.card(program.campaign, ruleset, program.record(DANA)))
    assert "A grey woolf" in card
    assert "dies" not in card


def test_a_clue_in_typeset_notes_is_ticked_without_starting_to_write(program, notes):
    notes.type("- [ ] A key")
    notes.press("Escape")
    section = notes.window.findChild(NotesSection)
    section.typeset()
    settle()
    point = next(point for spot, point in section.reading.spots() if spot.kind == "clue")
    QTest.mouseClick(section.reading.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert saved(program) == "- [x] A key"
    assert notes.focus() != "Notes"


def test_plain_notes_read_as_they_did(program, notes):
    old = "# 2 * 3 * 4 [[sic]]"
    notes.press("Escape")
    program.campaign.commit("Old", [replace(program.record(DANA), notes=old)])
    section = notes.window.findChild(NotesSection)
    section.typeset()
    settle()
    assert section.reading.toPlainText().strip() == old
    notes.click("Notes")
    notes.type(" so")
    assert saved(program) == f"{old} so"
