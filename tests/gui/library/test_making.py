"""Making a character step by step, with real clicks and keys."""

from PySide6.QtWidgets import QFileDialog

from gamemanager.app.library import party
from gamemanager.app.making.drafts import draft_key
from gamemanager.gui.making.kept_drafts import keep_text
from gamemanager.rulesets.infinitas import sheet as infinitas
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.violence.model import profiles as violence
from tests.gui.player.test_ways_in import drop


def begin(library):
    library.press("Ctrl+Shift+A")
    return library.panel()


def test_an_agent_is_chosen_and_rolled_survives_a_restart_and_is_one_undo_step(program, library):
    steps = begin(library)
    steps.type("cdc")
    steps.press("Down", "Down", "Down")
    assert steps.value("Role") == "Medical entomologist"
    steps.type(" autopsy\n")
    program.dice.load("d6 1")
    steps.click("Roll 1d6+2")
    assert "Choose 3 more skills." in steps.text()
    steps.click("Autopsy")
    steps.enter("Add a skill", "Firearms, Whittling")
    steps.click("Next")
    steps.type("45\n")
    steps.press("Alt+Left")
    assert "An agent with 3 skills is Young: 20 to 30." in steps.text()
    steps.fill("Age", "28")
    steps.click("Next")
    steps.click("Twin")
    steps.press("Ctrl+5")
    steps.type("Ana <b>Núñez")
    steps.press("Escape")
    assert "Your work on Ana <b>Núñez is kept" in library.banner()
    assert not program.campaign.undoable()

    library = program.restart()
    library.open("Party")
    library.pick("New agent", "Make one step by step")
    steps = library.panel()
    assert steps.value("Name") == "Ana <b>Núñez"
    steps.click("Start again")
    steps.press("Ctrl+Z")
    steps.click("Roll the rest")
    steps.click("Finish")
    ana = program.record("Ana <b>Núñez")
    sheet = violence.SHEET.of(ana)
    assert (ana.agency, ana.role, ana.age) == ("CDC", "Pathologist", 28)
    assert [each.name for each in sheet.skills] == ["Autopsy", "Firearms", "Whittling"]
    assert sheet.shooting and ana.secret and "Dictaphone" in ana.carry
    assert [(each.relation, bool(each.name)) for each in ana.family] == [("Twin", True)]
    assert nights.SHEET.filled(ana) and ana.id in party.member_ids(program.campaign)
    program.campaign.undo()
    assert ana.id not in program.campaign.index and not program.campaign.undoable()
    steps = begin(library)
    assert steps.value("Agency") == ""
    steps.press("Escape")


def test_points_are_counted_against_the_gms_budget(program, library, monkeypatch, tmp_path):
    library.press("Ctrl+K")
    library.panel().type("start budg\n")
    library.enter("Skill points", "4")
    steps = begin(library)
    steps.pick("Rule system", "1001 Nights")
    steps.click("Next")
    steps.dot("Power", 5)
    steps.click("Next")
    steps.dot("Melee", 3)
    steps.dot("Pilot", 2)
    assert "Attributes 14 of 14 ✓" in steps.text() and "Skills 5 of 4, 1 over" in steps.text()
    steps.press("Ctrl+R")
    assert "Skills 4 of 4 ✓" in steps.text()
    steps.click("Undo")
    steps.click("Next")
    steps.click("Soldier")
    steps.click("Duellist")
    steps.click("Next")
    steps.click("Her Sword")
    steps.pick("Signature weapon", "Sword")
    steps.click("Next")
    assert "That is 1 point over the budget." in steps.text()
    steps.click("Add them to the party")
    steps.click("Finish anyway")
    assert steps.banner() == "Give the character a name first."
    steps.type("Samira")
    steps.press("Ctrl+0", "Return")
    samira = program.record("Samira")
    sheet = nights.SHEET.of(samira)
    assert (sheet.unhurt("Power"), sheet.skills) == (5, {"Melee": 3, "Pilot": 2})
    assert (sheet.talents, sheet.signature) == (("Her Sword",), "Sword")
    assert [c.item.name for c in samira.inventory] == ["Sword", "Protective clothing", "Knife"]
    assert samira.id not in party.member_ids(program.campaign)

    # A player who is sent a blank sheet has the same budget, and the GM's kits.
    library.open("Rules and tables", "Starting kits")
    library.cell("Starting kits", 0, 2)
    library.press("F2", "Ctrl+A")
    library.type("Rope, Torch\n")
    library.open("Party")
    library.pick("Rule system", "1001 Nights")
    library.pick("New agent", "Let a player make one")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    library.panel().click("Save the sheets…")
    assert program.record("New player 1").id in party.member_ids(program.campaign)
    drop(library.window, tmp_path / "New player 1.gmsheet")
    player = program.shown
    player.click("Make them step by step")
    steps = player.panel()
    assert "Skills 0 of 4" in steps.text()
    steps.type("Layla")
    assert steps.value("Name") == "Layla"
    steps.press("Ctrl+4")
    steps.click("Soldier")
    steps.press("Ctrl+0", "Return")
    assert [c.item.name for c in player.window.character.value.inventory] == ["Rope", "Torch"]
    assert not player.all("Make them step by step")


def test_an_unreadable_draft_is_named_and_infinitas_is_short(program, library):
    key = draft_key(program.campaign)
    keep_text(library.window.context.preferences, key, '{"character": 3}')
    steps = begin(library)
    assert "could not be read" in steps.banner()
    steps.pick("Rule system", "Infinitas")
    steps.fill("Name", "Koen")
    steps.press("Ctrl+3")
    steps.enter("Gunfight", "3")
    steps.click("Finish")
    assert infinitas.SHEET.of(program.record("Koen")).skills == {"Gunfight": 3}


def test_a_player_gets_no_secret_and_a_wound_taken_meanwhile_is_kept(program):
    program.launch().click("I play in them")
    program.shown.click("New character…")
    program.shown.panel().type("Noor\n")
    player = program.shown
    steps, campaign = player.panel(), player.window.campaign
    steps.press("Ctrl+Shift+R")
    assert "GM’s secret" not in steps.text() and "Your GM will work it out" in steps.text()
    steps.press("Escape")
    hurt = violence.ViolenceSheet(injuries=(violence.Injury("Cut hand"),))
    before = violence.SHEET.put(player.window.character.value, hurt)
    campaign.commit("Hurt", [before])
    player.menu("Character", "Make step by step")
    player.panel().click("Finish")
    noor = campaign.get(before.id)
    sheet = violence.SHEET.of(noor)
    assert (noor.name, noor.secret, sheet.injuries) == ("Noor", "", hurt.injuries)
    assert 3 <= len(sheet.skills) <= 8 and all(each.name for each in noor.family)
    player.press("Ctrl+Z")
    assert campaign.get(before.id) == before
