"""Items that change hands, and the aftermath, by real clicks and keys."""

import pytest

from gamemanager.core.records.inventory import titled
from gamemanager.core.value import replace
from gamemanager.gui.preferences import Preferences
from gamemanager.rulesets.violence.model.profiles import SHEET, Experience
from gamemanager.rulesets.violence.model.state import CarriedGear
from tests.gui.encounters import empty_encounter
from tests.gui.shell.test_manners import check_for_a_screen_reader
from tests.gui.test_effort import at_most  # noqa: F401, since it is a fixture
from tests.gui.window_driver import WindowDriver

DANA, ILYA, RUTH, ZOE = "Dana Okafor", "Ilya Brandt", "Ruth Calloway", "Zoë Marsh"
CARBINE = "Legionary Carbine Dayal-3"


def gear(program, name):
    return [titled(copy) for copy in program.record(name).inventory]


def prepared(program, rules, agents="ruth, zoe", opposition="2 legionary"):
    page = empty_encounter(program.library)
    page.pick("Rule system", rules)
    page.enter("Add to Agents", agents)
    page.enter("Add to Opposition", opposition)
    return page


def test_a_gun_is_handed_to_a_friend_in_three_and_is_kept(program, library, at_most):  # noqa: F811
    fight = program.begin("ruth, dana, zoe", "foreman")
    program.dice.load("d20 1")
    fight.press("Return")
    with at_most(3):
        fight.press("Shift+H")
        fight.panel().press("2", "Return")
    assert f"{RUTH} gives the Service pistol to {ZOE}." in fight.log()
    fight.press("Ctrl+E", "Return")
    program.restart()
    assert "Service pistol" not in gear(program, RUTH)
    pistol = CarriedGear.of(program.record(ZOE).inventory[-1])
    assert (pistol.name, pistol.loaded) == ("Service pistol", 14)


def test_the_ground_is_listed_only_while_something_lies_there(program, library):
    fight = program.begin("ruth, zoe", "foreman")
    assert "ON THE GROUND" not in fight.text()
    fight.press("Shift+U")
    assert "Nothing lies on the ground" in fight.banner()
    fight.press("Shift+L")
    fight.panel().press("Return")
    assert fight.rows("On the ground", whole=True) == [f"Service pistol 15/15 · {RUTH}’s"]
    fight.press("N")
    fight.select("On the ground", "Service pistol 15/15")
    fight.panel().click("In hand, in place of the Revolver")
    fight.panel().press("Return")
    assert "Service pistol" in fight.row("Order", ZOE) and "ON THE GROUND" not in fight.text()
    fight.press("Ctrl+Z")
    assert fight.rows("On the ground") == ["Service pistol 15/15"]


def test_a_panel_left_open_cannot_pass_on_what_has_gone(program, library):
    fight = program.begin("ruth, zoe", "foreman")
    fight.press("Shift+H")
    stale = fight.panel()
    check_for_a_screen_reader(stale)
    fight.press("Shift+L")
    fight.panel().press("Return")
    stale.press("Return")
    assert "no longer has that" in stale.banner()
    stale.click("Cancel")


def test_loot_and_survivors_are_chosen_and_remembered(program, library):
    fight = program.prepare("ruth, zoe", "3 legionary")
    for name in ("Legionary 1", "Legionary 2"):
        fight.select("Order", name)
        fight.press("Shift+S")
    fight.press("Ctrl+E")
    fight.click("Loot")
    fight.pick("Give to: Baton ×2", f"One to {ZOE}")
    fight.pick("Give all the rest to", RUTH)
    check_for_a_screen_reader(WindowDriver(fight.window.action_area))
    fight.click("Survivors")
    check_for_a_screen_reader(WindowDriver(fight.window.action_area))
    fight.click("Remove Legionary 2 from those kept")
    fight.pick("Keep a survivor", "Legionary 3")
    fight.fill("Name for Legionary 1", "<b>Sal")
    program.restart()
    fight = program.fight
    assert "Gains Baton" in fight.card(ZOE).text() and "<b>Sal" in fight.text()
    fight.click("Write to the sheets")
    assert gear(program, ZOE)[-1] == "Baton" and gear(program, RUTH).count(CARBINE) == 2
    assert gear(program, "<b>Sal") == []
    assert gear(program, "Legionary 3") == gear(program, "Legionary") != []
    assert "Legionary 2" not in [row.name for row in program.campaign.index.values()]


def test_an_experience_dictated_in_the_fight_is_offered(program, library):
    fight = program.begin("zoe", "foreman")
    fight.press("E")
    panel = fight.panel()
    for text in ("The eye", "A slip"):
        panel.fill("Record an experience…", text)
        panel.click("Dictate")
    panel.click("Apply")
    fight.press("Ctrl+E")
    assert not fight.all("Loot") and not fight.all("Survivors")
    fight.click("Dictated experience: A slip")
    assert not fight.value("Dictated experience: A slip")
    fight.click("Write to the sheets")
    assert SHEET.of(program.record(ZOE)).experiences[-1] == Experience("The eye", True)


def test_other_rules_ask_for_experiences_only_where_the_party_has_some(program, library):
    prepared(program, "1001 Nights", "zoe").click("Start the fight")
    program.fight.press("Ctrl+E")
    had = SHEET.of(program.record(ZOE)).experiences
    assert bool(program.fight.all(f"Experience for {ZOE}")) == bool(had)
    program.fight.press("Return", "Return")
    zoe = program.record(ZOE)
    now = () if had else (Experience("The howl"),)
    program.campaign.commit("Edit", [SHEET.put(zoe, replace(SHEET.of(zoe), experiences=now))])
    program.library.click("Start the fight")
    program.fight.press("Ctrl+E")
    assert bool(program.fight.all(f"Experience for {ZOE}")) == bool(now)


def hand_over_the_pistol(fight):
    fight.press("Shift+H")
    fight.panel().press("Return")


def play_violence(program, fight):
    """The legionaries' initiative is rolled for them, and Ruth wounds one of them."""
    program.dice.load("d20 1")
    fight.press("Return")
    fight.type("20 19\n")
    hand_over_the_pistol(fight)
    fight.press("M")
    program.dice.load("d12 1")
    fight.press("Return")
    fight.type("12\n")
    fight.press("N", "Shift+T", "Return")
    fight.type("20\n")


def play_nights(program, fight):
    """A legionary's five dice are rolled for him, and miss."""
    fight.press("Return")
    program.dice.load("d6 1, 1, 1, 1, 1")
    fight.press("A", "Return", "N", "N")
    hand_over_the_pistol(fight)
    fight.press("N", "Shift+T", "Return")
    fight.type("1\n")
    fight.press("Return")  # she does not pray


def play_infinitas(program, fight):
    program.dice.load("d6 1, 1")
    fight.press("Return")
    fight.type("6 6\n")
    fight.select("Order", RUTH)
    hand_over_the_pistol(fight)
    fight.press("Shift+T")
    panel = fight.panel()
    panel.pick("Who works", ZOE)
    program.dice.load("d6 1")
    panel.press("Return")
    fight.type("6\n")


@pytest.mark.parametrize(
    ("rules", "play"),
    [("Violence", play_violence), ("1001 Nights", play_nights), ("Infinitas", play_infinitas)],
)
def test_a_fight_to_a_goal_with_mixed_dice_an_item_and_a_prisoner(program, home, rules, play):
    Preferences(home).put("players dice", True)
    program.start()
    template, page = program.record("Legionary"), prepared(program, rules)
    page.pick("+ Add a goal", "Finish a task")
    page.enter("Successes needed", "1")
    page.pick("+ Add a goal", "Take someone alive")
    page.pick("Who is wanted", "any Legionary")
    page.click("Start the fight")
    fight = program.fight
    play(program, fight)
    assert "won" not in fight.within("Goals").text()
    fight.select("Order", "Legionary 1")
    fight.press("Shift+P")
    assert "The fight is won for Agents." in fight.within("Goals").text()
    if rules == "Violence":
        program.dice.load("d20 1")
    fight.press("Ctrl+E")
    fight.click("Loot")
    fight.pick("Give to: Baton", RUTH)
    fight.click("Write to the sheets")

    library = program.restart()
    assert gear(program, RUTH) == ["Axe", "Protective clothing", "Rope", "Baton"]
    assert gear(program, ZOE)[-1] == "Service pistol"
    prisoner = program.record("Legionary 1")
    assert gear(program, "Legionary 1") == [CARBINE, "Modern light armour", "Concussion grenade"]
    assert "prisoner" in prisoner.tags and program.record("Legionary") == template
    assert len(SHEET.of(prisoner).injuries) == (rules == "Violence")
    library.open("NPCs", "Legionary 1")
    journal = "\n".join(entry.text for entry in program.record("Evening 1").entries)
    for told in ("The party wins", "Captured: Legionary", f"Gains Service pistol from {RUTH}"):
        assert told in journal
