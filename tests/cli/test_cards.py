import os
import subprocess
import sys

import pytest

from gamemanager.cli.main import main
from gamemanager.core.records.record_types import Item
from tests.printing.pdf_reading import faces, read, spelt


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "out.pdf"


@pytest.fixture
def cards(qapp, example, pdf, capsys):
    """Gives the exit code, stdout and stderr."""

    def command(*arguments, out=pdf):
        try:
            code = main(["--db", str(example.file.path), "cards", str(out), *arguments])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return command


def test_cards_need_no_display(tmp_path, pdf):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in unset}
    command = ["--db", tmp_path / "new.campaign", "cards", pdf, "--kind", "shield"]
    done = subprocess.run(
        [sys.executable, "-m", "gamemanager", *command],
        env=bare | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, f"Wrote 3 records to {pdf}\n", "")
    (sheet,) = read(pdf)
    assert "Riotshield" in sheet.text


@pytest.mark.parametrize(("locale", "width"), [("en_US.UTF-8", 215.9), ("de_DE.UTF-8", 210)])
def test_the_paper_follows_the_locale(cards, pdf, monkeypatch, locale, width):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LC_PAPER", locale)
    cards("--name", "Knife")
    assert read(pdf)[0].box.right == pytest.approx(width, abs=0.2)


def test_the_flags_choose_the_records_rules_size_paper_and_backs(cards, pdf):
    names = ("--name", "black HOUND", "--name", "Knife")
    assert cards(*names, "--rules", "nights", "--size", "Tarot", "--paper", "a4", "--backs")[0] == 0
    front, back = read(pdf)
    hound, knife = map(spelt, faces([front]))
    assert hound.startswith("BlackHound")
    assert knife.startswith("Knife")
    assert "1001Nights" in knife
    assert front.box.size == pytest.approx((210, 297), abs=0.2)
    assert sorted(front.outlines[0].size) == pytest.approx([70, 120], abs=0.2)
    assert back.text == "BlackHoundMONSTERKnifeWEAPON"


def test_an_encounter_stands_for_those_in_it(cards, pdf):
    assert cards("--name", "cold storage") == (0, f"Wrote 6 records to {pdf}\n", "")
    assert "TheDead" in read(pdf)[0].text


def test_a_missing_character_is_warned_of_and_the_rest_is_printed(cards, example, pdf):
    example.commit("Add", [Item(name="Idol", kind="gear", notes="\U0010fffd")])
    code, _, err = cards("--name", "idol")
    assert code == 0
    assert err.startswith("gamemanager: warning: No installed font")
    assert "“Idol”" in err
    assert "Idol" in read(pdf)[0].text


@pytest.mark.parametrize(
    "arguments",
    [("--name", "Nobody"), ("--kind", "gear", "--name", "Knife"), ("--size", "huge")],
)
def test_a_mistake_is_one_line_and_spares_the_old_file(cards, pdf, arguments):
    pdf.write_bytes(b"before")
    code, out, err = cards(*arguments)
    assert code
    assert (out, err.count("\n"), pdf.read_bytes()) == ("", 1, b"before")


def test_a_place_that_cannot_be_written_is_one_line(cards, tmp_path):
    code, _, err = cards("--name", "Knife", out=tmp_path / "missing" / "out.pdf")
    assert (code, err.count("\n")) == (1, 1)
    assert "could not be written" in err


def test_the_campaign_is_not_printed_over(cards, example):
    code, _, err = cards(out=example.file.path)
    assert code == 1
    assert "is a campaign file" in err
