"""Typing is saved at a pause, is never lost, and is undone a few words at a time."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gamemanager.core.records.record_types import Relative
from gamemanager.storage.failures import NotSaved
from tests.gui.window_driver import settle
from tests.support import record

DANA = "Dana Okafor"
STORY = "The ferry leaves at dawn with two crates of tallow aboard"
STEPS = [
    "",
    "The ferry leaves ",
    "The ferry leaves at dawn with ",
    "The ferry leaves at dawn with two crates of ",
    STORY,
]


@pytest.fixture
def notes(program, library):
    """The main window, with the caret in Dana's empty notes."""
    program.campaign.commit("Clear", [replace(program.record(DANA), notes="")])
    library.open("Agents", DANA)
    library.tab("Family and notes")
    library.click("Notes")
    return library


@pytest.fixture
def elsewhere(program, opener):
    """Reads or changes a record in the file, as another program would."""

    def visit(name=DANA, **changes):
        with closing(opener.open(program.campaign.file.path)) as other:
            other.commit("Elsewhere", [replace(record(other, name), **changes)])
            return record(other, name)

    return visit


def status(library):
    return library.window._saved.text()


def after_each(library, box, key, times):
    seen = []
    for _ in range(times):
        library.press(key)
        seen.append(library.value(box))
    return seen


def test_typing_is_saved_once_at_a_pause_and_only_then_called_saved(
    program, notes, elsewhere, qtbot
):
    revision = program.campaign.revision
    box = notes.find("Notes")
    QTest.keyClicks(box, STORY)  # with no turn of the event loop, so no pause however slow
    assert (program.campaign.revision, status(notes)) == (revision, "Saving…")
    qtbot.waitUntil(lambda: status(notes) == "Saved")
    assert program.campaign.revision == revision + 1
    assert elsewhere().notes == STORY


def test_typing_that_never_pauses_is_saved_too(program, notes, qtbot):
    pause, longest = notes.window.pages.typing.findChildren(QTimer)
    assert pause.interval() < 1000 < longest.interval() <= 5000
    pause.setInterval(600_000)
    longest.setInterval(50)
    qtbot.waitUntil(lambda: notes.type("a") or program.record(DANA).notes != "")


@pytest.mark.parametrize(
    "leave",
    [
        lambda library: library.press("Tab"),
        lambda library: library.press("Esc"),
        lambda library: library.press("Ctrl+2"),
        lambda library: library.press("Ctrl+N"),
        lambda library: library.tab("Card"),
        lambda library: library.click("Add a relative"),
        lambda library: library.menu("Record", "Duplicate"),
        lambda library: library.select("Records", library.rows("Records")[-1]),
    ],
)
def test_typing_is_saved_before_anything_else_is_done(notes, elsewhere, leave):
    QTest.keyClicks(notes.find("Notes"), "Owes Ilya")
    leave(notes)
    assert elsewhere().notes == "Owes Ilya"


def test_a_shortcut_sees_what_has_just_been_typed_and_closing_keeps_it(program, notes):
    notes.type("Owes Ilya")
    notes.press("Ctrl+D")
    assert program.campaign.get(notes.window.records.chosen[0]).notes == "Owes Ilya"
    notes.fill("Name", "Tw")
    notes.type("in")
    program.restart()
    assert program.record("Twin").notes == "Owes Ilya"


def test_undo_goes_back_by_words_then_into_the_library_and_redo_retraces_it(program, notes):
    notes.click("Dead")
    notes.click("Notes")
    notes.type(STORY)
    assert after_each(notes, "Notes", "Ctrl+Z", 4) == STEPS[-2::-1]
    assert notes.value("Dead")
    notes.press("Ctrl+Z")
    assert not notes.value("Dead")
    assert after_each(notes, "Notes", "Ctrl+Y", 5) == STEPS
    assert notes.value("Dead")
    assert program.record(DANA).notes == STORY


def test_a_key_after_undo_costs_only_the_words_that_were_undone(program, notes):
    notes.type(STORY)
    notes.press("Ctrl+Z")
    notes.type("wax")
    assert notes.value("Notes") == STEPS[3] + "wax"
    assert after_each(notes, "Notes", "Ctrl+Z", 2) == [STEPS[3], STEPS[2]]
    assert after_each(notes, "Notes", "Ctrl+Y", 3)[1:] == [STEPS[3] + "wax"] * 2


def test_undo_goes_by_words_after_leaving_the_record_and_in_order(program, notes):
    notes.type(STORY)
    notes.click("Add a relative")
    relatives = len(program.record(DANA).family)
    notes.open("Weapons")
    notes.press("Ctrl+Z")
    assert (len(program.record(DANA).family), program.record(DANA).notes) == (relatives - 1, STORY)
    notes.open("Weapons")
    notes.menu("Edit", "Undo")
    assert (notes.value("Name"), program.record(DANA).notes) == (DANA, STEPS[3])
    notes.press("Ctrl+Y", "Ctrl+Y")
    assert (len(program.record(DANA).family), program.record(DANA).notes) == (relatives, STORY)


def test_a_one_line_field_undoes_by_words(notes):
    role = notes.value("Role")
    notes.fill("Role", STORY)
    assert after_each(notes, "Role", "Ctrl+Z", 4) == [*STEPS[3:0:-1], role]


@pytest.mark.parametrize("box", ["Such as “Pick the lock”", "Roll or note… such as “2d6+1”"])
def test_a_box_in_a_fight_undoes_its_words_before_the_fight(program, library, box):
    fight = program.begin("dana", "hound")
    fight.press("C")
    log = fight.log()
    fight.fill(box, STORY)
    assert after_each(fight, box, "Ctrl+Z", 4) == STEPS[-2::-1]
    assert after_each(fight, box, "Ctrl+Y", 4) == STEPS[1:]
    assert fight.log() == log
    fight.press(*["Ctrl+Z"] * 5)
    assert fight.log() != log


@pytest.mark.parametrize("noticed", [True, False])
def test_a_change_from_elsewhere_keeps_both_texts(program, notes, elsewhere, noticed):
    notes.type("Middle.")
    notes.press("Tab")
    notes.click("Notes")
    notes.press("Ctrl+End")
    QTest.keyClicks(notes.find("Notes"), " Mine")
    elsewhere(notes="Theirs \U0001f3b2. Middle.", role="Pilot")
    if noticed:
        program.campaign.refresh()
    notes.type(".")
    notes.press("Tab")
    assert (elsewhere().notes, elsewhere().role) == ("Theirs \U0001f3b2. Middle. Mine.", "Pilot")


def test_typing_follows_its_row_when_a_change_from_elsewhere_rebuilds_the_list(
    program, notes, elsewhere
):
    elsewhere(family=(Relative("Aunt", "Bea"),))
    program.campaign.refresh()
    settle()
    notes.click("Relative’s name")
    notes.press("End")
    QTest.keyClicks(notes.find("Relative’s name"), "trix")
    elsewhere(family=(Relative("Son", "Al"), Relative("Aunt", "Bea")))
    program.campaign.refresh()
    settle()
    notes.type(" O")
    notes.press("Tab")
    assert [each.name for each in elsewhere().family] == ["Al", "Beatrix O"]
    QTest.keyClicks(notes.reach("Relative’s name", 0), "Old ")
    elsewhere(family=())
    program.campaign.refresh()
    settle()
    assert "Old " in notes.banner()
    assert "Old " in QApplication.clipboard().text()


def test_typing_that_is_refused_stays_and_is_saved_later(program, notes, elsewhere, monkeypatch):
    def refuse(callback):
        raise NotSaved("Not saved: the disk is busy.")

    with monkeypatch.context() as patch:
        patch.setattr(program.campaign.file, "write", refuse)
        notes.type("Owes Ilya")
        notes.press("Tab")
        assert (notes.value("Notes"), status(notes)) == ("Owes Ilya", "Not saved")
    program.restart()
    assert elsewhere().notes == "Owes Ilya"


def test_closing_on_refused_typing_stops_once_to_say_where_it_is(program, notes, monkeypatch):
    def refuse(callback):
        raise NotSaved("Not saved: the disk is busy.")

    monkeypatch.setattr(program.campaign.file, "write", refuse)
    notes.type("Owes Ilya")
    assert not notes.window.close()
    assert "clipboard" in notes.banner()
    assert QApplication.clipboard().text() == "Owes Ilya"
    assert status(notes) != "Saved"


def test_typing_in_a_locked_file_reaches_it_once_it_is_free(program, notes, elsewhere):
    program.campaign.file.watch()
    with closing(sqlite3.connect(program.campaign.file.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        notes.type(STORY)
        notes.pause()
        assert status(notes) != "Saved"
        notes.press("Ctrl+Z")
    program.restart()
    assert elsewhere().notes == STEPS[3]


def test_pasted_text_is_taken_as_it_looks(program, notes):
    def paste(box, text):
        QApplication.clipboard().setText(text)
        notes.click(box)
        notes.press("Ctrl+A", "Ctrl+V", "Tab")

    paste("Notes", "A \ufb01re\xad.\nTwo")
    paste("Age", "\u200b41\xa0")
    paste("Name", "Ser\xad\ngeant\xa0Ri\ufb02e\r\nVoll\n")
    voll = program.record("Sergeant Rifle Voll")
    assert (voll.name, voll.age, voll.notes) == ("Sergeant Rifle Voll", 41, "A fire.\nTwo")
