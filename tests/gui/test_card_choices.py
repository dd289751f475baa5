"""Choosing how cards look, in a record's Card tab and in the print window."""

import pytest
from msgspec.structs import replace

from gamemanager.app.printouts import record_cards
from gamemanager.core.card_content import colour_of, icon_of
from gamemanager.rulesets.violence import VIOLENCE
from tests.formats.transfer import bring, send
from tests.printing.pdf_reading import read, text_of
from tests.support import record

ILYA = "Ilya Brandt"


def looks(campaign):
    card = record_cards.card(campaign, VIOLENCE, record(campaign, ILYA))
    return icon_of(card), colour_of(card)


def test_an_icon_and_a_colour_are_kept_sent_and_undone(program, library, campaign, tmp_path):
    before = program.record(ILYA)
    library.open("Agents", ILYA)
    library.tab("Card")
    library.pick("Card icon", "Badge")
    library.pick("Card colour", "Green")
    library = program.restart()
    assert looks(program.campaign) == ("police-badge", "#1f5c3b")
    bring(campaign, send(program.campaign, tmp_path / "out.json", ILYA, edition="player"))
    assert looks(campaign) == ("police-badge", "#1f5c3b")
    library.press("Ctrl+Z")
    assert looks(program.campaign) == ("police-badge", "#28415f")
    library.press("Ctrl+Z")
    assert program.record(ILYA) == before


def test_each_kind_is_printed_from_the_window(program, library, tmp_path, choose_file):
    choose_file(pdf := tmp_path / "cards.pdf")
    dana = replace(program.record("Dana Okafor"), notes="Rambling. " * 30)
    program.campaign.commit("Edit", [dana])
    library.open("Agents", "Dana Okafor")

    def opened(what):
        library.click("Print")
        panel = library.panel()
        panel.pick("What to print", what)
        return panel

    panel = opened("Cards")
    assert "Left off the cards: long notes." in panel.text()
    panel.pick("Backs", "Duplex, flipped on the long")
    for name in ("Anonymous", "Save as PDF…"):
        panel.click(name)
    front, back = read(pdf)
    assert "Knife" in front.text and "Rambling" not in front.text
    assert back.text == program.campaign.name.replace(" ", "")

    panel = opened("Tents")
    for name in ("Save ink", "Choose…", "Long notes", "Gear", "Save as PDF…"):
        panel.click(name)
    (sheet,) = read(pdf)
    assert sorted(sheet.outlines[0].size) == pytest.approx([63, 176], abs=0.2)
    assert "Rambling" in sheet.text and "Knife" not in sheet.text

    opened("Conditions").click("Save as PDF…")
    assert text_of(pdf).startswith("Crackedribs")

    panel = opened("Rules reference")
    panel.click("Compact")
    panel.pick("Size", "Tarot")
    panel.click("Save as PDF…")
    front, *_ = read(pdf)
    assert "Riflecalibre+4" in front.text
    assert sorted(front.outlines[0].size) == pytest.approx([70, 120], abs=0.2)

    library.open("Encounters", "Cold Storage")
    opened("Encounter run sheet").click("Save as PDF…")
    assert 0 < text_of(pdf).index("BlackHound") < text_of(pdf).index("DanaOkafor")
