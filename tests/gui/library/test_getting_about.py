"""Back and forward, links, dragging, context menus, tips and search in the real window."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from gamemanager.core.value import replace
from gamemanager.gui.fight.side_picker import SidePicker
from gamemanager.gui.library.sections import SECTIONS
from gamemanager.gui.widgets import dragging
from gamemanager.gui.widgets.links import LinkLabel
from tests.gui.window_driver import CTRL, LEFT, PLAIN, choose, settle

GUN = "Vulcan Carbine PDW"


def shown(library):
    navigator = library.window.navigator
    entry = navigator.pages.record_id and library.window.campaign.index[navigator.pages.record_id]
    return navigator.section.name, entry and entry.name


def row_of(driver, view, title):
    widget = driver.find(view)
    index = widget.model().index(driver._place(view, title), 0)
    widget.scrollTo(index)
    box = widget.visualRect(index)
    return widget.viewport().mapTo(driver.window, QPoint(box.center().x(), box.bottom() - 8))


def link(driver, text):
    return next(each for each in driver.all(kind=LinkLabel) if each.text() == text)


def middle(driver, what):
    widget = driver.reach(what)
    return widget.mapTo(driver.window, widget.rect().center())


def right_click(widget, *path):
    point = QPoint(4, 4)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, event)
    settle()
    choose(path)


def tip_at(widget, point):
    QToolTip.hideText()
    QApplication.sendEvent(
        widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point))
    )
    text = QToolTip.text()
    for each in QApplication.topLevelWidgets():
        if each.windowType() == Qt.WindowType.ToolTip:
            each.close()
    settle()
    return text


@pytest.fixture
def drag(monkeypatch):
    """Presses and moves for real, then plays the desktop's part, which is missing off screen.

    Each stop gives a point when it is reached. The drag rests at all but the last, and drops there.
    It returns the words that were shown before the drop.
    """

    def run(driver, start, *stops, onto=None):
        carried, window = [], (onto or driver).window
        monkeypatch.setattr(dragging, "carry", lambda _, dragged: carried.append(dragged) or True)
        handle = driver.window.windowHandle()
        QTest.mousePress(handle, LEFT, PLAIN, start)
        QTest.mouseMove(handle, start + QPoint(30, 0))
        settle()
        data, copy = carried[0].as_mime(), Qt.DropAction.CopyAction
        for stop in stops:
            point = stop()
            for kind in (QDragEnterEvent, QDragMoveEvent)[stop is not stops[0] :]:
                QApplication.sendEvent(
                    window.windowHandle(), kind(QPointF(point), copy, data, LEFT, PLAIN)
                )
            for target in window.findChildren(dragging.DropTarget) if stop is not stops[-1] else ():
                if (timer := target.findChild(QTimer)).isActive():
                    timer.start(0)
            settle()
        words = [m.words for m in window.findChildren(dragging.DropMark) if m.isVisible()]
        drop = QDropEvent(QPointF(point), copy, data, LEFT, PLAIN)
        QApplication.sendEvent(window.windowHandle(), drop)
        QTest.mouseRelease(handle, LEFT, PLAIN, QPoint(1, 1))
        settle()
        return words

    return run


def sides(program, encounter):
    index = program.campaign.index
    return {index[each.record].name: each.side for each in program.record(encounter).roster}


def test_the_released_keys_and_remembered_place_still_work(program, library):
    names = "Agents,NPCs,Monsters,Weapons,Armour and shields,Other gear,Encounters,Hurt and dying"
    for digit, name in zip(
        "1234567890", f"{names},Everything,Rules and tables".split(","), strict=True
    ):
        library.press(f"Ctrl+{digit}")
        assert shown(library)[0] == name
    assert len({each.id for each in SECTIONS}) == len(SECTIONS)
    program.workspace.preferences.put(
        "place", ["Armour and shields", program.record("Riot shield").id]
    )
    assert shown(program.restart()) == ("Armour and shields", "Riot shield")


def test_back_and_forward_restore_the_record_and_tab_and_pass_over_the_deleted(program, library):
    library.open("Agents", "Dana Okafor")
    library.tab("History")
    library.select("Records", "Ilya Brandt")
    library.select("Records", "Ruth Calloway")
    library.tab("Violence")
    library.press("Ctrl+3")
    monster = shown(library)
    library.click("Back")
    assert shown(library) == ("Agents", "Ruth Calloway")
    program.campaign.commit("Delete", delete=[program.record("Ilya Brandt").id])
    library.press("Alt+Left")
    assert (shown(library), library.window.pages.tab) == (("Agents", "Dana Okafor"), "History")
    handle, over_list = library.window.windowHandle(), middle(library, "Records")
    QTest.mouseClick(handle, Qt.MouseButton.ForwardButton, PLAIN, over_list)
    settle()
    assert (shown(library), library.window.pages.tab) == (("Agents", "Ruth Calloway"), "Violence")
    library.press("Alt+Right")
    assert shown(library) == monster and not library.find("Forward").isEnabled()


def test_back_returns_from_a_page_to_the_table_that_opened_it(program, library):
    library.open("Weapons")
    library.click("Table")
    library.window.context.open_record(program.record(GUN).id)
    assert not library.window.navigator.is_wide
    library.press("Alt+Left")
    assert library.window.navigator.is_wide
    library.press("Alt+Right")
    assert shown(library) == ("Weapons", GUN)


def test_names_lead_from_an_encounter_to_an_agent_to_her_gun_and_back(library):
    library.open("Encounters", "Cold Storage")
    library.click(link(library, "Dana Okafor"))
    assert shown(library) == ("Agents", "Dana Okafor")
    library.click(link(library, GUN))
    assert shown(library) == ("Weapons", GUN)
    library.click(link(library, "Dana Okafor"))
    assert shown(library) == ("Agents", "Dana Okafor")


def test_records_are_dragged_to_a_side_and_between_sides(program, library, drag):
    library.open("Encounters", "Cold Storage")
    before = sides(program, "Cold Storage")
    library.open("NPCs", "Legionary")
    library.select("Records", "Samira Dol", CTRL)
    start = row_of(library, "Records", "Legionary")
    assert drag(library, start, lambda: middle(library, "Add to Agents")) == ["Add to Agents"]
    added = before | {"Legionary": "Agents", "Samira Dol": "Agents"}
    assert sides(program, "Cold Storage") == added
    assert shown(library) == ("NPCs", "Cold Storage")
    start = middle(library, link(library, "Legionary"))
    drag(library, start, lambda: middle(library, "Add to Opposition"))
    assert sides(program, "Cold Storage") == added | {"Legionary": "Opposition"}
    for step in (added, before):
        library.press("Ctrl+Z")
        assert sides(program, "Cold Storage") == step


def test_gear_is_dragged_through_the_sidebar_to_a_row_but_not_to_an_encounter(
    program, library, drag
):
    library.open("Armour and shields")
    start = row_of(library, "Records", "Riot shield")
    stops = [
        lambda: row_of(library, "Sections", "NPCs"),
        lambda: row_of(library, "Records", "Samira Dol"),
    ]
    assert drag(library, start, *stops) == ["Give to Samira Dol"]
    assert program.record("Samira Dol").inventory[-1].item.name == "Riot shield"
    library.open("Armour and shields")
    start, revision = row_of(library, "Records", "Riot shield"), program.campaign.revision
    assert drag(library, start, lambda: row_of(library, "Sections", "Encounters")) == []
    assert program.campaign.revision == revision


def test_a_fight_takes_drops_changes_sides_and_opens_records(program, library, drag):
    fight = program.begin("dana", "hound")
    window = fight.window
    library.open("NPCs")
    program.dice.load("d20 1")
    start = row_of(library, "Records", "Legionary")
    drag(library, start, lambda: row_of(fight, "Order", "Dana Okafor"), onto=fight)
    program.dice.left.clear()
    assert [each.side for each in window.fight.state.fighters] == ["Agents", "Opposition", "Agents"]
    handle, start = window.windowHandle(), row_of(fight, "Order", "Dana Okafor")
    QTest.mousePress(handle, LEFT, PLAIN, start)
    QTest.mouseMove(handle, start + QPoint(0, 40))
    picker = window.findChild(SidePicker)
    end = picker.mapTo(window, picker.box_of("Opposition").center())
    QTest.mouseMove(handle, end)
    QTest.mouseRelease(handle, LEFT, PLAIN, end)
    settle()
    assert window.fight.state.fighters[0].side == "Opposition"
    fight.click("Undo")
    assert window.fight.state.fighters[0].side == "Agents"
    fight.select("Order", "Black Hound")
    fight.press("Ctrl+O")
    assert shown(library) == ("Monsters", "Black Hound")
    log = window.log.view
    log.scrollToTop()
    line = log.visualRect(log.model().index(0, 0))
    QTest.mouseClick(log.viewport(), LEFT, PLAIN, line.topLeft() + QPoint(20, 8))
    assert shown(library) == ("Agents", "Dana Okafor")


def test_context_menus_of_a_roster_line_carried_gear_and_a_tag(program, library):
    library.open("Encounters", "Cold Storage")
    right_click(library.card("Dana Okafor").root, "Move to Opposition")
    assert sides(program, "Cold Storage")["Dana Okafor"] == "Opposition"
    library.open("Agents", "Dana Okafor")
    right_click(library.card(GUN).root, "Remove")
    assert GUN not in [c.item.name for c in program.record("Dana Okafor").inventory]
    tagged = [row.id for row in program.campaign.index.tagged("house")]
    right_click(library.find("house"), "Rename…")
    library.panel().type("ours\n")
    assert [row.id for row in program.campaign.index.tagged("ours")] == tagged
    right_click(library.find("ours"), "Take it off")
    assert tagged and not {"house", "ours"} & program.campaign.index.tags()


def test_pointing_at_a_feature_explains_it_in_a_list_and_on_a_sheet(program, library):
    rules = program.campaign.rulebook.rules(program.campaign.rulebook.ruleset("nights"))
    told = rules.feature("Auto-fire").text[:20]
    library.open("Weapons", GUN)
    rows = library.find("Records").viewport()
    assert told in tip_at(rows, rows.mapFrom(library.window, row_of(library, "Records", GUN)))
    library.open("Agents", "Dana Okafor")
    library.tab("1001 Nights")
    line = next(each for each in library.all(kind=QLabel) if "Auto-fire" in each.text())
    assert told in tip_at(line, QPoint(3, 3))


def test_search_says_where_it_found_an_injury_and_a_fight_note(program, library):
    library.fill("Search everything", "cracked")
    assert "Injury: Cracked ribs" in library.row("Records", "Dana Okafor")
    fight = program.begin("dana", "hound")
    long_note = "The Zeppelin is moored outside. " + "It creaks. " * 30
    for note in ("Dana pockets the ledger", long_note):
        fight.find("Roll or note… such as “2d6+1”").setText(note)
        fight.click("Roll or note… such as “2d6+1”")
        fight.press("Return")
    library.fill("Search everything", "LEDGER pockets")
    assert "Fight note: Dana pockets the ledger" in library.row("Records", "New encounter")
    library.fill("Search everything", "zeppelin")
    assert library.rows("Records") == ["New encounter"]
    fight.click("Undo")
    library.fill("Search everything", "zeppelin")
    assert library.rows("Records") == []


@pytest.mark.parametrize("encounter", ["The Spice Dock", "Over the Rooftops"])
def test_sides_can_be_changed_under_the_other_rule_systems(program, library, encounter):
    library.window.go_to([program.record(encounter).id])
    library.click("Start the fight")
    fight = program.fight
    before = fight.window.fight.state.fighters
    fight.select("Order", before[0].name)
    fight.menu("Combatant", "Change sides", before[-1].side)
    after = fight.window.fight.state.fighters
    assert before[0].side != before[-1].side
    assert after == (replace(before[0], side=before[-1].side), *before[1:])


def test_rows_are_dragged_from_a_table_by_a_selected_name(program, library, drag):
    library.open("Weapons")
    library.click("Table")
    for name, held in (("Axe", PLAIN), ("Baton", CTRL)):
        library.cell("Table", library.rows("Table").index(name), 0, held)
    drag(
        library,
        row_of(library, "Table", "Axe"),
        lambda: row_of(library, "Sections", "Agents"),
        lambda: row_of(library, "Records", "Zoë Marsh"),
    )
    assert [each.item.name for each in program.record("Zoë Marsh").inventory][-2:] == [
        "Axe",
        "Baton",
    ]


def test_a_drag_down_unselected_names_selects_them_and_a_click_narrows_that(library):
    library.open("Weapons")
    library.click("Table")
    handle, navigator = library.window.windowHandle(), library.window.navigator
    start, end = (row_of(library, "Table", name) for name in ("Axe", "Baton"))
    QTest.mousePress(handle, LEFT, PLAIN, start)
    QTest.mouseMove(handle, end)
    QTest.mouseRelease(handle, LEFT, PLAIN, end)
    assert navigator.chosen == [
        library.window.campaign.index.named(n)[0].id for n in ("Axe", "Baton")
    ]
    library.cell("Table", library.rows("Table").index("Baton"), 0)
    assert navigator.chosen == [library.window.campaign.index.named("Baton")[0].id]


def test_a_record_dragged_from_the_list_becomes_a_link_in_the_notes_just_left(
    program, library, drag
):
    library.open("Agents", "Dana Okafor")
    library.tab("Family and notes")
    library.fill("Notes", "Trusts")
    drag(library, row_of(library, "Records", "Ilya Brandt"), lambda: middle(library, "Notes"))
    library.pause()
    assert program.record("Dana Okafor").notes == "Trusts [[Ilya Brandt]]"
