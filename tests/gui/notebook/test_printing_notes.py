import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QScrollArea

from gamemanager.core.records.record_types import Evening, Page
from gamemanager.gui.printing.preview import PagePreview
from tests.gui.notebook.test_notebook_list import context_menu
from tests.printing.pdf_reading import read, text_of


@pytest.fixture
def pdf(tmp_path, choose_file):
    choose_file(path := tmp_path / "notes.pdf")
    return path


def test_a_page_its_handout_and_its_folder_are_printed(program, library, pdf, monkeypatch):
    pages = [
        Page(name="Dock", folder="Case", notes="Gulls. %%Spies.%% [[Black Hound]]\n\n![[Letter]]"),
        Page(name="Pier", folder="Case", notes="Planks.", public=True),
        Page(name="Letter", template="handout", notes="Dear Dana. %%Forged.%%"),
    ]
    program.campaign.commit("Add", pages)
    library.open("Notebook", "Dock")
    library.click("Print")
    panel = library.panel()
    assert not (panel.all("Stat blocks") or panel.all("Backs"))
    panel.click("Save as PDF…")
    assert "Gulls.Spies." in text_of(pdf) and "Planks" not in text_of(pdf)

    library.click("Print Letter")
    library.panel().click("Save as PDF…")
    assert text_of(pdf) == "LetterDearDana."

    library.select("Records", "Case")
    context_menu(library, "Print as a booklet")
    library.panel().click("Save as PDF…")
    assert text_of(pdf).startswith("Case") and "Statblocks" in text_of(pdf)
    *others, letter = read(pdf)
    assert letter.text == "LetterDearDana." and len(others) % 2 == 0

    library.click("Print")
    panel = library.panel()
    assert panel.value("Which records") == "The folder Case"
    panel.click("Cards for these pages…")
    panel.panel().pick("Backs", "Fold-over")
    panel.panel().click("Save as PDF…")
    assert text_of(pdf).startswith("BlackHound") and "Gulls" not in text_of(pdf)
    panel.click("Letter")
    panel.click("Cards for these pages…")
    assert panel.panel().value("Backs") == "Fold-over"
    panel.panel().click("Close")
    panel.click("Players’")
    assert "nothing for the players: 1 page" in panel.text() and not panel.all("Stat blocks")
    panel.pick("What to print", "Separate pages")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(pdf.parent))
    panel.click("Save as pictures…")
    assert [each.name for each in pdf.parent.glob("*.png")] == ["Pier, for the players.png"]


def test_the_journal_is_previewed_closely_and_printed(program, library, pdf):
    evenings = [Evening(name=f"Evening {n}", started=n, notes=f"Told{n} %%Kept%%") for n in (1, 2)]
    program.campaign.commit("Add", evenings)
    library.open("Journal", "Evening 2")
    library.click("Print")
    panel = library.panel()
    panel.pick("Which records", "The whole journal")
    panel.click("Next page")
    assert "Page 2 of 2" in panel.text()

    paper, view = panel.find("Preview", kind=PagePreview), panel.find("Pages", kind=QScrollArea)
    whole = paper.width()
    panel.click("Zoom in")
    panel.press("Ctrl+=")
    assert paper.width() == 2 * whole
    top, held = paper.y(), QPoint(100, 100)
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=held)
    QTest.mouseMove(view.viewport(), held + QPoint(0, 40))
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=held + QPoint(0, 40))
    assert paper.y() == top + 40
    panel.click("Whole page")
    assert paper.width() == whole

    panel.click("Players’")
    panel.click("Save as PDF…")
    assert "Told1" in text_of(pdf) and "Told2" in text_of(pdf) and "Kept" not in text_of(pdf)
