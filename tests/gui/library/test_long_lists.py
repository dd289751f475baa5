"""Lists change their rows in place, and a long one starts with only its top."""

from random import Random

import pytest
from PySide6.QtCore import Qt

from gamemanager.app.campaign.indexing import record_index
from gamemanager.gui.library import record_list
from gamemanager.gui.widgets.lists.listing import Listing, ListingView
from tests.gui.window_driver import settle
from tests.storage.other_programs import edit, locked

PARTY = ["Dana Okafor", "Ilya Brandt", "Ruth Calloway", "Zoë Marsh"]


def changes_to(model):
    heard = []
    model.modelReset.connect(lambda: heard.append("reset"))
    model.rowsInserted.connect(lambda _, first, last: heard.append(("in", first, last)))
    model.rowsRemoved.connect(lambda _, first, last: heard.append(("out", first, last)))
    return heard


def test_trashing_and_undoing_move_only_that_row(program, library):
    library.select("Records", "Ilya Brandt")
    heard = changes_to(library.find("Records").model())
    library.menu("Record", "Move to the trash")
    assert heard == [("out", 1, 1)] and library.value("Name") == "Ruth Calloway"
    program.campaign.undo()
    edit(program.campaign, "Zoë Marsh", role="Chief")
    assert heard == [("out", 1, 1), ("in", 1, 1)]
    assert library.rows("Records") == PARTY and "Chief" in library.row("Records", "Zoë Marsh")


def test_any_new_list_is_shown_and_selected_by_the_rules_of_a_model(styled_app, qtmodeltester):
    view, chance = ListingView("Letters", Listing), Random(1)
    qtmodeltester.check(view.listings)
    view.setSelectionMode(view.SelectionMode.ExtendedSelection)
    picked = []
    view.picked.connect(lambda: picked.append(True))
    for _ in range(100):
        items = chance.choices("abc", k=chance.randrange(7))
        rows = [row for row in range(len(items)) if chance.random() < 0.5]
        view.show_items(items, rows)
        assert [view.listings.index(row).data() for row in range(len(items))] == items
        assert sorted(each.row() for each in view.selectedIndexes()) == rows
        assert view.currentIndex().row() in (rows or [-1])
    assert view.verticalHeader().count() == len(items) and not picked


@pytest.mark.parametrize("left_on", ["Ilya Brandt", "Zoë Marsh"])
def test_a_large_library_lists_its_top_first_and_then_the_rest(
    program, library, monkeypatch, left_on
):
    library.select("Records", left_on)
    monkeypatch.setattr(record_index, "LOADED_AT_ONCE", 0)
    monkeypatch.setattr(record_list, "FIRST_ROWS", 2)
    program.restart()
    window = program.workspace.show(program.workspace.opener.open(program.campaign.file.path))
    assert program.library.rows("Records") == PARTY[:2] and not window.campaign.index.is_loaded
    settle()
    assert program.library.rows("Records") == PARTY and program.library.value("Name") == left_on


def test_records_can_be_browsed_and_searched_under_a_lock(program, library):
    with locked(program.campaign.file.path, "EXCLUSIVE"):
        library.select("Records", "Ruth Calloway")
        assert library.value("Name") == "Ruth Calloway"
        library.fill("Filter", "zoe")
        assert library.rows("Records") == ["Zoë Marsh"] and "busy" not in library.banner()


def test_shift_selects_from_the_chosen_record_after_a_change_of_section(library):
    library.select("Records", "Zoë Marsh")
    library.open("Monsters")
    library.select("Records", library.rows("Records")[1], Qt.KeyboardModifier.ShiftModifier)
    assert "2 records selected" in library.text()
