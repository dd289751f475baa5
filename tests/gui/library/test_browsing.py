"""One page shows agent after agent, and nothing of one may pass to the next."""

from collections import Counter
from random import Random

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QWidget,
)

from gamemanager.app.library import record_edits
from gamemanager.core.value import replace
from gamemanager.gui.sheets.reusable_sheet import ReusableSheet
from gamemanager.gui.widgets.inputs.pips import Pips
from gamemanager.rulesets.nights.model.sheet import SHEET as NIGHTS_SHEET
from tests.gui.window_driver import WindowDriver

READERS = {
    QAbstractButton: lambda w: (w.text(), w.isChecked()),
    QLabel: QLabel.text,
    QLineEdit: QLineEdit.text,
    QPlainTextEdit: QPlainTextEdit.toPlainText,
    QComboBox: QComboBox.currentText,
    QAbstractSlider: QAbstractSlider.value,
}


def sheet(library):
    return library.all(kind=ReusableSheet)[0]


def on_show(library):
    page = sheet(library)
    return Counter(
        (w.accessibleName(), read(w), w.toolTip(), w.accessibleDescription())
        for w in WindowDriver(page).all(kind=QWidget)
        for kind, read in READERS.items()
        if isinstance(w, kind) and not isinstance(w, QScrollBar)
    )


def step(library, key="Down"):
    library.find("Records").setFocus()
    library.press(key)


@pytest.mark.parametrize("tab", ["Violence", "1001 Nights", "Infinitas", "Family and notes"])
def test_a_reused_page_is_the_same_as_one_built_afresh(program, library, tab):
    campaign, ilya = program.campaign, program.record("Ilya Brandt")
    figures = NIGHTS_SHEET.of(ilya)
    giant = replace(figures, attributes={"Power": 8}, skills={"Knots": 2}, house=True)
    odd = [
        replace(NIGHTS_SHEET.put(ilya, giant), id="giant", name="Giant", dead=True, tags=("a",)),
        replace(ilya, id="blank", name="Blank", profiles={}, inventory=(), age=None),
    ]
    campaign.commit("Add", odd)
    record_edits.roll_agents(campaign, 1, Random(4))
    library.cell("Records", 0, 0)
    library.tab(tab)
    step(library)
    page, reused = sheet(library), []
    step(library, "Up")
    for _ in library.rows("Records"):
        assert sheet(library) is page
        reused.append(on_show(library))
        step(library)
    for expected in reversed(reused[:-1]):
        sheet(library).is_used = True
        step(library, "Up")
        assert on_show(library) == expected


def test_edits_and_rolls_on_a_reused_page_are_for_whom_it_shows(program, library):
    dana, page = program.record("Dana Okafor"), sheet(library)
    step(library)
    assert sheet(library) is page
    library.enter("Add a trait", "Left-handed")
    library.pick("Reroll", "Family")
    assert "Ilya Brandt" in library.panel().text()
    library.panel().click("Cancel")
    library.pick("Add to encounter", "Over the Rooftops")
    assert "Left-handed" in program.record("Ilya Brandt").profiles["violence"]["traits"]
    assert program.record("Over the Rooftops").roster[-1].record != dana.id
    assert program.record("Dana Okafor") == dana


def test_unsaved_typing_and_its_undo_stay_with_their_record(program, library):
    dana, ilya = program.record("Dana Okafor"), program.record("Ilya Brandt")
    library.click("Role")
    library.press("Ctrl+A")
    library.type("one two three four five six seven eight nine ten eleven twelve")
    library.press("Esc", "Down")
    assert library.value("Role") == ilya.role
    assert program.record("Dana Okafor").role.endswith("twelve")
    for _ in range(12):
        if program.record("Dana Okafor") != dana:
            library.press("Ctrl+Z")
        assert program.record("Ilya Brandt") == ilya
    assert program.record("Dana Okafor") == dana


def test_a_half_typed_line_and_an_uncovered_secret_do_not_follow(library):
    library.fill("Record an experience…", "Saw the")
    step(library)
    assert library.value("Record an experience…") == ""
    library.click("Show")
    assert library.all("GM’s secret")
    step(library)
    assert not library.all("GM’s secret")


def test_an_open_panel_does_not_follow(program, library):
    ilya = program.record("Ilya Brandt")
    library.tab("1001 Nights")
    step(library)
    step(library, "Up")
    library.pick("Roll", "Under Violence")
    panel, page = library.panel(), sheet(library)
    library.activate()
    step(library)
    assert library.value("Name") == "Ilya Brandt"
    assert sheet(library) is not page
    assert "Dana Okafor" in panel.window.windowTitle()
    panel.press("Esc")
    assert program.record("Ilya Brandt") == ilya


def test_browsing_writes_nothing(program, library):
    library.tab("1001 Nights")
    revision = program.campaign.revision
    for key in ("Down", "Down", "Down", "Up"):
        step(library, key)
        assert library.all(kind=Pips)
    assert program.campaign.revision == revision


@pytest.mark.parametrize(("saved", "title"), [("1001 Nights", "1001 Nights"), ("card", "Card")])
def test_the_last_tab_is_read_by_its_id_or_its_released_title(program, library, saved, title):
    preferences = library.window.context.preferences
    preferences.put("tab", saved)
    library.open("Monsters", "Mi-Go")
    assert library.window.pages.tab == title
    library.tab("Notes")
    assert preferences.get("tab", "") == "notes"
    library.open("Agents", "Dana Okafor")
    assert library.window.pages.tab == "Family and notes"
