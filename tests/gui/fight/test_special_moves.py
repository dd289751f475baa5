"""Giving a monster a special action, and using it, with real clicks and keys."""

from gamemanager.app.library import roster
from gamemanager.core.records.goals import TaskCheck
from gamemanager.core.records.record_types import Encounter
from gamemanager.core.records.special_actions import ActionResult, RollChange, SpecialAction
from gamemanager.core.value import replace

SHAKEN = ActionResult(kind="condition", name="Shaken", own=RollChange(-1))
HOWL = SpecialAction(
    name="Howl", targets="foes", checks={"violence": TaskCheck("", 12)}, results=(SHAKEN,), uses=1
)
AIMED = replace(HOWL, targets="one")


def armed(program, action=HOWL):
    hound = replace(program.record("Black Hound"), special_actions=(action,))
    program.campaign.commit("Arm", [hound])
    return hound


def started(program, ruleset, action=HOWL):
    encounter = Encounter(name="Den", ruleset=ruleset)
    for who in (program.record("Dana Okafor"), armed(program, action)):
        encounter = roster.add(encounter, who)
    program.campaign.commit("Prepare", [encounter])
    program.library.open("Encounters", "Den")
    return program.library


def test_the_editor_writes_the_sentence(program, library):
    library.open("Monsters", "Black Hound")
    library.tab("Special actions")
    library.pick("+ Add a special action", "Every foe checks, or is hindered")
    assert library.focus() == "Name of the action"
    library.type("Howl")
    library.enter("Difficulty", "12")
    library.pick("Uses", "Once a fight")
    assert (
        "Every foe checks against 12, or is Shaken (Disadvantage) for 2 rounds." in library.text()
    )
    (made,) = program.record("Black Hound").special_actions
    assert made == replace(HOWL, id=made.id)

    library.click("1001 Nights")
    library.pick("+ Add a result", "Shock")
    library.enter("Amount of Shock", "d3")
    library.pick("On rolls against them", "+1")
    told = "is Shaken (−2, +1 to rolls against them) for 2 rounds and takes d3 Shock."
    assert told in library.text()
    library.reach("What is rolled").setFocus()
    library.press("Down")
    assert "is attacked with Ranged" in library.text() and library.focus() == "What is rolled"
    library.click("Remove this action")
    assert not program.record("Black Hound").special_actions


def test_one_key_uses_it_and_a_click_shows_its_odds_first(program, library):
    armed(program)
    fight = program.begin("dana, ilya", "hound")
    fight.press("N", "N")
    program.dice.load("d20 12, 13")
    fight.press("1")
    assert "Dana Okafor: Shaken: Disadvantage, for 2 rounds." in fight.log()
    fight.press("1")
    assert "Black Hound has none left" in fight.text()
    fight.press("Ctrl+Z")
    fight.click("Howl (1 left)")
    assert "84%" in fight.text()  # each of two fails 60% of the time
    assert "Shaken: Dis" not in fight.log()
    fight.within("On").click("Dana Okafor")
    program.dice.load("d20 1")
    fight.press("1")
    assert "Ilya Brandt: Shaken" in fight.log() and "Dana Okafor: Shaken" not in fight.log()


def test_while_the_digits_choose_a_range_its_key_has_alt(program, library):
    with_a_shotgun = replace(program.record("Ilya Brandt"), special_actions=(AIMED,))
    program.campaign.commit("Arm", [with_a_shotgun])
    fight = program.begin("ilya", "hound")
    fight.press("1")
    assert fight.find("Howl (1 left)").key == "Alt+1" and "checks against" not in fight.text()
    fight.press("Alt+1")
    assert fight.find("Howl (1 left)").key == "1" and "checks against" in fight.text()


def test_it_is_used_by_its_key_in_1001_nights(program, library):
    started(program, "nights", replace(HOWL, test="none")).click("Start the fight")
    fight = program.fight
    fight.click("Begin")
    fight.press("1")
    assert "Dana Okafor: Shaken −2, for 2 rounds." in fight.log()


def test_in_infinitas_it_is_used_between_rounds(program, library):
    exposed = replace(SHAKEN, against=RollChange(1))
    started(program, "infinitas", replace(HOWL, test="none", results=(exposed,))).click(
        "Start the fight"
    )
    fight = program.fight
    fight.click("Black Hound: Howl (1 left)")
    fight.panel().press("Return")
    assert fight.all("Black Hound: Howl (0 left)")
    fight.press("Ctrl+Z")
    assert fight.all("Black Hound: Howl (1 left)")
    fight.press("1")
    assert fight.all("Black Hound: Howl (0 left)")
    assert fight.value("Target Shaken +1") is True
    fight.click("Target Shaken +1")
    assert fight.value("Target Shaken +1") is False


def test_a_condition_gives_a_chip_to_attacks_on_its_bearer(program, library):
    fight = program.begin("dana", "hound")
    fight.select("Order", "Black Hound")
    fight.press("Z")
    fight.panel().type("Marked")
    fight.panel().enter("Modifier against them", "3")
    assert "d20 + d6 − 1, needs 16" in fight.text()  # with the hound's Evasion of 4
    fight.click("Target Marked +3")
    assert "d20 + d6 − 4, needs 16" in fight.text()
