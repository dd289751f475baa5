"""Nothing moves under the pointer, Tab is quick, and a screen reader is told the truth."""

import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QWidget

from gamemanager.gui.widgets.inputs.pips import Pips
from gamemanager.rulesets.nights.model.sheet import SHEET as NIGHTS_SHEET
from gamemanager.rulesets.violence.model.profiles import sheet_of
from tests.gui.window_driver import WindowDriver

Role, Text = QAccessible.Role, QAccessible.Text


def heard(widget):
    return QAccessible.queryAccessibleInterface(widget)


def check_for_a_screen_reader(screen):
    """Returns the roles that it met, so that the caller knows that the checks had work to do."""
    roles = set()
    for widget in screen.all(kind=QWidget):
        face = heard(widget)
        name = face.text(Text.Name)
        roles.add(face.role())
        assert not re.search("<qt>|<br>|&amp;|&lt;", name + face.text(Text.Description)), name
        if isinstance(widget, Pips):
            told = f"{face.valueInterface().currentValue()} of "
            assert face.role() == Role.Slider
            assert face.text(Text.Description).startswith(told)
        if not isinstance(widget, QAbstractButton) or widget.inherits("QTableCornerButton"):
            continue  # a table is read as its cells
        shown = widget.text().replace("&&", "&")
        assert re.search(r"\w", name), f"{widget} in {widget.parent()} has no name in words"
        if shown in getattr(widget, "wordings", ()) and shown.isalpha():
            assert shown in name
        if face.role() == Role.RadioButton:
            others = widget.parentWidget().findChildren(QAbstractButton)
            others = [heard(each) for each in others if each.isVisible()]
            assert all(each.role() == Role.RadioButton for each in others), name
            assert sum(each.state().checked for each in others) <= 1, name
    return roles


@pytest.fixture
def announced(monkeypatch):
    said = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: said.append(e.message()))
    return said


def stops(library):
    library.find("Portrait").setFocus()
    names = []
    while library.window.pages.isAncestorOf(library.window.focusWidget()):
        names.append(library.focus())
        library.press("Tab")
        assert len(names) < 100
    return names


def places(library, *names):
    return [library.find(name, 0, QWidget).mapTo(library.window, QPoint()) for name in names]


def test_show_is_called_show_and_a_single_choice_is_radio_buttons(program, library):
    assert heard(library.find("Show")).text(Text.Name) == "Show"
    library.click("Show")
    assert heard(library.find("Hide")).text(Text.Name) == "Hide"
    assert heard(library.find("Trained", 0)).role() == Role.RadioButton
    fight = program.begin("dana", "hound")
    assert heard(fight.find("Shoot")).role() == Role.RadioButton
    assert heard(fight.find("Evasion −4")).role() == Role.CheckBox


def test_a_screen_reader_reads_and_sets_dots(program, library):
    library.tab("1001 Nights")
    library.dot("Melee", 4)
    value = heard(library.find("Melee", kind=Pips)).valueInterface()
    assert (value.currentValue(), value.minimumValue(), value.maximumValue()) == (4, 0, 5)
    value.setCurrentValue(2)
    assert NIGHTS_SHEET.of(program.record("Dana Okafor")).skills["Melee"] == 2


def test_results_are_announced(program, library, announced):
    library.enter("Age", "x")
    assert "“x” is not a whole number" in announced[-1]
    library.click("Roll a check")
    program.dice.load("d20 17")
    library.panel().press("Return")
    assert any("17" in each for each in announced[-2:])
    library.panel().click("Done")
    fight = program.begin("dana", "hound")
    announced.clear()
    fight.press("S", "Return")
    assert fight.rows("Log")[-1] in "\n".join(announced)
    fight.press("N")
    assert "Black Hound" in announced[-1]


@pytest.mark.parametrize(("tab", "most"), [("Violence", 32), ("1001 Nights", 24)])
def test_the_tab_order_is_short_and_the_same_backwards(library, tab, most):
    library.tab(tab)
    names = stops(library)
    assert names[:6] == ["Portrait", "Name", "Agency", "Role", "Age", "Add a tag"]
    assert len(names) <= most, names
    for name in reversed(names):
        library.press("Shift+Backtab")
        assert library.focus() == name


def test_arrows_move_among_chips_and_delete_removes_one(program, library):
    def traits():
        return sheet_of(program.record("Dana Okafor")).traits

    before = traits()
    library.enter("Add a trait", "Tall, Wry")
    library.press("Left", "Left")
    assert library.focus() == "Remove Tall"
    library.press("Delete")
    assert (traits(), library.focus()) == ((*before, "Wry"), "Remove Wry")
    library.press("Delete")
    assert (traits(), library.focus()) == (before, "Add a trait")
    library.type("ab")
    library.press("Left", "Delete", "Return")
    assert traits() == (*before, "a")


def test_arrows_choose_a_segment_and_tab_returns_to_the_chosen_one(program, library):
    library.click("None", 0)
    library.find("Add a trait").setFocus()
    library.press("Tab", "Right")
    assert sheet_of(program.record("Dana Okafor")).shooting
    library.press("Tab", "Shift+Backtab")
    assert library.focus() == "Trained"


def test_arrows_reach_everything_on_a_card(program, library):
    library.tab("1001 Nights")
    library.find("Power", kind=Pips).setFocus()
    card = library.card("Power")
    reached = set()
    for _ in (controls := card.all(kind=(QAbstractButton, Pips))):
        library.press("Down")
        reached.add(library.window.focusWidget())
    assert reached == set(controls)
    library.enter("Add gear…", "rope")
    library.find("More about Rope").setFocus()
    library.press("Delete")
    assert "Rope" not in [copy.item.name for copy in program.record("Dana Okafor").inventory]
    assert library.focus() == "In hand"  # the first of those left


def test_a_first_edit_moves_nothing(library):
    library.open("NPCs")
    library.click("New NPC")
    for tab, name, edit in (
        ("Violence", "Trained", lambda: library.click("Trained", 0)),
        ("1001 Nights", "Power", lambda: library.dot("Power", 4)),
        ("Infinitas", "Raise Points", lambda: library.click("Raise Points")),
    ):
        library.tab(tab)
        assert "plain defaults" in library.text()
        before = places(library, name)
        edit()
        assert "plain defaults" not in library.text()
        assert places(library, name) == before


@pytest.mark.parametrize(
    ("place", "control", "neighbours"),
    [
        (("Monsters", "Mi-Go"), "Always hit, with no roll", ["Never"]),
        (("Monsters", "Mi-Go"), "house", ["+1 for each earlier roll"]),
        (("Agents", "Ilya Brandt"), "Show", []),
    ],
)
def test_a_switch_moves_neither_itself_nor_its_neighbours(library, place, control, neighbours):
    library.open(*place)
    switch = library.reach(WindowDriver(library.window.pages).find(control, 0))
    library.wheel(switch)  # clear of the edge, from which a click would scroll it
    before = places(library, switch, *neighbours)
    library.click(switch)
    assert places(library, switch, *neighbours) == before


def test_an_armed_but_untrained_npc_is_not_warned_of(library):
    def warnings():
        library.open("Encounters", "Cold Storage")
        return WindowDriver(library.window.pages).text().count("No figures")

    library.open("NPCs")
    library.click("New NPC")
    library.enter("Name", "Guard")
    library.enter("Add gear…", "rifle")
    warnings()
    library.enter("Add to Opposition", "Guard")
    assert warnings() == 0
    library.open("NPCs", "Guard")
    library.tab("1001 Nights")
    library.dot("Power", 4)
    assert warnings() == 1  # trained under other rules, and perhaps overlooked under these
    library.open("NPCs", "Guard")
    library.tab("Violence")
    library.click("Keep them")
    assert warnings() == 0
