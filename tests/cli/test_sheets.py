import pytest

from gamemanager.cli.main import main
from tests.printing.pdf_reading import read


@pytest.fixture
def sheets(qapp, example, tmp_path, capsys):
    """Gives the exit code, what was said, and the pages if any were written."""

    def command(*arguments):
        out = tmp_path / "out.pdf"
        code = main(["--db", str(example.file.path), "sheets", str(out), *arguments])
        return code, "".join(capsys.readouterr()), read(out) if out.exists() else None

    return command


def test_people_get_the_players_edition_and_monsters_the_gms(sheets):
    chosen = ("--name", "dana okafor", "--name", "Mi-Go", "--rules", "nights", "--paper", "letter")
    code, said, (dana, monster) = sheets(*chosen)
    assert code == 0 and said.startswith("Wrote 2 sheets to ")
    assert "Resilience" in dana.text and dana.box.size == pytest.approx((215.9, 279.4), abs=0.3)
    assert "tapefromthepier" not in dana.text and "GM’sedition" not in dana.text
    assert "GM’sedition" in monster.text


def test_gear_has_no_sheet(sheets):
    code, said, pages = sheets("--kind", "weapon")
    assert (code, pages) == (1, None)
    assert "Only agents, NPCs and monsters have sheets." in said
