"""Running the table: the palette, keys, conditions, crowds, history and a lone sheet."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QKeySequenceEdit

from gamemanager.gui.widgets.basics import Button
from tests.gui.encounters import empty_encounter
from tests.gui.systems import nights_fight
from tests.gui.systems.nights_fight import told
from tests.gui.window_driver import CTRL, LEFT, SHIFT, WindowDriver

pytestmark = pytest.mark.usefixtures("library")

HOUNDS = [f"Black Hound {n}" for n in "123"]


def find(window: WindowDriver, text: str) -> None:
    window.press("Ctrl+K")
    window.panel().type(text + "\n")


def rebind(window: WindowDriver, name: str, key: str) -> str:
    """Returns any complaint."""
    find(window, "keys")
    panel = window.panel()
    panel.click(panel.find(f"Key for {name}", kind=QKeySequenceEdit))
    panel.press(key)
    complaint = panel.banner()
    panel.click("Close")
    return complaint


def test_the_palette_finds_a_record_in_the_library(library):
    find(library, "black hou")
    assert library.value("Name") == "Black Hound"


def test_the_palette_finds_commands_combatants_and_records_in_a_fight(program):
    fight = program.begin("dana", "2 hound")
    find(fight, "hound 2")
    assert fight.value("Target") == "Black Hound 2"
    find(fight, "next turn")
    assert fight.rows("Order")[1] == "▸ Black Hound 1"
    program.dice.load("d20 1")
    fight.press("Ctrl+K")
    fight.panel().type("foreman")
    assert fight.panel().rows("Found") == ["Dock foreman", "Add Dock foreman"]
    fight.panel().press("Down", "Return")
    assert fight.rows("Order")[-1] == "Dock foreman"
    find(fight, "legionary")
    assert fight.panel().window.windowTitle() == "Legionary"


def test_the_palette_shows_keys_and_takes_what_its_rows_say(program):
    fight = program.begin("dana", "hound")
    fight.press("Ctrl+K")
    palette = fight.panel()
    palette.type("rewind")
    assert "Ctrl+R" in palette.row("Found", "Rewind to the selected line")
    palette.type("zzz\n")
    assert palette.rows("Found") == []
    palette.press("Esc")
    find(fight, "add ilya")
    assert "Ilya Brandt" in fight.log()


def test_a_rebound_key_outlasts_a_restart_and_a_taken_one_is_refused(program):
    fight = program.begin("dana", "foreman")
    assert "already the key for “Condition…”" in rebind(fight, "Next turn", "Z")
    assert not rebind(fight, "Next turn", "J")
    program.restart()
    fight = program.fight
    assert fight.find("Next turn").key == "J"
    fight.press("N")
    assert fight.rows("Order")[0] == "▸ Dana Okafor"
    fight.press("J")
    assert fight.rows("Order")[1] == "▸ Dock foreman"


def test_no_key_fires_while_someone_is_typing(program):
    fight = program.begin("dana", "foreman")
    order, log, words = fight.rows("Order", whole=True), fight.log(), "nzvqeomd + / 1"
    fight.press("/")
    fight.type(words + "\n")
    assert fight.log() == f"{log}\nNote: {words}"
    fight.press("Z")
    fight.panel().type(words)
    assert fight.panel().value("Condition, such as “Deafened”") == words
    fight.panel().press("Esc")
    assert fight.rows("Order", whole=True) == order


def test_several_get_a_condition_at_once_and_each_has_its_own(program):
    fight = program.begin("dana", "3 hound")

    def dazed() -> list[bool]:
        return ["Dazed 1" in fight.row("Order", name) for name in HOUNDS]

    fight.select("Order", HOUNDS[0])
    fight.select("Order", HOUNDS[2], CTRL)
    fight.press("Z")
    fight.panel().type("Dazed\n")
    assert dazed() == [True, False, True]
    fight.select("Order", HOUNDS[0])
    fight.press("Z")
    fight.panel().click("Remove Dazed")
    assert dazed() == [False, False, True]
    fight.press(*"NNNN")
    assert not any(dazed())
    fight.press("Ctrl+Z")
    assert dazed() == [False, False, True]


def test_a_conditions_modifier_is_in_the_roll(program):
    fight = program.begin("dana", "hound")
    fight.press("Z")
    fight.panel().type("Dazzled")
    fight.panel().enter("Modifier", "-2")
    assert "d20 + d6 − 6, needs 16" in fight.text()  # with the hound's Evasion of 4


def test_a_group_is_folded_selected_as_one_and_reordered(program):
    fight = program.begin("dana", "3 hound")
    fight.press("Ctrl+G")
    assert fight.rows("Order") == ["▸ Dana Okafor", "Black Hound ×3"]
    fight.press("Down", "Down", "V", "Ctrl+G")
    assert all("Hidden" in fight.row("Order", name) for name in HOUNDS)
    fight.select("Order", HOUNDS[1])
    fight.select("Order", HOUNDS[2], SHIFT)
    fight.press("Del")
    fight.select("Order", "Dana Okafor")
    fight.press("Ctrl+Down")
    assert fight.rows("Order") == [HOUNDS[0], "▸ Dana Okafor"]


def test_a_folded_group_moves_as_one(program):
    fight = program.begin("dana, ilya", "3 hound")
    fight.press("Ctrl+G")
    fight.select("Order", "Black Hound ×3")
    fight.press("Ctrl+Up")
    assert fight.rows("Order") == ["▸ Dana Okafor", "Black Hound ×3", "Ilya Brandt"]
    fight.press("Ctrl+Down")
    assert fight.rows("Order") == ["▸ Dana Okafor", "Ilya Brandt", "Black Hound ×3"]
    fight.press("Ctrl+Down")
    assert "cannot be moved" in fight.banner()
    fight.press("Ctrl+Z")
    assert fight.rows("Order") == ["▸ Dana Okafor", "Black Hound ×3", "Ilya Brandt"]


def test_a_dragged_row_passes_the_whole_of_a_folded_group(program):
    fight = program.begin("dana", "3 hound")
    fight.press("Ctrl+G")
    order = fight.find("Order")
    for act, row in ((QTest.mousePress, 0), (QTest.mouseRelease, 1)):
        place = order.visualRect(order.model().index(row, 0)).center()
        act(order.viewport(), LEFT, pos=place)
    assert fight.rows("Order") == ["Black Hound ×3", "▸ Dana Okafor"]


def test_a_group_attacks_in_one_action_under_violence(program):
    fight = program.begin("zoe, dana, ilya", "3 hound")
    fight.press(*"NNN")
    before = fight.log()
    assert fight.all("All 3 attack")
    program.dice.load("; ".join(["d8 3, 3; d12 1"] * 3))
    fight.press("Shift+Return")
    assert all(f"{name} [3][3] = 6" in fight.log() for name in HOUNDS), fight.log()
    for name in ("Zoë Marsh", "Dana Okafor", "Ilya Brandt"):  # each falls, so the next is attacked
        assert "Down" in fight.row("Order", name)
    fight.press("Ctrl+Z")
    assert fight.log() == before


def test_a_group_attacks_in_one_action_under_nights(program):
    fight = nights_fight.begin(program, "samira", "2 foreman")
    fight.press("N")
    before = fight.log()
    assert fight.all("All 2 attack")
    fight.press("Shift+Return")
    for _ in range(12):  # defences, prayers and spends
        if fight.window.fight.waiting:
            fight.press("Return")
    said = fight.log().removeprefix(before)
    assert all(f"Dock foreman {n} attacks" in said for n in "12"), said
    assert "Round 2" in said


def test_an_improvised_foe_is_saved_to_the_library(program, library):
    fight = program.begin("dana", "")
    program.dice.load("d20 1")
    fight.press("+")
    fight.type("Night porter\n")
    fight.select("Order", fight.rows("Order")[1])
    assert "Night porter" not in [row.name for row in program.campaign.index.values()]
    fight.menu("Combatant", "Save to the library")
    assert fight.banner() == "Night porter is now in the library."
    library.open("NPCs", "Night porter")


def test_reinforcements_arrive_on_their_round(program, library):
    empty_encounter(library)
    library.enter("Add to Opposition", "hound")
    library.pick("Change", "Arrive in a later round…")
    library.panel().type("2\n")
    library.enter("Add to Agents", "dana")
    library.click("Start the fight")
    fight = program.fight
    fight.click("Begin")
    assert "arrives in round 2" in fight.row("Order", "Black Hound")
    fight.press("N")
    assert "Round 2\nReinforcements: Black Hound." in fight.log()
    assert "arrives" not in fight.row("Order", "Black Hound")


@pytest.mark.parametrize("encounter", ["Violence", "1001 Nights", "Infinitas"])
def test_a_stat_block_and_the_rules_open_beside_the_fight(program, library, encounter, qtbot):
    library.open("Encounters", "Cold Storage")
    library.pick("Rule system", encounter)
    library.click("Start the fight")
    fight = program.fight
    figures = type(fight)(fight.window.beside.figures)
    for name in ("Dana Okafor", HOUNDS[0]):
        fight.select("Order", name)
        fight.press("Q")
        qtbot.waitUntil(lambda name=name: name in figures.text())
        assert len(told(figures).splitlines()) > 3
        if (encounter, name) == ("Violence", HOUNDS[0]):
            assert "Evasion" in figures.text()
    fight.press("Shift+F1")
    assert "in brief" in fight.panel().text() and told(fight.panel())


def test_the_fight_rewinds_to_a_line_of_the_log(program):
    fight = program.begin("dana", "foreman")
    fight.enter("Roll or note… such as “2d6+1”", "Here")
    before = fight.rows("Order", whole=True), fight.log()
    program.dice.load("d12 12, 1")
    fight.press("M", "Return", "Ctrl+R")
    assert fight.banner() == "Select a line of the log first."
    fight.press("Ctrl+L", "Up", "Ctrl+R")
    assert (fight.rows("Order", whole=True), fight.log()) == before
    fight.click("Redo")
    assert "Down" in fight.row("Order", "Dock foreman")


def test_a_report_is_markdown_in_which_users_words_stay_words(program, choose_file, tmp_path):
    fight = program.begin("dana", "foreman")
    fight.enter("Roll or note… such as “2d6+1”", "<b>*Run*</b> [here](there)")
    fight.press("Z")
    fight.panel().type("_Cold_\n")
    choose_file(tmp_path / "report.md")
    fight.menu("Encounter", "Save a report…")
    report = (tmp_path / "report.md").read_text(encoding="utf-8")
    assert report.startswith("# New encounter\n")
    assert "### Round 1" in report and "- **Dock foreman**: Opposition" in report
    assert r"\<b\>\*Run\*\</b\> \[here\](there)" in report
    assert r"\_Cold\_" in report and "_Cold_" not in report
    choose_file(tmp_path / "missing" / "report.md")
    fight.menu("Encounter", "Save a report…")
    assert "could not be written" in fight.banner()


def test_a_lone_sheet_rolls_a_check_and_an_attack_that_spends_ammunition(program, library):
    library.open("Agents", "Ilya Brandt")
    before = program.record("Ilya Brandt").inventory
    library.pick("Roll", "Under Violence")
    roll = library.panel()
    roll.press("C")
    program.dice.load("d20 13")
    roll.enter("Difficulty", "12")
    assert "[13] = 13, passes" in told(roll)
    roll.click("Again")
    roll.press("S")
    program.dice.load("d20 1; d6 1")
    roll.press("Return")
    assert "a miss" in told(roll)
    roll.click("Done")
    assert program.record("Ilya Brandt").inventory != before
    assert not program.workspace.window.fights.by_fight


@pytest.mark.parametrize("rules", ["1001 Nights", "Infinitas"])
def test_a_lone_sheet_rolls_under_the_other_systems(library, rules):
    library.open("Agents", "Ilya Brandt")
    library.pick("Roll", f"Under {rules}")
    roll = library.panel()
    for _ in range(6):
        if not roll.all("Done"):
            roll.press("Return")
    assert "Ilya Brandt" in told(roll) and "[" in told(roll)


def test_a_moves_key_is_rebound(program):
    fight = program.begin("dana", "foreman")
    assert not rebind(fight, "Check", "J")
    fight.press("C")
    assert "DIFFICULTY" not in fight.text()
    fight.press("J")
    assert "DIFFICULTY" in fight.text()


def test_a_key_moves_one_place_among_equals_in_1001_nights(program):
    fight = nights_fight.begin(program, "samira", "5 legionary")
    order = fight.rows("Order")
    last = order[-1]
    fight.select("Order", last)
    for place in (4, 3, 2, 1):
        fight.press("Ctrl+Up")
        assert fight.rows("Order") == [*order[:place], last, *order[place:-1]]
    for place in (2, 3, 4, 5):
        fight.press("Ctrl+Down")
        assert fight.rows("Order") == [*order[:place], last, *order[place:-1]]


def test_a_condition_is_timed_to_the_end_of_a_chosen_turn(program):
    fight = program.begin("dana, ilya", "foreman")
    fight.press("Z")
    panel = fight.panel()
    panel.type("Blinded")
    panel.click("To the end of a turn")
    panel.pick("Whose turn", "Ilya Brandt")
    panel.click("Apply")
    fight.press("N")
    assert "Blinded" in fight.row("Order", "Dana Okafor")
    fight.press("N")
    assert "Blinded" not in fight.row("Order", "Dana Okafor")


def test_every_chip_of_a_first_attack_tells_its_rule(program):
    for begin in (program.begin, lambda *sides: nights_fight.begin(program, *sides)):
        fight = begin("dana", "foreman")
        chips = [each for each in fight.all(kind=Button) if each.property("look") == "chip"]
        modifiers = [chip for chip in chips if chip.isChecked()]
        assert modifiers and [chip.text() for chip in modifiers if not chip.toolTip()] == []
        fight.window.close()


def test_keys_change_only_when_asked_and_can_all_be_put_back(program):
    fight = program.begin("dana", "foreman")
    assert not rebind(fight, "Next turn", "J")
    fight.menu("Edit", "Keys…")
    panel = fight.panel()
    panel.press("Y", "Return")
    assert fight.window.keys.current["fight.next"] == "J"
    panel.click("Put them all back")
    assert fight.window.keys.current["fight.next"] == "N"
