"""Each move under Violence, made from the encounter window."""

import pytest

pytestmark = pytest.mark.usefixtures("library")


def test_a_burst_empties_the_gun_which_is_overruled_and_reloaded(program):
    fight = program.begin("ilya", "foreman")
    fight.click("Close")
    fight.fill("Shots", "7")
    fight.press("Return")
    assert "The Shotgun has only 6 rounds in it." in fight.text()
    assert not fight.find("Fire").isEnabled()
    fight.click("Lower Shots")
    assert fight.value("Burst +5") and fight.value("Shotgun, close +5")
    program.dice.load("d20 10; d6 1; d6 1; d20 1")
    fight.click("Fire")
    assert "[10] + [1] + 5 = 16, needs 16: a hit" in fight.log()
    assert "1 injury" in fight.row("Order", "Dock foreman")
    assert "Shotgun 0/6" in fight.row("Order", "Ilya Brandt")
    assert fight.value("Reload", nth=0)
    fight.press("S")
    fight.click("Overrule")
    assert "The GM overrules: The Shotgun is empty." in fight.log()
    fight.press("R", "Return")
    assert "Shotgun 6/6" in fight.row("Order", "Ilya Brandt")


def test_modifiers_are_switched_and_added_and_the_target_is_clicked(program):
    fight = program.begin("dana", "2 hound")
    assert "d20 + d6 − 4, needs 16" in fight.text()
    fight.select("Order", "Black Hound 2")
    fight.pick("Target", "Black Hound")
    fight.select("Order", "Black Hound 2")
    assert fight.value("Target") == "Black Hound 2"
    fight.click("Trained: Advantage")
    fight.click("Add to To hit")
    fight.panel().type("Dark")
    fight.panel().click("A number")
    fight.panel().enter("Amount", "-2")
    assert "d20 − 6, needs 16" in fight.text()
    program.dice.load("d20 20")
    fight.press("Return")
    assert "[20] − 6 = 14, needs 16: a miss (Evasion −4, Dark −2)" in fight.log()


def test_a_modifier_panel_goes_with_its_roll(program):
    fight = program.begin("dana", "hound")
    fight.click("Add to To hit")
    assert fight.panel().all("Add")
    fight.click("Next turn")
    with pytest.raises(AssertionError, match="no panel"):
        fight.panel()


def test_melee_with_a_chosen_weapon_and_the_roll_for_those_down(program):
    fight = program.begin("dana", "foreman")
    fight.press("M")
    fight.pick("Dock foreman uses", "Unarmed")
    assert "d12 against d12 + 1" in fight.text()
    program.dice.load("d12 12, 1")
    fight.press("Return")
    assert "Down" in fight.row("Order", "Dock foreman")
    fight.press("N")
    assert fight.rows("Order") == ["▸ Dana Okafor", "Dock foreman"]
    program.dice.load("d20 19")
    fight.click("End fight")
    assert "Dead" in fight.card("Dock foreman").text()
    fight.click("Write to the sheets")
    assert program.record("Dock foreman").dead
    fight.click("Undo that")
    assert not program.record("Dock foreman").dead
    fight.click("Back to the fight")
    assert "Down" in fight.row("Order", "Dock foreman")


def test_suppression_hits_whoever_breaks_cover(program):
    fight = program.begin("dana", "foreman")
    fight.press("U")
    fight.click("Double, to count as two")
    assert "uses 30 rounds" in fight.text()
    fight.press("Return", "N", "X")
    program.dice.load("d6 1; d20 1")
    fight.press("Return")
    assert "[1] against 2: 1 hit" in fight.log()
    assert "1 injury" in fight.row("Order", "Dock foreman")


def test_smoke_obscures_and_a_check_invokes_a_skill(program):
    fight = program.begin("zoe", "hound")
    fight.press("T")
    fight.within("Zone of Black Hound").click("Clear")
    assert "at least one combatant" in fight.text()
    fight.within("Zone of Zoë Marsh").click("Kill")
    fight.press("Return")
    assert "Zoë Marsh is obscured." in fight.log()
    fight.press("C")
    fight.pick("Invoke", "For Advantage", "Medicine")
    fight.fill("Such as “Pick the lock”", "Mend one")
    program.dice.load("d20 9; d6 4")
    fight.enter("Difficulty", "12")
    assert "Mend one, DV 12\n[9] + [4] = 13, passes (Medicine: Advantage)" in fight.log()


@pytest.mark.parametrize(
    ("monster", "dice", "said"),
    [
        ("hound", "d8 8, 8; d12 1", "Black Hound [8][8] = 16"),
        ("augur", "d10 9, 9; d12 1", "Teeming Augur [9][9] = 18"),
        ("mi-go", "d20 16; d6 1", "as 4 firers"),
        ("entropy", "d20 10", "Dodge, DV 10\n[10] = 10, fails"),
    ],
)
def test_each_monster_has_its_attack_ready(program, monster, dice, said):
    fight = program.begin("zoe", monster)
    fight.press("N")
    program.dice.load(dice)
    fight.press("Return")
    assert said in fight.log()
    assert any(word in fight.row("Order", "Zoë Marsh") for word in ("injur", "Dead", "Destroyed"))


def test_the_dead_are_assisted_and_roll_on_their_harm_table(program):
    fight = program.begin("zoe", "2 the dead")
    program.dice.load("d20 20; d6 6")
    fight.press("Return")
    assert "Whatever was inside lets go." in fight.log()
    fight.press("N")
    fight.click("Raise Assisting")
    assert "2d6 + 1d6 against d12" in fight.text()
    assert "Nobody can assist The Dead 2" in fight.text()


def test_one_that_assisted_a_defence_is_not_counted_among_those_who_can_attack(program):
    fight = program.begin("zoe", "3 the dead")
    fight.press("M")
    fight.click("Raise Assisting")
    program.dice.load("d12 12; d6 1, 1, 1; d6 1")
    fight.press("Return", "N")
    assert "Has acted" in fight.row("Order", "The Dead 2")
    assert fight.all("All 2 attack")


def test_three_of_the_dead_attack_as_one(program):
    fight = program.begin("zoe", "3 the dead")
    fight.press("N", "M")
    fight.click("Raise Assisting")
    fight.click("Raise Assisting")
    assert "The Dead 2 and The Dead 3 assist, which uses their turns." in fight.text()
    program.dice.load("d6 1, 1, 1, 1; d12 12; d6 2; d20 20, 1")
    fight.click("All 3 attack")
    assert fight.log().count("fights") == 1 and "Round 2" in fight.log()
    assert ["1 injury" in fight.row("Order", f"The Dead {n}") for n in "123"] == [
        True,
        False,
        False,
    ]
