"""Infinitas, from the sheet to the end of a contest."""

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from gamemanager.gui.systems.infinitas.contender_table import HEADERS
from gamemanager.rulesets.infinitas.sheet import SHEET
from gamemanager.rulesets.infinitas.weapons import way_of
from tests.gui.window_driver import choose

ILYA, ZOE, FOREMAN = "Ilya Brandt", "Zoë Marsh", "Dock foreman"


@pytest.fixture
def fight(program, library):
    """Ilya (3 points, +2) and Zoë (2, −2) with guns, against the foreman (3, +1) with a club."""
    library.open("Encounters", "Over the Rooftops")
    library.click("Start the fight")
    return program.fight


def roll(program, *faces):
    program.dice.load("d6 " + ", ".join(map(str, faces)))
    program.fight.press("Return")


def dice(fight, name):
    return fight.find(f"Roll of {name}", kind=QLabel).text()


def points(fight):
    return [fighter.points for fighter in fight.window.fight.state.fighters]


def answer(hands, text):
    hands.panel().type(text + "\n")


def test_the_tab_names_levels_and_takes_new_ways(program, library):
    library.open("Agents", "Dana Okafor")
    library.tab("Infinitas")
    library.enter("Gunfight", "4")
    assert "Highly skilled" in library.text()
    library.click("Raise Points")
    for typed in ("Tracking", "tracking"):
        library.enter("Add another, such as “Tracking”…", typed)
    library.enter("Tracking", "-4")
    assert "Awful" in library.text()
    sheet = SHEET.of(program.record("Dana Okafor"))
    assert (sheet.points, sheet.skills["Tracking"], len(sheet.skills)) == (4, -4, 4)
    library.click("Remove Tracking")
    assert not library.all("Tracking")
    library.click("Roll one")
    assert "house" in library.text().split("\n")
    library.open("Monsters", "Black Hound")
    assert "house" in library.text().split("\n")


def test_one_key_a_round_to_the_end_with_undo_and_a_restart(program, fight):
    roll(program, 3, 1, 4)
    assert points(fight) == [3, 2, 3]
    roll(program, 1, 1, 6)
    program.restart()
    fight = program.fight
    assert points(fight) == [2, 1, 3]
    roll(program, 1, 1, 6)
    assert "Incapacitated" in fight.text()
    fight.press("Ctrl+Z")
    assert dice(fight, ZOE) == "d6 −2"
    fight.click("Redo")
    roll(program, 1, 6)
    assert "It goes to Opposition" in fight.text()
    fight.press("Return", "Return")
    assert "The fight is over" in fight.text()
    assert SHEET.of(program.record(ILYA)).points == 3
    assert "Over the Rooftops (Infinitas)" in program.record(ILYA).history[-1].text


def test_typed_dice(program, fight):
    fight.press("D")
    fight.type("7\n")
    assert fight.banner()
    fight.type("6 1 2\n")
    assert points(fight) == [3, 2, 2]
    roll(program, 6, 1, 1)
    assert points(fight) == [3, 2, 1]


def test_presets_lights_equipment_and_other_modifiers(program, fight):
    fight.click("Night −2", 0)
    ilya = fight.within(f"Modifiers of {ILYA}")
    ilya.click("Has a light")
    ilya.click("Surprised −2")
    assert [dice(fight, name) for name in (ILYA, ZOE)] == ["d6", "d6 −4"]
    roll(program, 1, 1, 1)
    assert dice(fight, ILYA) == "d6 +2"
    for _ in range(3):
        assert "usually runs" not in fight.text()
        fight.click(f"Raise Equipment of {ILYA}")
    assert "usually runs from −2 to +2" in fight.text()
    ilya.click("+ Other")
    answer(fight, "High ground")
    assert dice(fight, ILYA) == "d6 +6"
    roll(program, 1, 1, 1)
    assert "High ground +1" in fight.rows("Log")[-1]
    fight.click("Remove High ground")
    assert dice(fight, ILYA) == "d6 +5"


def test_a_chase_finds_the_skill_however_it_is_typed(program, library):
    library.open("Agents", ILYA)
    library.tab("Infinitas")
    library.enter("Add another, such as “Tracking”…", "Swimming")
    library.enter("Swimming", "3")
    library.open("Encounters", "Over the Rooftops")
    library.click("Start the fight")
    fight = program.fight
    fight.pick("Contend with", "Something else")
    answer(fight, "swimming")
    assert [dice(fight, name) for name in (ILYA, ZOE)] == ["d6 +3", "d6"]
    fight.pick(f"More about {ZOE}", "Contend with something else")
    answer(fight, "Rowing")
    fight.pick(f"{FOREMAN} contends with", "Unarmed")
    ways = [fight.value(f"{name} contends with").split(":")[0] for name in (ILYA, ZOE, FOREMAN)]
    assert ways == ["Swimming", "Rowing", "Unarmed"]
    fight.pick("Contend with", "Whatever each has in hand")
    assert not fight.value(f"{ZOE} contends with").startswith("Rowing")


def test_the_skill_follows_what_is_in_hand_until_it_is_chosen(program, library):
    library.open("Agents", ILYA)
    library.tab("Infinitas")
    assert "Uses the Gunfight skill" in library.text()
    library.card("Baton").click("Wield")
    library.open("Encounters", "Over the Rooftops")
    library.click("Start the fight")
    fight = program.fight
    assert (fight.value(f"{ILYA} contends with"), dice(fight, ILYA)) == (
        "Weapon: Practised +1",
        "d6 +1",
    )
    fight.pick(f"{ILYA} contends with", "Unarmed")
    assert dice(fight, ILYA) == "d6 +2"
    fight.pick(f"More about {ILYA}", "Contend with what is in hand")
    assert dice(fight, ILYA) == "d6 +1"


def test_the_gm_says_which_skill_a_weapon_uses(program, library):
    library.open("Weapons", "Longbow")
    assert library.value("Skill when in hand") == "Weapon"
    library.pick("Skill when in hand", "Gunfight")
    assert way_of(program.record("Longbow")) == "Gunfight"


def test_sides_and_withdrawal(program, fight):
    fight.pick(f"More about {ZOE}", "A new side")
    answer(fight, "opposition")
    roll(program, 1, 1, 6)
    assert points(fight) == [2, 2, 3]
    fight.click("Each for themselves")
    roll(program, 3, 1, 4)
    assert points(fight) == [2, 1, 3]
    fight.pick(f"More about {ZOE}", f"Side with {ILYA}")
    fight.pick(f"More about {FOREMAN}", "Withdraw")
    assert f"It goes to {ILYA}" in fight.text()
    fight.pick(f"More about {FOREMAN}", "Come back")
    assert "Next: round 3" in fight.text()


def test_a_contest_of_one_side_says_what_it_needs(program, fight):
    fight.pick(f"More about {FOREMAN}", "Side with Agents")
    assert "needs two sides" in fight.text()
    assert not fight.find("Enter my own dice").isEnabled()


def test_a_death_needs_consent(program, fight):
    fight.pick(f"More about {ZOE}", "Record a death")
    panel = fight.panel()
    panel.fill("First operator", "Ann")
    panel.enter("Second operator", "ann")
    assert "two different operators" in panel.banner()
    panel.enter("Second operator", "Bo")
    assert "Ann and Bo" in fight.text()
    fight.pick(f"More about {ILYA}", "Record a death")
    answer(fight, "Sam")
    fight.press("Return", "Return")
    assert program.record(ZOE).dead
    assert "consent of the player, Sam" in program.record(ILYA).history[-1].text


def test_a_panel_about_somebody_who_has_gone_changes_nothing(program, fight):
    fight.enter("Add a combatant", "dana")
    fight.within("Modifiers of Dana Okafor").click("+ Other")
    fight.click("Undo")
    fight.panel().click("Add")
    assert "no longer in the contest" in fight.panel().banner()


def test_copying_a_round_or_the_log(program, fight):
    roll(program, 6, 1, 1)
    roll(program, 6, 1, 1)
    for form, start in (("text", ""), ("Markdown", "### "), ("BBCode", "[b][u]")):
        fight.pick("Copy", f"This round as {form}")
        assert QApplication.clipboard().text().startswith(f"{start}Round 2")
        fight.menu("Encounter", "Copy", f"The whole log as {form}")
        assert f"{start}Round 1" in QApplication.clipboard().text()
    assert "on the clipboard" in fight.banner()


def line(fight, name):
    """A contender's cells in the table of a crowd, and their row."""
    model, row = fight.find("Modifiers").model(), fight.rows("Modifiers").index(name)
    return [model.index(row, column).data() for column in range(len(HEADERS))], row


def change(fight, name, header, choice):
    fight.cell("Modifiers", line(fight, name)[1], HEADERS.index(header))
    choose((choice,))
    return line(fight, name)[0][-1]


def test_a_dozen_fit_on_the_screen_as_a_table(program, fight, qtmodeltester):
    fight.enter("Add a combatant", "9 hound")
    last, table = "Black Hound 9", fight.find("Modifiers")
    qtmodeltester.check(table.model())
    assert not table.verticalScrollBar().maximum()
    assert line(fight, last)[0] == [last, "●●●●", "Unarmed +3", "+0", "+0", "d6 +3"]
    log = fight.log()
    change(fight, last, "Contends with", "Unarmed")
    assert fight.log() == log
    change(fight, last, "Situation", "Night")
    assert change(fight, last, "Situation", "Fear") == "d6"
    change(fight, last, "Situation", "Has a light")
    change(fight, last, "Situation", "Fear")
    change(fight, last, "Situation", "Other")
    answer(fight, "Scent")
    assert line(fight, last)[0][-2:] == ["+1", "d6 +4"]
    assert change(fight, last, "Situation", "Scent") == "d6 +3"
    assert change(fight, last, "Equipment", "−2") == "d6 +1"
    change(fight, last, "Equipment", "Other")
    answer(fight, "5")
    assert line(fight, last)[0][-1] == "d6 +8"
    change(fight, ILYA, "Contends with", "Something else")
    answer(fight, "Knitting")
    assert line(fight, ILYA)[0][2:] == ["Knitting +0", "+0", "+0", "d6"]
    assert change(fight, ILYA, "Contends with", "Gunfight") == "d6 +2"
    change(fight, ZOE, "Contender", "Withdraw")
    assert fight.rows("Modifiers")[-2:] == ["Out of the contest", ZOE]
    assert line(fight, ZOE)[0][2] == "Withdrawn"
    fight.press("Space")  # the cursor has followed her
    choose(("Come back",))
    assert "Out of the contest" not in fight.rows("Modifiers")


def test_a_crowd_loses_its_points_in_a_line_or_two(program, fight):
    fight.enter("Add a combatant", "6 foreman")
    fight.press("Esc")
    roll(program, 6, 1, *[1] * 7)
    assert fight.log().endswith("Dock foreman 6 and Dock foreman 7 lose a point: 2 points left.")
    assert f"{ILYA} wins the round." in fight.log().splitlines()[-2]
