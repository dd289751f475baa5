"""Backups and faults, from the window."""

from contextlib import closing

import pytest
from PySide6.QtWidgets import QDialog, QLabel

from gamemanager.app.campaign.backups import back_up, every
from gamemanager.gui.error_dialog import ErrorDialog
from gamemanager.gui.library import backups
from tests.formats.transfer import bring
from tests.support import record, run_sql, scribble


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
    library.panel().click("Not now")
    library.menu("Campaign", "Restore a backup…")
    panel = library.panel()
    listed = panel.rows("Backups", whole=True)[0]
    assert "My campaign" in listed and "3 agents" in listed
    choose_file(tmp_path / "Saved")
    panel.click("Restore…")
    assert program.campaign.file.path == tmp_path / "Saved.campaign"
    program.library.open("Agents")
    assert program.library.rows("Records") == ["Ilya Brandt", "Ruth Calloway", "Zoë Marsh"]
    assert ruined.read_bytes() == b"ruined"


@pytest.mark.parametrize("left", [0, 100, 20_000])
def test_a_damaged_campaign_is_set_aside_for_its_last_good_backup(program, library, left):
    library.enter("Age", "61")
    back_up(program.campaign)
    path = program.campaign.file.path
    program.quit()
    path.write_bytes(cut := path.read_bytes()[:left])
    panel = program.start(path).panel()
    assert "4 agents" in panel.text() and path.read_bytes() == cut
    panel.click("Restore the backup")
    assert (program.campaign.file.path, program.record("Dana Okafor").age) == (path, 61)
    (aside,) = path.parent.glob("*damaged*")
    assert aside.read_bytes() == cut and aside.name in program.library.banner()


def test_damage_found_after_opening_can_be_rescued_from(program, library, qtbot, monkeypatch):
    path = program.campaign.file.path
    program.quit()
    scribble(path, "change")
    monkeypatch.setattr(backups, "LOOK_EVERY_MS", 0)
    library = program.start()
    qtbot.waitUntil(lambda: bool(library.window.findChildren(QDialog)))
    library.panel().click("Rescue what can be read")
    program.library.enter("Age", "61")
    assert program.record("Dana Okafor").age == 61 and program.campaign.file.path == path


def status(hands):
    return hands.window.statusBar().findChild(QLabel).text()


def test_edits_outlast_the_loss_of_the_file(program, library, choose_file, tmp_path):
    fight = program.begin("dana", "hound")
    original = program.campaign.file.path.rename(tmp_path / "Moved.campaign")
    library.open("Agents", "Dana Okafor")
    library.enter("Age", "61")
    fight.press("N")
    for window in (library, fight):
        assert status(window).startswith("Not saved") and "has been moved" in window.text()
    library.click("Try again")
    assert "Still not saved" in library.banner()
    library.window.close()
    assert library.window.isVisible()
    choose_file(tmp_path / "Stick")
    turn, before = fight.window.fight.state.turn, original.read_bytes()
    library.panel().click("Save a copy elsewhere…")
    assert program.campaign.file.path == tmp_path / "Stick.campaign"
    assert status(program.library) == "Saved" and original.read_bytes() == before
    assert (program.record("Dana Okafor").age, program.fight.window.fight.state.turn) == (61, turn)


def test_trying_again_saves_once_the_file_is_back(program, library, tmp_path):
    path = program.campaign.file.path
    path.rename(away := tmp_path / "Away")
    library.enter("Age", "61")
    away.rename(path)
    library.click("Try again")
    assert status(library) == "Saved" and not library.all("Try again")
    assert program.restart().value("Age") == "61"


def test_closing_unsaved_leaves_the_edits_in_a_backup(program, library, opener):
    program.campaign.file.connection.execute("PRAGMA query_only = ON")
    library.enter("Age", "61")
    clash = "DELETE FROM record WHERE name = 'Dana Okafor'"  # so it stays unsaved
    run_sql(program.campaign.file.path, clash)
    library.window.close()
    library.panel().click("Close anyway")
    assert not library.window.isVisible()
    with closing(opener.open(every()[0].path)) as kept:
        assert record(kept, "Dana Okafor").age == 61


def test_a_fault_is_logged_once_and_shown(qtbot, home):
    hook = ErrorDialog()
    for _ in range(2):
        hook(ValueError, ValueError("<b>no</b>"), None)
    qtbot.addWidget(hook.box)
    assert hook.box.isVisible() and "<b>no</b>" in hook.box.detailedText()
    assert (home / "errors.log").read_text().count("ValueError: <b>no</b>") == 1


def test_a_long_evening_is_backed_up_as_it_goes(program, qtbot, monkeypatch):
    monkeypatch.setattr(backups, "FIRST_MS", 0)
    monkeypatch.setattr(backups, "EVERY_MS", 20)
    library = program.start()
    for age in ("61", "62"):
        before = set(every())
        library.enter("Age", age)
        qtbot.waitUntil(lambda before=before: bool(set(every()) - before))


def test_a_change_from_elsewhere_is_shown_and_kept(program, opener, qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr(backups, "LOOK_EVERY_MS", 20)
    library = program.start()
    (tmp_path / "older.csv").write_text("Name,Age\nDana Okafor,50")
    with closing(opener.open(program.campaign.file.path)) as elsewhere:
        bring(elsewhere, tmp_path / "older.csv")
    qtbot.waitUntil(lambda: library.value("Age") == "50")
    library.enter("Role", "Courier")
    program.restart()
    dana = program.record("Dana Okafor")
    assert (dana.age, dana.role) == (50, "Courier")


def test_a_campaign_from_a_newer_version_is_refused_untouched(program, library):
    path = program.campaign.file.path
    program.quit()
    run_sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "newer Game Manager" in program.start(path).banner()
    assert program.campaign.file.path != path and path.read_bytes() == before
