from gamemanager.core.records.record_types import Encounter
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import SHEET
from tests.formats.sheet_files.trips import with_sheet
from tests.gui.player.test_playing import strip
from tests.gui.player.test_ways_in import drop
from tests.support import record


def test_a_player_fights_a_pseudohistorical_melee_once_the_gm_plays_it(
    program, playing, sent, example
):
    dana = with_sheet(record(example, "Dana Okafor"), effectiveness=3, injuries=())
    example.commit("Edit", [replace(dana, inventory=dana.inventory[:1])])
    player = playing()
    assert not player.all("Pseudohistorical melee: Unarmed")
    example.commit("Add", [Encounter(name="Duel", ruleset="violence", variant="pseudohistorical")])
    drop(player.window, sent())
    player = program.shown
    assert strip(player).startswith("A sheet from your GM")
    program.dice.load("d12 5, 5")
    player.click("Pseudohistorical melee: Unarmed")
    assert "= 8" in strip(player)  # +3 for a veteran, in place of +2 for training
    player.click("Melee: Unarmed")
    assert "= 7" in strip(player)

    program.dice.load("d20 9; d6 1, 4")  # one Advantage for training, and one for no shield
    player.click("Pseudohistorical shot: Vulcan Carbine PDW")
    assert "= 13" in strip(player) and "No shield" in strip(player)

    player.click("I have been hit…")
    player.pick("Rules and foe’s ranged weapon", "Pseudohistorical, against: Bow")
    program.dice.load("d20 9")  # +1 for a bow against no armour, which a pistol would not add
    player.click("Take the hit")
    assert "You are Down" in player.text()
    player.click("Undo")

    player.click("I have been hit…")
    player.click("Melee", nth=0)
    player.pick("Rules and foe’s weapon", "Pseudohistorical, against: Sword")
    program.dice.load("d20 4")  # +2 for this Injury and +3 for a sword, which is one short of Down
    player.click("Take the hit")
    assert len(SHEET.of(player.window.character.value).injuries) == 1
    assert "You are Down" not in player.text()
    player.click("I have been hit…")
    program.dice.load("d20 3")  # +4 and +3
    player.click("Take the hit")
    assert len(SHEET.of(player.window.character.value).injuries) == 2
    assert "You are Down" in player.text()
