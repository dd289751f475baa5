"""A campaign file that is replaced, deleted, missing or locked, from the window."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog, QLabel

from gamemanager import paths
from gamemanager.app.campaign.backups import every
from gamemanager.gui.library import backups
from tests.gui.window_driver import settle
from tests.storage.other_programs import edit, locked, overwrite, rename_over
from tests.support import record

DANA, ILYA = "Dana Okafor", "Ilya Brandt"
BRING = "Bring my changes into it…"


@pytest.fixture
def watchful(program, monkeypatch):
    """The main window, which looks at its file often."""
    monkeypatch.setattr(backups, "LOOK_EVERY_MS", 30)
    return program.start()


def status(hands):
    return hands.window.statusBar().findChild(QLabel).text()


def panels(hands):
    return [each for each in hands.window.findChildren(QDialog) if each.isVisible()]


def edited_elsewhere(program, opener, tmp_path):
    copy = Path(shutil.copy(program.campaign.file.path, tmp_path / "Laptop.campaign"))
    with closing(opener.open(copy)) as laptop:
        edit(laptop, ILYA, age=70)
    return copy


@pytest.mark.parametrize("put", [rename_over, overwrite])
def test_a_synced_copy_is_noticed_and_gets_the_edits_and_the_fight(
    program, watchful, opener, tmp_path, qtbot, put
):
    fight, path = program.begin("dana", "hound"), program.campaign.file.path
    copy = edited_elsewhere(program, opener, tmp_path)
    fight.press("N")
    played = fight.window.fight.state
    watchful.open("Agents", DANA)
    watchful.enter("Age", "61")
    put(copy, path)
    qtbot.waitUntil(lambda: status(watchful).startswith("Not saved"), timeout=2000)
    assert status(fight).startswith("Not saved") and every()[0].has_unsaved_edits
    watchful.click(BRING)
    preview = program.library.panel()
    assert sorted(preview.rows("In the file")) == sorted([DANA, played.name])
    preview.click("Import")
    program.restart()
    assert program.campaign.file.path == path and not panels(program.library)
    assert (program.record(DANA).age, program.record(ILYA).age) == (61, 70)
    program.library.click(program.library.window._top_bar._resume)
    assert program.fight.window.fight.state == played
    (kept,) = path.parent.glob("*my version*")
    with closing(opener.open(kept)) as mine:
        assert record(mine, DANA).age == 61 and record(mine, ILYA).age != 70


@pytest.mark.parametrize("put", [rename_over, overwrite, lambda copy, path: path.unlink()])
def test_closing_notices_it_too(program, library, opener, tmp_path, choose_file, put):
    copy = edited_elsewhere(program, opener, tmp_path)
    library.enter("Age", "61")
    put(copy, program.campaign.file.path)
    library.window.close()
    assert library.window.isVisible()
    choose_file(tmp_path / "Stick")
    library.panel().click("Save a copy elsewhere…")
    assert program.restart().value("Age") == "61"


def test_a_copy_is_saved_from_the_menu_when_the_original_has_gone(program, library, choose_file):
    library.enter("Age", "61")
    (path := program.campaign.file.path).unlink()
    choose_file(path)
    library.menu("Campaign", "Save a copy elsewhere…")
    assert status(program.library) == "Saved" and "does not have" not in program.library.banner()
    assert program.restart().value("Age") == "61"


def test_changes_are_brought_in_from_any_copy(program, library, opener, tmp_path, choose_file):
    choose_file(edited_elsewhere(program, opener, tmp_path))
    library.enter("Age", "61")
    library.menu("Campaign", "Bring in changes from a copy…")
    library.panel().click("Import")
    assert (program.record(DANA).age, program.record(ILYA).age) == (61, 70)


def test_typing_under_a_lock_is_saved_by_itself(program, watchful, qtbot):
    with locked(program.campaign.file.path):
        watchful.enter("Age", "61")
        assert status(watchful).startswith("Not saved") and "is busy" in watchful.text()
        assert program.campaign.file._db.timeout < 1
    qtbot.waitUntil(lambda: status(watchful) == "Saved", timeout=2000)
    assert "is busy" not in watchful.text() and program.restart().value("Age") == "61"


def test_closing_under_a_lock_waits_and_then_closes(program, watchful, qtbot):
    with locked(program.campaign.file.path):
        watchful.fill("Role", "Courier")
        watchful.window.close()
        assert "If you wait" in watchful.panel().text()
    qtbot.waitUntil(lambda: not watchful.window.isVisible(), timeout=2000)
    assert program.restart().value("Role") == "Courier" and not panels(program.library)


def test_edits_left_under_a_lock_are_offered_the_next_time(program, library):
    with locked(program.campaign.file.path):
        library.enter("Age", "61")
        library.window.close()
        library.panel().click("Close anyway")
    library = program.restart()
    library.panel().click("Bring them in…")
    library.panel().click("Import")
    assert program.restart().value("Age") == "61" and not panels(program.library)


@pytest.fixture
def lost_default(program, library):
    library.enter("Age", "61")
    program.quit()
    return paths.default_campaign().rename(paths.user_folder() / "Moved.campaign")


def test_a_missing_default_campaign_is_reported_and_its_backup_offered(program, lost_default):
    library = program.start()
    assert "missing" in library.banner() and "example campaign" in library.banner()
    assert "4 agents" in library.panel().text() and not paths.default_campaign().exists()
    library.panel().click("Not now")
    program.restart().panel().click("Restore the backup")
    assert program.campaign.file.path == paths.default_campaign()
    assert program.record(DANA).age == 61


def test_it_can_be_found_instead(program, lost_default, choose_file):
    choose_file(lost_default)
    program.start().panel().click("Find it…")
    assert program.restart().value("Age") == "61" and not panels(program.library)
    program.library.menu("Campaign", "Recent", "My campaign,")
    program.library.panel().click("Start afresh")
    settle()
    assert program.campaign.file.path == paths.default_campaign() and program.record(DANA).age != 61


def test_it_is_reported_even_without_a_backup(program, lost_default, home):
    shutil.rmtree(home / "backups")
    assert "no backup" in program.start().panel().text()
    assert not paths.default_campaign().exists()
