"""New, Open and Recent, and what a restart keeps."""

import pytest

from gamemanager.gui import theme

PARTY = ["Dana Okafor", "Ilya Brandt", "Ruth Calloway", "Zoë Marsh"]


def test_new_open_and_recent_move_between_campaigns(program, library, choose_file, tmp_path):
    assert library.rows("Records") == PARTY
    example = program.campaign.file.path
    library.open("Encounters", "Cold Storage")
    library.click("Start the fight")

    choose_file(tmp_path / "R&D")
    library.menu("Campaign", "New…")
    library.panel().click("Create…")
    assert program.campaign.file.path == tmp_path / "R&D.campaign"
    assert not program.workspace.window.fights.by_fight
    program.library.open("Agents")
    assert "No agents yet" in program.library.text()

    program.library.menu("Campaign", "Recent", example.stem)
    assert program.library.rows("Records") == PARTY
    assert "Ready" in program.fight.text()

    choose_file(tmp_path / "R&D.campaign")
    program.library.press("Ctrl+O")
    program.library.menu("Campaign", "Rename…")
    program.library.panel().type("Second Front\n")
    assert "Second Front" in program.restart().text()


@pytest.mark.parametrize("command", ["Open…", "New…"])
def test_a_file_that_is_not_a_campaign_is_left_alone(library, choose_file, tmp_path, command):
    path = tmp_path / "notes.campaign"
    path.write_text("Buy milk")
    choose_file(path)
    library.menu("Campaign", command)
    asking = library.panel() if command == "New…" else library
    if command == "New…":
        asking.click("Create…")
    assert "notes.campaign" in asking.banner()
    assert path.read_text() == "Buy milk"
    assert library.rows("Records") == PARTY


def test_a_campaign_that_has_gone_is_reported_at_the_start(program, tmp_path):
    program.start(tmp_path / "Lost.campaign")
    program.quit()
    (tmp_path / "Lost.campaign").unlink()
    library = program.start()
    assert "Lost.campaign" in library.banner()
    assert library.rows("Records") == PARTY


def test_the_place_and_the_colours_are_remembered(program, library):
    library.open("Monsters", "Mi-Go")
    library.menu("View", "Dark colours")
    assert theme.colours() == theme.DARK
    library = program.restart()
    assert library.value("Name") == "Mi-Go"
    assert program.workspace.preferences.get("theme", "") == "Dark"
    library.menu("View", "Light colours")
    assert theme.colours() == theme.LIGHT
