"""Screens fit the smallest window, and grow with the text."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QDialog,
    QLabel,
    QSplitter,
    QTableView,
)

from gamemanager.gui import theme
from gamemanager.gui.printing.preview import PagePreview
from gamemanager.gui.widgets.dialogs import USUAL_LINE
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.violence import VIOLENCE
from tests.gui.window_driver import settle


@pytest.fixture
def small(library):
    library.window.resize(1280, 720)
    settle()
    return library


def sideways(hands):
    settle()
    areas = hands.all(kind=QAbstractScrollArea)
    return [area.accessibleName() for area in areas if area.horizontalScrollBar().maximum()]


def test_no_page_of_rules_scrolls_sideways_and_tables_fill_their_frames(small):
    small.open("Rules and tables")
    for number, title in enumerate(small.rows("Rules and tables")):
        small.cell("Rules and tables", number, 0)
        assert not sideways(small), title
        for view in small.all(kind=QTableView):
            assert view.viewport().width() - view.horizontalHeader().length() < 12, title


def test_the_three_cards_of_a_record_are_side_by_side(small):
    small.tab("Card")
    assert [paper.y() for paper in small.all(kind=PagePreview)] == [0, 0, 0]


def test_a_panel_grows_with_the_text(qapp, program, styled_app):
    usual = qapp.font()
    qapp.setFont(theme.styled(usual, 1.5))
    theme.apply(qapp, "Light")
    try:
        library = program.start()
        library.menu("Campaign", "Rename…")
        grown = 440 * QFontMetrics(qapp.font()).height() // USUAL_LINE
        assert library.panel().window.width() == grown > 540
        program.quit()
    finally:
        qapp.setFont(usual)
        theme.apply(qapp, "Light")


def test_enter_does_the_main_deed_of_a_panel_with_no_fields(
    program, library, choose_file, tmp_path
):
    program.campaign.file.path.rename(tmp_path / "Moved")
    library.enter("Age", "61")
    library.window.close()
    choose_file(tmp_path / "Stick")
    library.panel().press("Return")
    assert program.campaign.file.path == tmp_path / "Stick.campaign"


def test_the_lists_of_the_chosen_role_are_chips(program, small):
    def roles():
        return program.campaign.rulebook.rules(VIOLENCE).roles

    small.open("Rules and tables", "Agencies and roles")
    shipped = roles()
    small.cell("Roles", 1, 1)
    small.enter("Add a skill", "Knots")
    small.click(f"Remove {shipped[1].gear[0]}")
    assert (roles()[0], roles()[1].skills[-1]) == (shipped[0], "Knots")
    assert roles()[1].gear == shipped[1].gear[1:]
    small.click("Add a row")
    small.enter("Add gear", "Rope")
    assert roles()[-1].gear == ("Rope",)
    small.click("Remove the row")
    assert f"{shipped[-1].agency} · {shipped[-1].title}" in small.text()
    small.click("Reset")
    assert roles() == shipped


def test_an_effect_offers_names_where_its_number_is_a_code(program, library):
    library.open("Rules and tables", "Situations")
    library.pick("Effect", "Sets the range")
    assert library.value("Short") and not library.all("Number")
    library.click("Extreme")
    assert program.campaign.rulebook.rules(NIGHTS).situations[0].effects[0].value == 3


def test_a_tag_to_remove_is_offered(program, library):
    library.menu("Record", "Remove a tag…")
    library.panel().click("party")
    assert not program.record("Dana Okafor").tags and not library.window.findChildren(QDialog)


def test_the_tables_in_the_rules_in_brief_keep_their_columns(program, library):
    library.open("Encounters", "Cold Storage")
    library.pick("Rule system", "Pseudohistorical")
    library.click("Start the fight")
    fight = program.fight
    fight.press("Shift+F1")
    brief = fight.panel()
    labels = brief.all(kind=QLabel)
    plate = next(each for each in labels if each.text() == "Plate")
    table = [each for each in labels if each.parent() is plate.parent()]
    assert [each.text() for each in table if each.x() == plate.x()][:2] == ["Plate", "−9"]
    assert not sideways(brief)


def test_side_panes_grow_with_the_window_until_they_are_dragged(program, library):
    def panes():
        return program.library.window.findChild(QSplitter, "panes")

    usual = panes().sizes()[1]
    library.window.resize(2400, 1000)
    settle()
    assert panes().sizes()[1] > usual * 1.2
    handle = panes().handle(2)
    QTest.mousePress(handle, Qt.MouseButton.LeftButton)
    QTest.mouseMove(handle, handle.rect().center() + QPoint(-100, 0))
    QTest.mouseRelease(handle, Qt.MouseButton.LeftButton)
    chosen = panes().sizes()[1]
    assert chosen != usual
    program.restart()
    assert panes().sizes()[1] == chosen
