"""Text that is not Unicode is never read without saying how."""

import pytest

from gamemanager.app.transfer import exporting, importing
from gamemanager.app.transfer.spreadsheets.corrections import Corrections
from gamemanager.core.errors import Problem
from gamemanager.formats import encodings, format_detection
from tests.formats.transfer import SAMPLES, bring, remarks


@pytest.fixture(autouse=True)
def code_page(monkeypatch):
    def use(name):
        monkeypatch.setattr("locale.getencoding", lambda: name)

    use("UTF-8")
    return use


@pytest.mark.parametrize(
    ("file", "chosen", "name"),
    [
        ("encoding-polish-cp1250.csv", "Windows-1250", "Paweł Dąbrowski"),
        ("encoding-russian-short-cp1251.csv", "cp1251", "Ян Ли"),
        ("encoding-mac-roman.csv", "mac_roman", "Ángel Ruiz"),
    ],
)
def test_the_guess_is_named_and_choosing_gives_the_right_name(campaign, file, chosen, name):
    path, columns = SAMPLES / "ordinary" / file, exporting.columns(campaign.rulebook)
    assert "Read as Western European (Windows-1252), which gives" in remarks(bring(campaign, path))
    found = format_detection.read(path, columns, lambda: None, chosen)
    assert found.encoding in encodings.ENCODINGS
    assert name in found.accented
    assert name in [row[0] for row in found.grids[0].rows]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_needs_no_remark(encoding):
    text = "Name,Kind\nPaweł Núñez,NPC\n"
    decoded = encodings.decode(text.encode(encoding))
    assert (decoded.text, decoded.remarks) == (text, [])


def test_a_first_accent_that_comes_late_is_read_rightly():
    text = "Ann,NPC\n" * 40_000 + "Núñez,NPC\n"
    assert encodings.decode(text.encode()).text == text
    assert encodings.decode(text.encode("cp1252")).accented == ("Núñez",)


def test_this_computers_own_code_page_is_a_candidate(code_page):
    code_page("cp1251")
    text = "Name,Notes\nИван Петров,Старый сторож на пристани и он ничего не видел\n"  # noqa: RUF001
    assert encodings.decode(text.encode("cp1251")) == (text, "cp1251")


def test_a_page_says_what_it_was_read_as(give):
    assert "Windows-1252), which gives “Núñez”" in remarks(give("Núñez".encode("cp1252"), "a.md"))


def test_a_folders_chosen_encoding_is_only_for_the_pages_that_need_one(campaign, tmp_path):
    (folder := tmp_path / "Notes").mkdir()
    for encoding in ("cp1250", "utf-8"):
        (folder / f"{encoding}.md").write_bytes("Paweł Dąbrowski".encode(encoding))
    assert importing.plan(campaign, [folder]).encodings == [
        (folder, "cp1252", ("Pawe³ D¹browski",))
    ]
    for chosen in (Corrections(encoding="cp1250"), Corrections(encodings={folder: "cp1250"})):
        plan = importing.plan(campaign, [folder], corrections=chosen)
        assert [each.theirs.notes for each in plan.changes] == ["Paweł Dąbrowski"] * 2


def test_every_choice_is_its_codecs_own_name():
    assert [*map(encodings.codec_name, encodings.ENCODINGS)] == [*encodings.ENCODINGS]


@pytest.mark.parametrize(
    ("chosen", "told"),
    [("klingon", "not an encoding"), ("hex", "not an encoding"), ("utf8", "Line 2 is not Unicode")],
)
def test_a_choice_that_cannot_read_it_is_named(chosen, told):
    with pytest.raises(Problem, match=told):
        encodings.decode(b"Name\nRen\xe9\n", chosen)
