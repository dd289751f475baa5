"""Reads the notebook as a GM would: by pointing and clicking at words."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from gamemanager.core.records.record_types import Evening, Page
from gamemanager.gui.notebook.reading.live_view import LiveView
from gamemanager.gui.notebook.reading.popover import Popover
from tests.gui.window_driver import WindowDriver, _click_at, settle


def write(program, name, notes, **fields):
    page = Page(name=name, notes=notes, **fields)
    program.campaign.commit("Add", [page])
    return page


def read(program, name, notes, **fields):
    """Adds a page, and opens it."""
    page = write(program, name, notes, **fields)
    program.library.window.banner.hide()  # or the first click would move the page
    program.library.open("Notebook", name)
    return page


def view(library) -> LiveView:
    (found,) = library.all(kind=LiveView)
    found.set_all()
    settle()
    return found


def shown(library) -> str:
    return view(library).toPlainText().replace("\ufffc", "").replace("\u2060", "")


def _point(reader, words) -> QPoint:
    cursor = reader.document().find(words)
    assert not cursor.isNull(), f"no “{words}” in {reader.toPlainText()!r}"
    cursor.setPosition(cursor.selectionStart() + 1, QTextCursor.MoveMode.MoveAnchor)
    return reader.cursorRect(cursor).center()


def click_words(library, words):
    reader = view(library)
    library.activate()
    _click_at(reader.viewport(), _point(reader, words))


def click_clue(library, nth):
    reader = view(library)
    library.activate()
    _click_at(reader.viewport(), [at for spot, at in reader.spots() if spot.kind == "clue"][nth])


def point_at(library, words) -> WindowDriver:
    """Rests the pointer on some words, and returns the preview that comes up."""
    reader, window = view(library), library.window
    QTest.mouseMove(window.windowHandle(), reader.viewport().mapTo(window, _point(reader, words)))
    assert reader.preview_timer.isActive()
    reader.preview_timer.timeout.emit()
    settle()
    return popover(library)


def popover(library) -> WindowDriver:
    (found,) = library.all(kind=Popover)
    return WindowDriver(found)


def journal(program) -> list[tuple[str, str, bool]]:
    campaign = program.campaign
    records = campaign.readable(campaign.index.of_kinds(["evening"]))
    entries = (each for record in records if isinstance(record, Evening) for each in record.entries)
    return [(each.category, each.text, each.public) for each in entries]
