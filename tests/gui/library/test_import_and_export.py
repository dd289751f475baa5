"""Importing and exporting, from the window."""

import json

import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QProgressDialog

from tests.formats.transfer import SAMPLES, bring, send
from tests.gui.window_driver import CTRL, LEFT, PLAIN, settle
from tests.support import record


def drop(hands, field, *urls):
    data, window = QMimeData(), hands.window
    data.setUrls(urls)
    place, copy = hands.find(field).mapTo(window, QPoint(5, 5)), Qt.DropAction.CopyAction
    entering = QDragEnterEvent(QPointF(place), copy, data, LEFT, PLAIN)
    QApplication.sendEvent(window.windowHandle(), entering)
    if entering.isAccepted():
        QApplication.sendEvent(
            window.windowHandle(), QDropEvent(QPointF(place), copy, data, LEFT, PLAIN)
        )
    settle()
    return entering.isAccepted()


def test_the_gm_sees_what_would_change_and_chooses(program, library, choose_file):
    choose_file(SAMPLES / "monsters.csv", SAMPLES / "characters.csv")
    library.press("Ctrl+I")
    panel = library.panel()
    assert "Changed" in panel.row("In the file", "Zoë Marsh")
    assert "Same" in panel.row("In the file", "Dock foreman")
    panel.select("In the file", "Dana Okafor")
    assert "MINE" in panel.text()
    panel.select("In the file", "Zoë Marsh", CTRL)
    panel.click("Leave them out")
    panel.click("2 new")
    assert panel.rows("In the file") == ["Tide Walker", "Lamplighter"]
    panel.select("In the file", "Lamplighter")
    panel.click("Leave out")
    zoe, names = program.record("Zoë Marsh"), {row.name for row in program.campaign.index.values()}
    panel.click("Import")
    assert {row.name for row in program.campaign.index.values()} - names == {"Tide Walker"}
    assert program.record("Zoë Marsh") == zoe
    library.press("Ctrl+Z")
    assert {row.name for row in program.campaign.index.values()} == names


def test_a_file_dropped_on_a_field_is_imported_and_a_link_is_not(program, library):
    assert not drop(library, "Name", QUrl("https://example.invalid/a.csv"))
    assert drop(library, "Name", QUrl.fromLocalFile(str(SAMPLES / "gear.csv")))
    library.panel().press("Return")
    assert program.record("Boarding hook").kind == "weapon"
    assert program.record("Dana Okafor")


def test_a_bad_file_is_reported(library, choose_file, tmp_path):
    (tmp_path / "bad.csv").write_text("Name,Kind\nAnn,<b>Elf</b>")
    choose_file(tmp_path / "bad.csv")
    library.menu("Campaign", "Import…")
    panel = library.panel()
    assert "row 2, column “Kind”: “<b>Elf</b>”" in panel.text()
    assert not panel.find("Import").isEnabled()
    panel.click("Cancel")
    (tmp_path / "bad.csv").write_text('Name,Kind\nAnn,"NPC')
    library.press("Ctrl+I")
    assert "“bad.csv”: Row 2 has a quotation mark" in library.banner()


def test_a_long_import_shows_progress_and_can_be_cancelled(
    program, library, choose_file, monkeypatch
):
    monkeypatch.setattr("gamemanager.gui.widgets.progress.BREATH", 0)
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda d: d.isVisible() and d.value() == 2)
    choose_file(SAMPLES / "gear.csv")
    library.press("Ctrl+I")
    assert library.banner().endswith("Cancelled. Nothing has been imported.")
    assert not program.campaign.undoable()


def test_a_sheet_goes_out_and_a_conflict_is_settled(
    program, library, campaign, choose_file, tmp_path
):
    library.open("Agents", "Dana Okafor")
    choose_file(out := tmp_path / "Dana.json")
    library.press("Ctrl+Shift+E")
    library.panel().click("Export…")
    assert [(r["name"], r["secret"]) for r in json.loads(out.read_bytes())["records"]] == [
        ("Dana Okafor", "")
    ]
    bring(campaign, out)
    (tmp_path / "older.csv").write_text("Name,Age\nDana Okafor,50")
    bring(campaign, tmp_path / "older.csv")
    send(campaign, out, "Dana Okafor")
    library.enter("Age", "60")
    library.press("Ctrl+I")
    panel = library.panel()
    assert "Conflict" in panel.row("In the file", "Dana Okafor") and panel.value("Merge them")
    assert panel.value("Mine: Age")
    assert "Age\n60\n50" in panel.text()
    panel.click("Use the file’s")
    panel.click("Import")
    assert library.value("Age") == "50"
    assert program.record("Dana Okafor").secret and not record(campaign, "Dana Okafor").secret


def test_the_campaign_as_a_workbook_and_a_blank_one(library, choose_file, tmp_path):
    choose_file(tmp_path / "All")
    library.menu("Campaign", "Export the campaign…")
    library.panel().click("Excel")
    library.panel().click("Export…")
    assert openpyxl.load_workbook(tmp_path / "All.xlsx").active["A2"].value == "Dana Okafor"
    assert "Encounters are left out" in library.banner()
    choose_file(tmp_path / "Blank")
    library.menu("Campaign", "Save a blank spreadsheet…")
    assert openpyxl.load_workbook(tmp_path / "Blank.xlsx").active.max_row == 1


def test_a_stat_block_is_copied(library):
    library.open("Monsters", "Mi-Go")
    library.menu("Record", "Copy as Markdown", "Under 1001 Nights")
    assert QApplication.clipboard().text().startswith("## Mi-Go")
    assert "Resilience" in QApplication.clipboard().text()


@pytest.mark.parametrize(
    ("format", "name", "begins"),
    [("CSV", "Out.csv", "Name,"), ("TSV", "Out.tsv", "Name\t"), ("Game Manager", "Out.json", "{")],
)
def test_a_campaign_goes_out_and_comes_back_the_same(
    program, library, choose_file, tmp_path, format, name, begins
):
    choose_file(out := tmp_path / name)
    library.menu("Campaign", "Export the campaign…")
    library.panel().click(format)
    library.panel().click("Export…")
    assert out.read_text("utf-8-sig").startswith(begins)
    library.press("Ctrl+I")
    rows = library.panel().rows("In the file", whole=True)
    assert len(rows) > 50 and all("Same" in row for row in rows)


def test_a_monster_goes_out_for_rpg_cards(library, choose_file, tmp_path):
    library.open("Monsters", "Mi-Go")
    choose_file(out := tmp_path / "Cards.json")
    library.press("Ctrl+Shift+E")
    for name in ("rpg-cards", "1001 Nights", "Export…"):
        library.panel().click(name)
    cards = json.loads(out.read_bytes())
    assert all(card["title"].startswith("Mi-Go") for card in cards)
    assert any("text | Resilience lost" in card["contents"] for card in cards)


def test_a_foundry_actor_comes_in(program, library, choose_file):
    choose_file(SAMPLES / "actor.json")
    library.press("Ctrl+I")
    assert "New" in library.panel().row("In the file", "Samira Qadir")
    library.panel().click("Import")
    assert "nights" in program.record("Samira Qadir").profiles
