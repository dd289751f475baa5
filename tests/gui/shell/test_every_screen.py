"""What every screen owes its user."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLabel, QScrollArea, QWidget

from gamemanager.gui import theme
from gamemanager.gui.systems.nights.rule_pages import PAGES
from gamemanager.rulesets.violence.model.profiles import sheet_of
from tests.gui.shell.test_manners import Role, check_for_a_screen_reader
from tests.gui.systems.nights_fight import open_sheet

MARKUP = "<b>R&D</b>"
LONG = "W" * 200


def screens(program, name="Dana Okafor"):
    """Goes to each kind of screen in turn. An agent and an encounter go by `name`."""
    library = program.library
    QApplication.clipboard().setText(name)
    library.click("Name")
    library.press("Ctrl+A", "Ctrl+V")
    library.click("More about Vulcan Carbine PDW")
    yield library
    library.tab("Family and notes")
    yield library
    library.tab("Violence")
    for place in (
        ("Monsters", "Mi-Go"),
        ("Weapons", "Rifle"),
        ("Armour and shields", "Riot shield"),
        ("Rules and tables", "Settings"),
        ("Rules and tables", "Family"),
        ("Encounters", "Cold Storage"),
    ):
        library.open(*place)
        yield library
    library.click("Name")
    library.press("Ctrl+A", "Ctrl+V")
    library.click("Start the fight")
    yield library
    fight = program.fight
    yield fight
    program.dice.load("d20 20, 1, 1, 1, 1, 1")
    fight.click("Begin")
    for key in "SMUTCE":
        fight.press(key)
        yield fight
    yield fight.panel()
    fight.panel().click("Cancel")
    fight.press("M", "D")
    yield fight
    fight.press("Esc", "Ctrl+E")
    yield fight
    fight.fill(f"Experience for {name}", "x")
    yield fight
    yield from nights_screens(program, name)
    yield from time_screens(program, name)
    yield from infinitas_screens(program, name)


def time_screens(program, name):
    library = open_sheet(program, "Agents", name)
    library.pick("+ Critical", "Severed leg")
    library.dot("Fortitude", 1)
    yield library
    library.open("Hurt and dying")
    for tab in ("Infinitas", "History"):
        library.tab(tab)
        yield library
    library.click("Pass time")
    panel = library.panel()
    yield panel
    panel.click("Roll to treat…")
    yield panel.panel()
    panel.panel().press("Esc")
    panel.click("Dies")
    yield panel
    panel.click("Cancel")
    for page in ("This campaign", "Harm tables", "Gear classes", "Weapon against weapon"):
        library.open("Rules and tables", page)
        yield library


def infinitas_screens(program, name):
    library = program.library
    for page in ("Ways of contending", "Presets"):
        library.open("Rules and tables", page)
        yield library
    library.open("Encounters", "Over the Rooftops")
    library.click("Start the fight")
    fight = program.fight
    fight.enter("Add a combatant", name[:8])
    fight.click("Each for themselves")
    fight.pick("More about Ilya Brandt", "Side with Zoë")
    yield fight
    fight.pick(f"More about {name}", "Record a death")
    yield fight.panel()
    fight.panel().type("Sam\n")
    fight.enter("Add a combatant", "4 hound")
    yield fight


def nights_screens(program, name):
    library = open_sheet(program, "Agents", name)
    library.pick("+ Critical", "Shattered arm")
    library.pick("+ Add a talent", "The Judge’s Sword", "Her Sword")
    library.click("Specialisations of Observation")
    yield library
    library.click("Roll Melee")
    yield library
    library.click("Again…")
    yield library.panel()
    library.panel().press("Esc")
    yield open_sheet(program, "Monsters", "Mi-Go")
    for page in PAGES:
        library.open("Rules and tables", page.title)
        yield library
    library.open("Encounters", "The Spice Dock")
    library.click("Start the fight")
    fight = program.fight
    fight.press("Return", "D")
    yield fight
    fight.press("Return", "4", "Return", "1", "Return", "C")
    yield fight
    fight.click("Cancel")
    fight.select("Order", name)
    fight.press("O")
    for keys in ("A", "F", "U", "M2", "R", "H", "K", "L", "P3", "J"):
        fight.press(*keys)
        yield fight
    fight.press("E")
    yield fight.panel()
    fight.panel().click("Cancel")
    fight.select("Order", "Ilya Brandt")
    fight.press("O", "G")
    yield fight


def test_controls_read_aloud_models_are_sound_and_markup_stays_text(
    program, library, qtmodeltester
):
    labelled, roles = 0, set()
    for screen in screens(program, MARKUP):
        roles |= check_for_a_screen_reader(screen)
        for widget in screen.all(kind=QWidget):
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                assert widget.accessibleName(), f"{widget} in {screen.text()[:200]}"
            if isinstance(widget, QLabel) and "<b>" in widget.text().lower():
                assert widget.textFormat() == Qt.TextFormat.PlainText
                labelled += 1
            if hasattr(widget, "shortcut"):
                assert widget.shortcut().isEmpty(), widget.text()
            assert "<b>" not in widget.toolTip()
            if widget.property("look") == "heading" and len(widget.text()) < 24:
                assert widget.width() >= widget.sizeHint().width(), widget.text()
        for view in screen.all(kind=QAbstractItemView):
            if view.accessibleName():
                qtmodeltester.check(view.model())
        shown = {w for w in QApplication.topLevelWidgets() if w.isVisible() and not w.parent()}
        assert shown <= {library.window, *library.window.fights.by_fight.values()}
    assert labelled
    assert {Role.Slider, Role.RadioButton, Role.CheckBox} <= roles
    assert MARKUP in program.fight.log()


@pytest.fixture
def large_text(qapp, styled_app):
    usual = qapp.font()
    qapp.setFont(theme.styled(usual, 1.5))
    theme.apply(qapp, "Light")
    yield
    qapp.setFont(usual)
    theme.apply(qapp, "Light")


def test_a_long_name_in_large_text_fits_a_small_window(large_text, program, library):
    for screen in screens(program, LONG):
        if screen.window.width() > 1280:
            screen.window.resize(1280, 720)
            screen.press("Shift")
        assert screen.window.width() <= 1280
        for area in screen.all(kind=QScrollArea):
            assert not area.horizontalScrollBar().maximum(), screen.text()[:400]
        for name in screen.all("Name"):
            assert name.width() > 200
            assert name.height() >= name.sizeHint().height()
        for button in screen.all("Open fire"):
            assert button.width() >= button.sizeHint().width()


def test_a_harm_table_is_as_tall_as_its_rows(library):
    library.open("Monsters", "Mi-Go")
    view = library.find("Harm table")
    for width in (1000, 1600, 1280):
        library.window.resize(width, 720)
        library.press("Shift", "Shift")
        assert 0 <= view.viewport().height() - view.verticalHeader().length() < 16
        assert view.columnWidth(1) > 150
        assert library.find("Add a row").parentWidget().y() >= view.geometry().bottom()


def test_the_reason_for_a_refusal_is_in_view_in_a_crowd(program, library):
    fight = program.begin("ilya", "20 hound")
    fight.press("T")
    fight.within("Zone of Black Hound 1").click("Clear")
    reason = fight.card("Choose a zone for at least one combatant.")
    assert not reason.root.visibleRegion().isEmpty()


@pytest.mark.parametrize("leave", ["close", "button", "record"])
def test_the_field_being_typed_in_is_kept(program, library, leave):
    def type_and_leave(start, text):
        program.library.open("Monsters", "Mi-Go")
        start(program.library)
        program.library.type(text)
        if leave == "close":
            program.restart()
        elif leave == "button":
            program.library.click("Add a table")
        else:
            program.library.open("Monsters", "The Dead")

    type_and_leave(lambda hands: hands.fill("Table dice", "d1", nth=0), "00")
    type_and_leave(lambda hands: hands.fill("Add a tag", ""), "fungus")
    type_and_leave(lambda hands: hands.cell(hands.all("Harm table")[0], 0, 1, double=True), "Ow")
    monster = program.record("Mi-Go")
    table = sheet_of(monster).block.tables[0]
    assert (table.dice, monster.tags[-1:], table.rows[0].text) == ("d100", ("fungus",), "Ow")


def test_the_wheel_scrolls_past_fields_without_changing_them(program, library):
    library.open("Monsters", "Mi-Go")
    before = program.record("Mi-Go")
    for field in ("Evasion", "Shot, Injured", "Melee dice"):
        library.wheel(field)
        assert library.focus() == "Records"
    assert program.record("Mi-Go") == before


def test_tab_goes_through_the_panes_from_left_to_right(program, library):
    def tour(hands, start):
        hands.find(start).setFocus()
        names = [start]
        for _ in range(200):
            hands.press("Tab")
            if hands.focus() == start:
                return names
            names.append(hands.focus())
        raise AssertionError(f"Tab is trapped among {set(names[-5:])}")

    def in_order(names, *wanted):
        assert [name for name in names if name in wanted] == list(wanted), names

    library.enter("Add a skill", "Knots")
    library.enter("Add gear…", "rope")
    in_order(
        tour(library, "Sections"),
        *("Filter", "Records", "Portrait", "Name", "Age", "Add a tag", "Roll", "Add a skill"),
        *("Add a trait", "Dictate", "More about Rope", "Add gear…"),
    )
    fight = program.begin("dana", "hound")
    fight.press("M", "S")
    in_order(
        tour(fight, "Order"),
        *("Add a combatant", "Shoot", "Target", "Shots", "Fire", "Log", "Next turn"),
    )
