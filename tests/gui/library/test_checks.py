import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from gamemanager.app.library import party
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.records.record_types import Character
from gamemanager.gui.widgets.painting.log_lines import LogLinesView
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.violence.model.profiles import SHEET, Skill, ViolenceSheet
from tests.gui.test_effort import at_most  # noqa: F401
from tests.gui.window_driver import CTRL, SHIFT, _click_at, settle

SKILLS = {"Ann": "Forensics", "Bo": "Poker", "Cy": "Tracking", "Di": "Medicine"}


@pytest.fixture
def four(program, library):
    people = [
        SHEET.put(Character(name=name, kind="agent"), ViolenceSheet(skills=(Skill(skill),)))
        for name, skill in SKILLS.items()
    ]
    program.campaign.commit("Party", people, settings={party.PARTY: [p.id for p in people]})
    library.open("Party")
    return library


def told(driver):
    return [plain(line) for view in driver.all(kind=LogLinesView) for line in view.lines]


def entries(program):
    campaign = program.campaign
    evenings = campaign.readable(campaign.index.of_kinds(["evening"]))
    return [entry.text for evening in evenings for entry in evening.entries]


def test_one_check_for_four_agents_with_real_dice_in_eleven(program, four, at_most):  # noqa: F811
    with at_most(11):
        four.click("What is attempted")
        four.type("Notice the drag marks")
        four.press("Tab")
        four.type("12")
        for skill in reversed(SKILLS.values()):  # each click leaves the focus in that row's box
            four.click(skill)
        for dice in ("14 3", "9 3", "10 3"):
            four.type(dice)
            four.press("Tab")
        four.type("1 6")
        four.press("Return")
    assert told(four) == [
        "[14] + [3] = 17, passes",
        "[9] + [3] = 12, fails",
        "[10] + [3] = 13, passes",
        "[1] + [6] = 7, fails",
    ]
    assert len(entries(program)) == 4
    assert entries(program)[1].startswith("Bo: Notice the drag marks (DV 12, Poker: Advantage)")
    four.open("Agents", "Bo")
    assert four.all("Linked from Evening 1")


def test_the_odds_and_the_dice_wanted_follow_the_chips(four):
    ann = four.within("Check for Ann")
    assert "50%" in ann.text()
    ann.click("Forensics")
    assert ("68%" in ann.text(), ann.find("Dice for Ann").placeholderText()) == (True, "d20 d6")
    ann.pick("More for Ann", "For Disadvantage", "Forensics")
    assert ("50%" in ann.text(), ann.find("Dice for Ann").placeholderText()) == (True, "d20")


def test_bad_dice_stay_to_be_mended_and_the_rest_are_then_rolled(program, four):
    four.click("Ask Di")
    four.enter("Dice for Bo", "25")
    assert "A d20 cannot show 25" in four.within("Check for Bo").text()
    assert (four.value("Dice for Bo"), four.focus(), entries(program)) == ("25", "Dice for Bo", [])
    program.dice.load("d20 11, 2")
    four.enter("Dice for Bo", "15")
    assert told(four) == ["[11] = 11, passes", "[15] = 15, passes", "[2] = 2, fails"]
    four.press("Ctrl+Z")
    assert (told(four), entries(program)) == ([], [])


def test_a_change_to_a_sheet_keeps_what_has_been_chosen(program, four):
    four.click("Poker")
    four.type("14")
    program.campaign.commit("Rename", [replace(program.record("Bo"), name="Bob")])
    settle()
    assert (four.value("Poker"), four.value("Dice for Bob")) == (True, "14")


def test_dice_that_are_typed_when_the_window_closes_are_kept(program, four):
    four.fill("Dice for Ann", "14")
    program.restart()
    assert entries(program) == ["Ann: Check (DV 10)\n[14] = 14, passes"]


def test_a_player_prays_with_real_dice(program, four):
    four.pick("Rule system", "1001 Nights")
    four.pick("Skill for all", "Pilot")
    four.type("123")
    four.press("Tab")
    four.click("Pray: +1 Darkness")
    four.type("6 1 1")
    four.press("Tab")
    assert told(four) == ["[6][1][1] It works, with 1 success."]
    assert program.campaign.rulebook.rules(NIGHTS).darkness == 1


def test_any_selected_characters_can_be_asked(program, library):
    library.open("Agents", "Dana Okafor")
    library.select("Records", "Ilya Brandt", CTRL)
    library.click("Ask for a check…")
    panel = library.panel()
    program.dice.load("d20 3, 18")
    panel.click("Roll")
    assert told(panel) == ["[3] = 3, fails", "[18] = 18, passes"]
    panel.click("Next check")
    panel.fill("Dice for Ilya Brandt", "7")
    panel.click("Close")
    assert entries(program)[2:] == ["Ilya Brandt: Check (DV 10)\n[7] = 7, fails"]


@pytest.mark.parametrize(
    ("tab", "skill", "dice", "result"),
    [
        ("Violence", "Forensics", "d20 8; d6 3", "[8] + [3] = 11, passes"),
        ("1001 Nights", "Pilot", "d6 6, 6, 6", "It works, with 3 successes."),
        ("Infinitas", "Gunfight", "d6 4", "Ann [4] = 4"),
    ],
)
def test_one_click_on_a_skill_rolls_it(program, four, tab, skill, dice, result):
    four.open("Agents", "Ann")
    four.tab(tab)
    program.dice.load(dice)
    four.click(f"Roll {skill}")
    (entry,) = entries(program)
    assert result in entry and result in "".join(told(four.within("Result of the roll")))


def test_shift_and_a_click_on_a_skill_opens_its_form_first(program, four):
    four.open("Agents", "Ann")
    button = four.reach("Roll Forensics")
    _click_at(button, button.rect().center(), SHIFT)
    assert (four.panel().value("Forensics: Advantage"), entries(program)) == (True, [])


def test_a_double_click_on_a_button_that_closes_its_panel_counts_once(program, four):
    four.open("Agents", "Ann")
    button = four.reach("Roll Forensics")
    _click_at(button, button.rect().center(), SHIFT)
    panel = four.panel()
    panel.click("Forensics: Advantage")
    panel.click("Enter my own dice")
    face = panel.reach("12")
    _click_at(face, face.rect().center(), how=QTest.mouseDClick)
    (entry,) = entries(program)
    assert "[12]" in entry


def test_free_dice_and_notes_are_read_and_deleted_in_the_journal(program, library):
    program.dice.load("d6 2, 5")
    library.press("Ctrl+J")
    library.type("2d6+1\n")
    assert "2d6+1: [2][5] + 1 = 8" in library.text()
    library.type("<b>The ledger</b>\n3d0\n")
    assert ("from 1 to" in library.banner(), library.value("Roll or note…")) == (True, "3d0")
    library.open("Journal", "Evening 1")
    assert library.rows("Entries") == ["2d6+1: [2][5] + 1 = 8", "<b>The ledger</b>"]
    library.select("Entries", "<b>The ledger</b>")
    library.pick("Change entries", "Delete")
    library.click("New evening")
    library.enter("Roll or note…", "Morning")
    library.open("Journal", "Evening 1")
    library.open("Agents")
    library.open("Journal")
    assert (library.value("Name"), library.rows("Entries")) == ("Evening 2", ["Morning"])
    assert entries(program) == ["2d6+1: [2][5] + 1 = 8", "Morning"]


def test_undoing_a_roll_stays_on_the_page(program, library):
    library.enter("Roll or note…", "d6")
    library.enter("Roll or note…", "d8")
    library.menu("Edit", "Undo")
    assert (len(entries(program)), library.value("Name")) == (1, "Dana Okafor")
    library.click("Name")
    library.press("Ctrl+Shift+Y")
    assert library.focus() == "What is attempted"
