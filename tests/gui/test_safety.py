"""Backups and faults, from the window."""

from gamemanager.gui.library import backups
from gamemanager.gui.mishaps import Mishaps


def test_a_ruined_campaign_comes_back_from_its_backup(
    program, qtbot, monkeypatch, home, choose_file, tmp_path
):
    monkeypatch.setattr(backups, "FIRST_MS", 60_000)
    library = program.start()
    library.open("Agents", "Dana Okafor")
    library.press("Delete")
    monkeypatch.setattr(backups, "FIRST_MS", 0)
    program.restart()
    qtbot.waitUntil(lambda: any(home.glob("backups/*/*.campaign")))
    monkeypatch.setattr(backups, "FIRST_MS", 60_000)
    ruined = program.campaign.file.path
    program.quit()
    ruined.write_bytes(b"ruined")

    library = program.start()
    assert "Restore a backup" in library.banner()
    library.menu("Campaign", "Restore a backup…")
    panel = library.panel()
    (listed,) = panel.rows("Backups", whole=True)
    assert "My campaign" in listed and "3 agents" in listed
    choose_file(tmp_path / "Saved")
    panel.click("Restore…")
    assert program.campaign.file.path == tmp_path / "Saved.campaign"
    program.library.open("Agents")
    assert program.library.rows("Records") == ["Ilya Brandt", "Ruth Calloway", "Zoë Marsh"]
    assert ruined.read_bytes() == b"ruined"


def test_a_fault_is_logged_once_and_shown(qtbot, home):
    hook = Mishaps()
    for _ in range(2):
        hook(ValueError, ValueError("<b>no</b>"), None)
    qtbot.addWidget(hook.box)
    assert hook.box.isVisible() and "<b>no</b>" in hook.box.detailedText()
    assert (home / "errors.log").read_text().count("ValueError: <b>no</b>") == 1
