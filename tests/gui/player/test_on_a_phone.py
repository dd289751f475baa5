from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog

from gamemanager.gui.preferences import Preferences
from tests.formats.pdf_form.pdfium_player import fields, fill
from tests.gui.player.test_ways_in import drop


def width_in_mm(path):
    return round(PdfReader(path).pages[0].mediabox.width / 72 * 25.4)


def test_the_gm_sends_pdfs_and_drops_a_filled_one(
    program, library, choose_file, monkeypatch, tmp_path
):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    library.open("Party")
    library.click("Send sheets")
    library.panel().pick("Send as", "Fillable PDFs for a phone")
    library.panel().click("Save the sheets…")
    assert "Saved 4 sheets" in library.banner()
    sent = tmp_path / "Dana Okafor.pdf"
    assert width_in_mm(sent) == 95
    answers = {"New Injury 1: Name": "Пуля", "New Injury 1: Heals": "<b>soon"}
    drop(library.window, fill(sent, tmp_path / "back.pdf", answers))
    assert "“New Injury 1: Heals” says “<b>soon”" in program.shown.panel().text()
    library.panel().click("Accept all")
    assert "Accepted 2 changes for Dana Okafor" in library.banner()

    library.open("Agents", "Dana Okafor")
    library.click("Print")
    panel = library.panel()
    panel.pick("What to print", "Character sheets")
    panel.click("GM’s, with secrets")
    panel.pick("Filled in", "On a screen: a fillable PDF")
    choose_file(again := tmp_path / "again.pdf")
    panel.click("Save as PDF…")
    words = "".join("".join(p.extract_text().split()) for p in PdfReader(again).pages)
    secret = "".join(program.record("Dana Okafor").secret.split())
    assert "Пуля" in words and secret[:20] not in words
    assert fields(again)["Injuries: 2 of 5"] == "Yes"


def test_a_player_saves_a_pdf_which_only_the_gm_opens(
    program, playing, example, choose_file, tmp_path, home
):
    choose_file(sent := tmp_path / "Dana.pdf")
    playing().menu("Character", "Save a PDF for my phone…")
    filled = fill(sent, tmp_path / "back.pdf", {"New notes": "Hello"})
    assert "goes to your GM" in program.launch(filled).banner()
    program.quit()
    Preferences(home).opened(example.file.path)
    assert program.launch(filled).panel().value("Changed the notes")
