"""What can be done to any record."""

from PySide6.QtGui import QImage

from tests.gui.window_driver import CTRL, SHIFT


def test_every_kind_of_record_is_created_named_and_kept(program, library):
    kinds = {
        "agent": "Agents",
        "NPC": "NPCs",
        "monster": "Monsters",
        "weapon": "Weapons",
        "armour": "Armour and shields",
        "shield": "Armour and shields",
        "gear": "Other gear",
        "encounter": "Encounters",
    }
    for kind, section in kinds.items():
        library.open(section)
        library.click(f"New {kind}")
        library.type(f"Zz {kind}")
        library.pause()
        assert f"Zz {kind}" in library.rows("Records")
    library.fill("Notes", "At dawn")
    assert program.restart().value("Notes") == "At dawn"
    assert [program.record(f"Zz {kind}").kind for kind in kinds] == [k.lower() for k in kinds]


def test_editing_a_duplicate_leaves_the_original_alone(program, library):
    original = program.record("Dana Okafor")
    library.press("Ctrl+D")
    assert library.value("Name") == "Dana Okafor (copy)"
    library.click("Remove Firearms")
    library.click("Remove Knife")
    program.restart()
    assert program.record("Dana Okafor") == original
    assert len(program.record("Dana Okafor (copy)").inventory) == 2


def test_search_ignores_case_and_accents_and_lists_sort(qtbot, library):
    library.pick("Sort", "Z to A")
    assert library.rows("Records")[::3] == ["Zoë Marsh", "Dana Okafor"]
    library.fill("Filter", "ZOE")
    assert library.rows("Records") == ["Zoë Marsh"]
    qtbot.waitUntil(lambda: library.value("Name") == "Zoë Marsh")
    assert library.focus() == "Filter"
    library.press("Ctrl+Shift+F")
    library.type("bläck hou")
    assert library.rows("Records") == ["Black Hound"]
    library.type("zz")
    qtbot.waitUntil(lambda: "Nothing matches." in library.text())


def test_several_records_are_tagged_and_untagged_together(program, library):
    library.enter("Add a tag", "night")
    library.select("Records", "Ruth Calloway", SHIFT)
    assert "3 records selected" in library.text()
    library.click("Remove a tag…")
    library.panel().type("PARTY\n")
    library.click("party")
    assert library.rows("Records") == ["Zoë Marsh"]
    library.open("Agents", "Ilya Brandt")
    library.select("Records", "Ruth Calloway", CTRL)
    assert not library.all("Remove a tag…")
    library.click("Add a tag…")
    library.panel().type("night\n")
    assert library.all("Remove a tag…")
    library.click("night")
    assert library.rows("Records") == ["Dana Okafor", "Ilya Brandt", "Ruth Calloway"]


def test_the_trash_keeps_records_until_it_is_emptied(library):
    library.select("Records", "Ruth Calloway", CTRL)
    library.press("Del")
    assert library.rows("Records") == ["Ilya Brandt", "Zoë Marsh"]
    library.open("Trash", "Ruth Calloway")
    library.click("Restore")
    assert library.rows("Records") == ["Dana Okafor"]
    library.click("Empty the trash")
    assert library.rows("Records") == []
    library.press("Ctrl+Z")
    assert library.rows("Records") == ["Dana Okafor"]
    library.open("Agents")
    assert library.rows("Records") == ["Ilya Brandt", "Ruth Calloway", "Zoë Marsh"]


def test_undo_and_redo_outlive_a_restart(program, library):
    library.fill("Role", "Profiler")
    library.click("Remove Knife")
    library.open("NPCs")
    library = program.restart()
    library.press("Ctrl+Z")
    assert library.all("Remove Knife")
    library.click("Role")
    library.press("Ctrl+Z")
    assert library.value("Role") == "Field agent"
    library = program.restart()
    library.menu("Edit", "Redo Edit Dana Okafor")
    assert library.value("Role") == "Profiler"


def test_a_portrait_is_kept_in_the_campaign(program, library, choose_file, tmp_path):
    path = tmp_path / "face.png"
    path.write_text("not a picture")
    choose_file(path)
    library.pick("Portrait", "Choose a picture…")
    assert "could not be read as a picture" in library.banner()
    picture = QImage(900, 1200, QImage.Format.Format_ARGB32)
    picture.fill("#00ff00")
    picture.save(str(path))
    library.pick("Portrait", "Choose a picture…")
    path.unlink()
    library = program.restart()
    assert library.find("Portrait").grab().toImage().pixelColor(34, 34).name() == "#00ff00"
    library.click("Portrait")
    library.panel().click("Remove")
    assert not program.record("Dana Okafor").portrait


def test_a_built_in_is_edited_reset_deleted_and_brought_back(program, library):
    shipped = program.record("Black Hound")
    library.open("Monsters", "Black Hound")
    assert not library.all("Reset")
    library.click("Raise Evasion")
    assert library.value("Evasion") == "−3"
    library.click("Reset")
    assert library.value("Evasion") == "−4"
    library.menu("Record", "Move to the trash")
    library.open("Trash")
    library.click("Delete for good")
    library.menu("Campaign", "Bring back deleted")
    assert program.record("Black Hound") == shipped
