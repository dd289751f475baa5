"""Which window opens, and for whom."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from gamemanager.app.notebook import pages
from gamemanager.app.player import characters
from gamemanager.app.transfer import exporting
from gamemanager.app.transfer.sheet_files import reading
from gamemanager.core.records.record_types import Page
from gamemanager.gui.library.window import LibraryWindow
from gamemanager.gui.notebook.typeset.view import TypesetView
from gamemanager.gui.player.first_run import FirstRun
from gamemanager.gui.player.window import PlayerWindow
from gamemanager.gui.preferences import Preferences
from gamemanager.paths import default_campaign
from tests.gui.window_driver import LEFT, PLAIN
from tests.support import record


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(window, event)


def test_a_first_run_asks_once_and_either_kind_of_user_can_switch(program):
    asked = program.launch()
    assert isinstance(asked.window, FirstRun)
    asked.click("I play in them")
    program.shown.click("New character…")
    program.shown.panel().type("Noor\n")
    player = program.shown
    player.panel().press("Escape")
    player.click("Edit")
    assert "GM ONLY" not in player.text()
    assert not default_campaign().exists()
    assert program.launch().window.character.value.name == "Noor"
    program.shown.menu("Character", "Switch to running a game")
    assert isinstance(program.launch().window, LibraryWindow)
    program.shown.menu("Campaign", "Switch to playing a character")
    program.shown.menu("Character", "My characters")
    program.shown.pick("More about Noor", "Take off this list")
    assert "Noor" not in program.shown.text().splitlines()
    program.shown.click("Undo")
    program.shown.click("Play: Noor")
    assert isinstance(program.shown.window, PlayerWindow)


def test_whoever_has_had_a_campaign_is_not_asked(program, home, campaign):
    (home / "preferences.ini").write_text(
        f'[General]\nrecent="[\\"{campaign.file.path.as_posix()}\\"]"\n'
    )
    assert program.launch().window.campaign.file.path == campaign.file.path


def test_effort_the_gms_file_opens_in_one_and_goes_back_in_two(
    program, example, sent, choose_file, tmp_path, home
):
    letter = Page(name="A letter", notes="Come alone. %%It is a trap.%%", shown=True)
    example.commit("Show", [letter, Page(name="The plot", notes="The foreman did it")])
    player = program.launch(sent())  # one: the double-click
    campaign = player.window.campaign
    assert {campaign.index[key].kind for key in campaign.index} & {"monster", "encounter"} == set()
    player.fill("My notes", "I suspect the GM")
    assert {each.name for each in pages.listed_pages(campaign)} == {"A letter", "My notes"}
    player.tab("Handouts · 1")
    assert player.find("Handout", kind=TypesetView).toPlainText().strip() == "Come alone."
    player.tab("Sheet")
    player.enter("Record an experience…", "Saw the tide stop")
    choose_file(back := tmp_path / "back.gmsheet")  # two: Save, in the file dialog
    player.click("Send to my GM")  # one
    assert reading.read(back).edits
    assert b"suspect" not in back.read_bytes()

    assert "nothing has changed" in program.launch(back).banner()
    assert "opened this sheet before" not in program.launch(sent("Ilya Brandt")).banner()
    program.quit()
    assert [each.name for each in characters.kept(program._opener)] == [
        "Dana Okafor",
        "Ilya Brandt",
    ]

    # On a computer that has the campaign, the same file reaches the review.
    Preferences(home).opened(example.file.path)
    library = program.launch(back)
    assert library.window.campaign.file.path == example.file.path
    assert "Back from the player" in library.panel().text()
    library.panel().click("Not now")

    # A GM who plays elsewhere can drop a player's sheet on the campaign.
    drop(library.window, sent())
    assert program.shown.find("Roll Interrogation")


def test_a_file_that_is_no_sheet_says_so_and_leaves_no_character(program, tmp_path):
    (path := tmp_path / "holiday.gmsheet").write_bytes(b"\x89PNG")
    assert "not a character sheet" in program.launch(path).banner()
    assert not characters.kept(program._opener)


def test_an_old_json_sheet_is_dropped_played_with_real_dice_printed_and_mended(
    program, example, tmp_path, choose_file
):
    wanted = exporting.ExportRequest([record(example, "Dana Okafor").id], "json", "player")
    exporting.export(example, wanted, old := tmp_path / "Dana.json")
    drop(program.launch().window, old)
    player = program.shown
    player.menu("Character", "I roll real dice")
    player.click("Roll Forensics")
    player.type("12 3\n")
    assert player.window.strip.headline.accessibleName() == "Forensics  [12] + [3] = 15"

    player.press("Ctrl+P")
    assert player.panel().value("What to print") == "Character sheets"
    choose_file(printed := tmp_path / "Dana.pdf")
    player.panel().click("Save as PDF…")
    assert printed.read_bytes().startswith(b"%PDF")

    path = player.window.campaign.file.path
    program.quit()
    path.write_bytes(path.read_bytes()[:5000])
    program.launch().panel().click("Restore the backup")
    assert "Forensics" in program.shown.window.strip.headline.accessibleName()
