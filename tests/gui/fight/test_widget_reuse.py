"""The action panel lasts from turn to turn, and must carry nothing over."""

import itertools
from random import Random

import pytest
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLineEdit

from gamemanager.core.combat.logs.log import LogLine
from gamemanager.gui.widgets.painting.log_lines import Typeset
from gamemanager.gui.widgets.painting.text_painter import text_painter
from tests.gui.window_driver import WindowDriver


def on_show(fight):
    page = WindowDriver(fight.window.action_area.page)
    return page.text(), [
        (
            control.accessibleName(),
            page.value(control),
            control.isEnabled(),
            control.toolTip(),
            control.sizeHint().width() if control.inherits("QPushButton") else None,
            [control.itemText(n) for n in range(control.count())]
            if isinstance(control, QComboBox)
            else getattr(control, "key", ""),
        )
        for control in page.all()
    ]


@pytest.mark.parametrize("rules", ["Violence", "1001 Nights"])
def test_a_used_panel_shows_what_a_new_one_would(program, library, rules):
    library.open("Encounters", "Cold Storage")
    library.pick("Rule system", rules)
    library.click("Start the fight")
    fight, chance = program.fight, Random(3)
    fight.press("Return")
    for _ in range(5):
        for _ in range(3):
            fight.press(chance.choice("MSAUR"))
            if chips := [
                c for c in fight.all() if c.property("look") == "chip" and c.isCheckable()
            ]:
                fight.click(chance.choice(chips))
            fight.press("N")
            while fight.window.fight.waiting:
                fight.press("Return")
        used, run = on_show(fight), fight.window.fight.row.id
        fight.window.close()
        library.window.fights.open(run)
        fight = program.fight
        assert on_show(fight) == used


def test_what_is_half_typed_does_not_reach_the_next_turn(program, library):
    fight = program.begin("dana, ilya", "hound")
    fight.fill("Shots", "4")
    fight.menu("Encounter", "Next turn")
    assert "Ilya Brandt" in fight.window.action_area.page.title.text()
    assert fight.value("Shots") == "1"


def test_adding_a_modifier_stops_when_its_roll_has_gone(program, library):
    fight = program.begin("dana, ilya", "hound")
    fight.click(next(c for c in fight.all() if c.property("look") == "add"))
    assert fight.panel().all(kind=QLineEdit)
    fight.click("Next turn")
    assert not [each for each in fight.window.findChildren(QDialog) if each.isVisible()]


def test_tab_goes_down_the_panel_whatever_it_held_before(program, library):
    fight = program.begin("hound, dana", "foreman")
    fight.press("N", "M", "S")
    page = WindowDriver(fight.window.action_area.page)
    wanted = [c for c in page.all() if c.isEnabled() and c.focusPolicy().value & 1]
    wanted[0].setFocus()
    visited = []
    while (stop := QApplication.focusWidget()) in wanted and stop not in visited:
        # The rest of a group is reached by arrows, and a single choice is left as it is.
        if isinstance(stop, QAbstractButton) and stop.autoExclusive():
            visited += [each for each in wanted if each.parent() is stop.parent()]
        else:
            while QApplication.focusWidget() not in visited:
                visited.append(QApplication.focusWidget())
                if stop.parent().property("key_group"):
                    fight.press("Right")
        fight.press("Tab")
    assert set(visited) == set(wanted)
    tops = [each.mapTo(fight.window, each.rect().center()).y() for each in visited]
    assert all(after > before - 20 for before, after in itertools.pairwise(tops))


def test_a_bracket_goes_down_with_the_word_that_it_opens(qapp):
    line = LogLine("{:name} is Injured ({}).", ("Dock foreman 4", "Wrenched knee"), "bad")
    for width in range(120, 400, 7):
        ((_, placed),) = Typeset([line], QFont(), width)._lines
        assert not any(each.text.endswith("(") for each in placed), width


def test_a_move_that_is_set_up_outlasts_whatever_interrupts_it(program, library):
    fight = program.begin("dana, ilya", "hound, foreman")

    def set_up():
        return fight.value("Target"), fight.value("Shots"), fight.value("Trained: Advantage")

    fight.select("Order", "Dock foreman")
    fight.click("Raise Shots")
    fight.click("Trained: Advantage")
    wanted = ("Dock foreman", "2", False)
    fight.press("D", "Esc")
    assert set_up() == wanted
    fight.press("/")
    fight.type("It rains\n")
    fight.menu("View", "Show the odds")
    assert set_up() == wanted
    program.dice.load("d20 1")
    fight.press("Return")
    assert set_up() == ("Dock foreman", "1", True)
    fight.press("V", "N", "Ctrl+Z")
    assert "Has acted" in fight.text()
    fight.press("Ctrl+Z", "Ctrl+Z")
    assert set_up() == wanted
    assert "Has acted" not in fight.text()


def test_backing_out_of_a_roll_made_out_of_turn_stays_with_its_roller(program, library):
    fight = program.begin("dana, ilya", "hound")
    fight.select("Order", "Ilya Brandt")
    fight.press("O", "D", "Esc")
    assert fight.window.action_area.page.title.text() == "Ilya Brandt"
    fight.press("N", "Ctrl+Z")
    assert fight.window.action_area.page.title.text() == "Dana Okafor"


@pytest.mark.parametrize(("rules", "keys"), [("Violence", "TMCS"), ("1001 Nights", "FUGBA")])
def test_the_foe_who_was_clicked_is_the_target_of_every_move(program, library, rules, keys):
    library.open("Encounters", "The Spice Dock")
    library.pick("Rule system", rules)
    library.click("Start the fight")
    fight = program.fight
    fight.press("Return")
    fight.select("Order", "Legionary 1")
    fight.press("O")

    def marked():
        return [row for row in fight.rows("Order", whole=True) if "Target" in row]

    for key, foe in zip(keys, itertools.cycle(("Ilya Brandt", "Samira Dol", "Dana Okafor"))):
        fight.select("Order", foe)
        fight.press(key)
        assert [foe in row for row in marked()] == [True] * (key not in "CB"), key


def test_a_name_keeps_its_number_and_its_comma(qapp):
    line = LogLine(
        "Ilya suppresses {:name}, as 1 firer.", ("Bog Wight 1, Bog Wight 2 and Mi-Go 3",)
    )
    bold = text_painter(QFont(), bold=True)
    for width in range(120, 400, 7):
        ((_, placed),) = Typeset([line], QFont(), width)._lines
        for name in (each for each in placed if each.style == "name"):
            assert not name.text[0].isdigit(), width
            assert name.width == pytest.approx(bold.advance(name.text), abs=1)
