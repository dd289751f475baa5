"""Importing and exporting the notebook, from the window."""

import json

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QFileDialog, QTextBrowser

from tests.formats.markdown.vaults import files_in, pages_of, picture, vault
from tests.formats.transfer import bring
from tests.gui.library.test_import_and_export import drop
from tests.gui.notebook.test_notebook_list import context_menu

NOTES = {
    "Case 9/Wharf.md": "Same.\n" * 200 + "- [x] A key for [[Burgh]]\n",
    "Case 9/Note.md": "Come at nine. %%A trap.%% ![[seal.bmp]]",
    "Burgh.md": "Wet.",
    "seal.bmp": picture("red", "bmp"),
    "rules.pdf": b"%PDF",
}


@pytest.fixture
def folder(tmp_path):
    return vault(tmp_path / "Vault", NOTES)


@pytest.fixture
def choose_folder(monkeypatch):
    def choose(path):
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))

    return choose


def test_a_folder_is_dropped_and_later_an_edited_page_is_kept(
    program, library, folder, choose_folder
):
    drop(library, "Filter", QUrl.fromLocalFile(str(folder)))
    assert "rules.pdf" in library.panel().text()
    library.panel().click("Import")
    assert "Imported 3 pages" in library.banner()
    assert program.record("Note").attached("seal.bmp")
    wharf = program.record("Wharf")
    program.campaign.commit("Edit", [replace(wharf, notes=f"{wharf.notes}Mine.")])
    choose_folder(vault(folder, {"Burgh.md": "Dry."}))
    library.menu("Campaign", "Import a folder of Markdown…")
    panel = library.panel()
    assert "Conflict" in panel.row("In the file", "Wharf")
    assert "Mine." in panel.text()
    panel.click("Import")
    assert (program.record("Wharf").notes[-5:], program.record("Burgh").notes) == ("Mine.", "Dry.")


def test_the_gm_reads_the_players_copy_and_exports_it(
    program, library, folder, choose_folder, tmp_path
):
    bring(program.campaign, folder)
    program.campaign.commit(
        "Show", [replace(pages_of(program.campaign)["Case 9/Note"], shown=True)]
    )
    choose_folder(vault(tmp_path / "Documents", {"Taxes.txt": ""}))
    library.menu("Campaign", "Export the campaign…")
    panel = library.panel()
    panel.pick("What", "The folder Case 9 · 2 pages")
    panel.click("A player")
    assert (
        panel.find("The player’s copy", kind=QTextBrowser).toPlainText().strip() == "Come at nine."
    )
    panel.click("Export…")
    assert set(files_in(tmp_path / "Documents")) == {"Taxes.txt", "Case 9/Note.md"}


def test_a_file_in_the_way_is_replaced_only_on_request(program, library, folder, choose_folder):
    bring(program.campaign, folder)
    choose_folder(vault(folder, {"Burgh.md": "Dry."}))
    library.menu("Campaign", "Export the notebook…")
    library.panel().click("Export…")
    assert ("Burgh.md" in library.banner(), files_in(folder)["Burgh.md"]) == (True, b"Dry.")
    library.click("Replace those files")
    assert files_in(folder)["Burgh.md"] == b"Wet."


def test_a_folder_is_exported_as_an_adventure(program, library, folder, choose_file, tmp_path):
    bring(program.campaign, folder)
    choose_file(tmp_path / "Case.json")
    library.open("Notebook", "Case 9")
    context_menu(library, "Export this folder")
    panel = library.panel()
    assert panel.rows("In the adventure") == ["Burgh", "Note", "Wharf"]
    panel.click("Export…")
    records = json.loads((tmp_path / "Case.json").read_bytes())["records"]
    assert any(each["notes"].endswith("- [ ] A key for [[Burgh]]\n") for each in records)
