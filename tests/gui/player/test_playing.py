"""An evening from the player's window, under each rule system."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QToolTip

from gamemanager.app.player import characters
from gamemanager.gui.widgets.basics import Button
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.violence.model.profiles import SHEET


def strip(player):
    shown = player.window.strip
    return f"{shown.headline.accessibleName()}\n{shown.details.accessibleName()}"


def test_effort_a_skill_is_one_click_and_its_modifiers_change_with_the_same_dice(program, playing):
    player = playing()
    program.dice.load("d20 11; d6 5")
    player.click("Roll Interrogation")
    assert strip(player).startswith("Interrogation  [11] + [5] = 16")
    assert not player.window.findChildren(QDialog)
    player.click("+ Disadvantage")
    assert strip(player).startswith("Interrogation  [11] = 11")
    player.click("+ Advantage")
    assert strip(player).startswith("Interrogation  [11] + [5] = 16")
    player.click("Undo")
    assert "Click a skill" in strip(player)
    assert not player.find("Undo").isEnabled(), "the character itself cannot be undone"


def test_a_fight_under_violence(program, playing, choose_file, tmp_path):
    player = playing()
    gun, character = "Vulcan Carbine PDW", player.window.character
    assert [b.accessibleName() for b in player.all(kind=Button) if b.removes] == [
        "Remove this message"
    ]
    player.enter(f"Shots from the {gun}", "3")
    program.dice.load("d20 12; d6 2; d3 2")
    player.click(f"Shoot: {gun}")
    assert "= 16, needs 16: a hit" in strip(player)
    assert "[2] of 3 land" in strip(player)
    assert "27 of 30" in player.text()
    player.pick(f"Suppress: {gun}", "As one firer: 15 rounds")
    assert "12 of 30" in player.text() and "15 rounds spent" in strip(player)
    player.click(f"Reload: {gun}")
    player.pick(f"Suppress: {gun}", "As two firers: 30 rounds")
    assert "as 2 firers" in strip(player)
    player.click(f"Reload: {gun}")
    assert "30 of 30" in player.text()

    player.click("I have been hit…")
    player.click("Rifle calibre")
    player.enter("Bullets that hit", "2")
    program.dice.load("d20 5, 4")  # +2 for the ribs, +4 for the rifle and −2 for armour; then +2
    player.click("Take the hit")
    assert len(SHEET.of(character.value).injuries) == 2
    assert "You are Down" in player.text()
    player.fill("My notes", "Ilya owes me")

    player = program.launch()
    assert player.value("My notes") == "Ilya owes me"
    player.click("Rest")
    assert player.banner() == "You are Down. Press “Roll to live” before you rest."
    choose_file(tmp_path / "down.gmsheet")
    player.click("Send to my GM")
    assert "Nor is being Down" in player.banner()
    program.dice.load("d20 11")  # +4 for two Injuries
    player.click("Roll to live")
    assert "Critically Injured" in player.text()
    player.click("I have been treated")
    player.click("Rest")
    player.panel().fill("How long", "200")
    player.panel().click("Let it pass")
    assert not SHEET.of(player.window.character.value).injuries
    assert strip(player).startswith("Dana Okafor\n")

    player.enter("Record an experience…", "a")
    player.enter("Record an experience…", "b")
    player.fill("Record an experience…", "c")
    player.click("Dictated")
    player.panel().click("Keep them all, and break down")
    assert "Broken down, by “c”." in player.text()
    player.tab("Log")
    player.enter("Roll any dice, such as 2d6+1, or note what happened…", "Met the harbour master")
    assert player.window.strip.headline.accessibleName() == "Met the harbour master"


def test_a_fight_under_1001_nights(program, playing):
    player = playing("Dana Okafor", "nights")
    campaign, character = player.window.campaign, player.window.character
    dice = nights.SHEET.of(character.value).dice("Observation", campaign.rulebook.rules(NIGHTS))
    program.dice.load("d6 " + ", ".join("1" * dice))
    player.click("Roll Observation")
    assert "It fails" in strip(player)
    program.dice.load("d6 6")
    player.click("+1 die")
    assert "It works, with 1 success" in strip(player)
    program.dice.load("d6 " + ", ".join("6" * dice))
    player.click("Pray: +1 Darkness")
    assert f"with {dice + 1} successes" in strip(player)

    features = next(each for each in player.all(kind=QLabel) if "Auto-fire" in each.text())
    QApplication.sendEvent(features, QHelpEvent(QEvent.Type.ToolTip, QPoint(4, 4), QPoint()))
    assert "<b>Auto-fire</b>" in QToolTip.text()
    QToolTip.hideText()
    for tip in QApplication.topLevelWidgets():
        if tip.inherits("QTipLabel"):
            tip.close()

    assert not player.find("Reload: Vulcan Carbine PDW").isEnabled()
    player.click("Suppress: Vulcan Carbine PDW")
    ranged = nights.SHEET.of(character.value).skills["Ranged"]
    assert f"you cover up to {ranged} locations" in strip(player)
    assert player.find("Reload: Vulcan Carbine PDW").isEnabled()

    before = nights.SHEET.of(character.value)
    player.click("I have been hit…")
    player.enter("Stress", "2")
    player.click("Less my armour and talents")
    player.pick("Wound", "Injury: Broken fingers")
    player.click("Take the hit")
    program.dice.load("d6 3")
    player.click("Right arm")
    assert "Broken fingers (right arm)" in player.text()
    assert not player.all("Shoot: Vulcan Carbine PDW")
    player.click("Pick up: Vulcan Carbine PDW")
    assert player.find("Shoot: Vulcan Carbine PDW") and "Dropped" not in player.text()
    player.press("Ctrl+Z")
    assert nights.SHEET.of(character.value).current_resilience == before.current_resilience - 2
    player.press("Ctrl+Z")
    assert nights.SHEET.of(character.value) == before


def test_a_contest_under_infinitas_and_editing(program, playing):
    player = playing("Dana Okafor", "infinitas")
    player.click("Edit")
    player.enter("Points", "2")
    player.enter("Gunfight", "3")
    player.click("Play")
    program.dice.load("d6 4")
    player.click("Roll Gunfight")
    assert strip(player).startswith("Gunfight  [4] + 3 = 7")
    player.click("I lost the round")
    player.click("I lost the round")
    assert "Incapacitated" in player.text()
    player.click("The contest is over")
    assert "2 of 2 points" in player.text()

    player.tab("Gear list")
    player.fill("Search the gear", "rope")
    player.click("Add to my sheet")
    assert characters.own_character(player.window.campaign).inventory[-1].item.name == "Rope"
