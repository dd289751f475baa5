from msgspec import UNSET

from tests.printing.pdf_reading import text_of

DANA = "Dana Okafor"


def test_the_players_name_is_typed_once_and_is_printed(program, library, choose_file, tmp_path):
    library.open("Agents", DANA)
    library.tab("Family and notes")
    library.fill("Player’s name", "Priya")
    library.click("Print")
    panel = library.panel()
    panel.pick("What to print", "Character sheets")
    choose_file(pdf := tmp_path / "sheet.pdf")
    panel.click("Save as PDF…")
    assert "PlayedbyPriya" in text_of(pdf)
    library.fill("Player’s name", "")
    assert program.record(DANA).played_by is UNSET  # so the record is again as it was stored
