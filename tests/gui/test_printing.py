import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QProgressDialog, QPushButton

from gamemanager.core.records.record_types import Item
from gamemanager.gui import theme
from gamemanager.gui.printing import window
from gamemanager.gui.printing.preview import PagePreview
from tests.gui.window_driver import CTRL, WindowDriver, settle
from tests.holder import Holder
from tests.printing.pdf_reading import faces, picture_of, read, spelt, text_of

CHANGED = "Only what has changed since it was printed"


@pytest.fixture
def pdf(tmp_path, choose_file):
    path = tmp_path / "cards.pdf"
    choose_file(path)
    return path


@pytest.fixture
def printer(monkeypatch, tmp_path):
    """The system's dialog picks a printer that writes a file, and leaves its paper as `paper`."""

    class Chosen:
        path, paper = tmp_path / "printer.pdf", None

    def accept(dialog):
        device = dialog.printer()
        device.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        device.setOutputFileName(str(Chosen.path))
        if Chosen.paper:
            device.setPageSize(QPageSize(Chosen.paper))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", accept)
    return Chosen


def opened(library, *where) -> WindowDriver:
    if where:
        library.open(*where)
    library.click("Print")
    return library.panel()


def names(program, pdf):
    """Whose cards are in the file."""
    cards = [spelt(face) for face in faces(read(pdf))]
    every = (row.name for row in program.campaign.index.values())
    return {name for name in every if any(c.startswith(name.replace(" ", "")) for c in cards)}


def test_selected_records_are_a_pdf_in_three_clicks(program, library, pdf):
    library.open("Agents", "Dana Okafor")
    library.select("Records", "Zoë Marsh", CTRL)
    opened(library).click("Save as PDF…")
    assert names(program, pdf) == {"Dana Okafor", "Zoë Marsh"}
    assert str(pdf) in library.banner()


def test_a_tag_is_a_pdf_in_three_clicks(program, library, pdf):
    library.click("cult")
    opened(library).click("Save as PDF…")
    assert names(program, pdf) == {"Dock foreman", "Legionary"}


def test_an_encounter_is_a_pdf_in_three_clicks(program, library, pdf):
    opened(library, "Encounters", "Cold Storage").click("Save as PDF…")
    agents = {"Dana Okafor", "Ilya Brandt", "Ruth Calloway", "Zoë Marsh"}
    assert names(program, pdf) == {*agents, "Black Hound", "The Dead"}


def test_only_what_changed_is_printed_again_even_after_a_restart(program, library, pdf):
    library.click("party", 0)
    opened(library).click("Save as PDF…")
    library = program.restart()
    panel = opened(library, "Agents", "Dana Okafor")
    panel.pick("Which records", "Everything")
    panel.click(CHANGED)
    assert "Nothing here has changed" in panel.text()
    assert not panel.find("Save as PDF…").isEnabled()
    panel.click("Close")

    ilya, ruth = program.record("Ilya Brandt"), program.record("Ruth Calloway")
    program.campaign.commit("Edit", [replace(ilya, role="Cook"), replace(ruth, secret="Unseen")])
    panel = opened(library)
    panel.pick("Which records", "Everything")
    panel.click(CHANGED)
    panel.click("Save as PDF…")
    assert names(program, pdf) == {"Ilya Brandt"}


def test_a_blank_sheet_can_always_be_printed_again(library, pdf):
    for _ in range(2):
        pdf.unlink(missing_ok=True)
        panel = opened(library)
        panel.click(CHANGED)
        panel.pick("What to print", "A blank")
        panel.click("Save as PDF…")
        assert "Charactersheet" in text_of(pdf)


def test_the_players_edition_is_the_default_and_has_no_secret(library, pdf):
    for clicks, has_secret in (((), False), (("GM’s, with secrets",), True)):
        panel = opened(library, "Agents", "Dana Okafor")
        panel.pick("What to print", "Character sheets")
        for each in (*clicks, "Save as PDF…"):
            panel.click(each)
        assert ("tapefromthepier" in text_of(pdf)) is has_secret


def test_the_offset_is_found_remembered_and_applied(program, library, pdf):
    panel = opened(library, "Agents", "Ilya Brandt")
    panel.pick("Backs", "Duplex, flipped on the long")
    panel.click("Find it…")
    panel.panel().click("Save as PDF…")
    assert "Across,mm" in read(pdf)[1].text
    panel.fill("Offset across", "1,5")
    panel.fill("Offset down", "-2")
    panel.press("Tab")
    panel.click("Close")

    panel = opened(program.restart(), "Agents", "Ilya Brandt")
    assert (panel.value("Offset across"), panel.value("Offset down")) == ("1.5", "-2")
    panel.click("Save as PDF…")
    front, back = read(pdf)
    x, y = front.outlines[0].centre
    assert back.grounds[0].centre == pytest.approx((front.box.right - x + 1.5, y - 2), abs=0.2)


def test_a_card_too_big_is_explained_and_cannot_be_printed(library):
    panel = opened(library)
    assert not panel.all("Width")
    panel.pick("Size", "A size of your own")
    panel.fill("Width", "400")
    panel.press("Tab")
    assert "400 × 88 mm does not fit" in panel.text()
    assert not panel.find("Print").isEnabled()
    panel.pick("Size", "Bridge")
    assert panel.find("Print").isEnabled() and not panel.all("Width")


def test_a_failed_save_is_explained_and_counts_as_no_printing(library, choose_file, tmp_path):
    choose_file(tmp_path / "missing" / "cards.pdf")
    panel = opened(library)
    panel.click("Save as PDF…")
    assert "could not be written" in panel.banner()
    panel.click(CHANGED)
    assert panel.find("Save as PDF…").isEnabled()


@pytest.mark.parametrize(
    ("answer", "written"),
    [("Save as “cards (2).pdf”", ["cards (2).pdf"]), ("Try again", ["cards.pdf"]), ("Cancel", [])],
)
def test_a_pdf_that_is_open_elsewhere_gets_a_choice(library, pdf, monkeypatch, answer, written):
    pdf.write_bytes(b"old")
    reader, told = Holder(monkeypatch), []
    reader.hold(pdf)

    def reply():
        box = QApplication.activeModalWidget()
        told.append(box.text())
        reader.let_go()
        WindowDriver(box).click(answer)

    show = QMessageBox.exec
    monkeypatch.setattr(QMessageBox, "exec", lambda box: (QTimer.singleShot(0, reply), show(box)))
    opened(library, "Agents", "Dana Okafor").click("Save as PDF…")
    assert told[0].startswith("“cards.pdf” is open in another program. Close it there")
    assert [
        each.name for each in pdf.parent.glob("*.pdf") if each.read_bytes() != b"old"
    ] == written


def test_a_long_job_shows_progress_and_can_be_cancelled(library, pdf, monkeypatch):
    monkeypatch.setattr("gamemanager.gui.widgets.progress.BREATH", 0)
    pdf.write_bytes(b"before")
    panel, seen = opened(library, "Encounters", "Cold Storage"), []

    def cancel_half_way():
        for dialog in panel.root.findChildren(QProgressDialog):
            if dialog.isVisible() and "Setting" in dialog.labelText() and dialog.value() == 3:
                seen.append(dialog.maximum())
                WindowDriver(dialog).click(dialog.findChild(QPushButton))

    watcher = QTimer(interval=0, timeout=cancel_half_way)
    watcher.start()
    panel.click("Save as PDF…")
    watcher.stop()
    assert seen == [6]
    assert "Cancelled" in panel.banner()
    assert (pdf.read_bytes(), list(pdf.parent.iterdir())) == (b"before", [pdf])


def test_a_missing_character_is_warned_of_before_printing(program, library):
    program.campaign.commit("Add", [Item(name="<b>Idol", kind="gear", notes="\U0010fffd")])
    assert "would print as boxes on “<b>Idol”" in opened(library, "Other gear", "<b>Idol").text()


def test_a_missing_character_beyond_the_preview_stops_the_job_once(
    program, library, pdf, monkeypatch
):
    monkeypatch.setattr(window, "PREVIEWED", 1)
    program.campaign.commit("Add", [Item(name="Zz", kind="gear", notes="\U0010fffd")])
    panel = opened(library, "Other gear")
    panel.pick("Which records", "Everything")
    panel.click("Save as PDF…")
    assert "“Zz”" in panel.banner()
    assert not pdf.exists()
    panel.click("Save as PDF…")
    assert "Zz" in names(program, pdf)


def test_pictures_go_in_the_chosen_folder(library, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    opened(library, "Weapons", "Knife").click("Save as pictures…")
    assert [path.name for path in tmp_path.iterdir()] == ["Knife.png"]
    assert "Saved 1 picture" in library.banner()


def test_the_dark_theme_never_reaches_paper(library, pdf):
    def printed():
        panel = opened(library, "Agents", "Dana Okafor")
        preview = panel.find("Preview", kind=PagePreview).grab().toImage()
        assert preview.pixelColor(preview.rect().center()).name() == "#ffffff"
        panel.click("Save as PDF…")
        return picture_of(pdf).tobytes()

    light = printed()
    theme.apply(QApplication.instance(), "Dark")
    settle()
    assert printed() == light


def test_the_card_tab_follows_the_record(library):
    library.open("Agents", "Ilya Brandt")
    library.tab("Card")
    library.fill("Name", "Ilya Renamed")
    library.press("Tab")
    papers = library.all(kind=PagePreview)
    assert len({paper.accessibleName() for paper in papers}) == 3
    assert all(paper.accessibleDescription().startswith("Ilya Renamed") for paper in papers)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_printer_gets_the_same_pages_as_the_pdf(library, pdf, printer, paper):
    for button in ("Save as PDF…", "Print"):
        panel = opened(library, "Weapons", "Knife")
        panel.click(paper)
        panel.pick("Backs", "Duplex, flipped on the short")
        panel.click(button)
    assert library.banner() == "Sent to the printer."
    for sent, saved in zip(read(printer.path), read(pdf), strict=True):
        assert sent.text == saved.text != ""
        assert sent.box == pytest.approx(saved.box, abs=0.2)
        assert [*sent.outlines, *sent.grounds] == [
            pytest.approx(box, abs=0.2) for box in (*saved.outlines, *saved.grounds)
        ]


def test_a_printer_set_to_other_paper_is_refused(library, printer):
    printer.paper = QPageSize.PageSizeId.A5
    panel = opened(library)
    panel.click("Print")
    assert "other paper" in panel.banner()
    assert not printer.path.exists()
