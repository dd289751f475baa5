import os
import shutil
import subprocess
import unicodedata
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QFontDatabase

from gamemanager.app.library import record_edits
from gamemanager.app.printouts import character_sheets, record_cards, reference_cards
from gamemanager.core.card_content import Block, Card, Stat, cells, part, prose, text, track
from gamemanager.core.records.record_types import Character, HistoryEntry
from gamemanager.printing.typesetter import TextStyle, Typesetter
from gamemanager.rulesets import RULESETS
from tests.printing.pdf_reading import faces, lacking, overprinted, spelt
from tests.support import record

each_system = pytest.mark.parametrize("ruleset", RULESETS, ids=lambda ruleset: ruleset.key)
each_size = pytest.mark.parametrize("size", [(63, 88), (40, 40)], ids=["poker", "smallest"])
TABLE = tuple(
    Block("row", f"Outcome{n:02} tears something loose, and it goes on regardless.", str(n))
    for n in range(1, 21)
)


def check(cards, found):
    """Each card's faces follow on, numbered if there are several, and have all its words."""
    left = list(found)
    for card in cards:
        total = next((n for n in range(2, 40) if spelt(left[0]).endswith(f"1/{n}")), 1)
        own, left = left[:total], left[total:]
        for number, face in enumerate(own, 1):
            assert total == 1 or spelt(face).endswith(f"{number}/{total}")
            assert not overprinted(face), card.title
        assert not lacking(card, [letter for face in own for letter in face]), card.title
    assert not left


@each_system
def test_every_built_in_record_and_reference_card_is_printed_whole(printed, example, ruleset):
    records = [example.read(row.id) for row in example.index.values() if row.kind != "encounter"]
    cards = [record_cards.card(example, ruleset, each) for each in records]
    assert len({card.kind for card in cards}) == 7
    cards += reference_cards.reference(example, ruleset)
    check(cards, faces(printed(cards)))


@each_system
def test_rolled_agents_fit_one_poker_card(builder_for, campaign, ruleset):
    cards = [
        record_cards.card(campaign, ruleset, a)
        for a in record_edits.rolled_agents(campaign, 20, Random(1))
    ]
    assert len(list(builder_for().faces(cards))) == 20


@each_size
def test_a_very_long_name_is_printed_in_full(printed, size):
    name = " ".join(f"Name{n:02}" for n in range(40))
    card = Card(name, "A role that goes on and on " * 6, footer="Credit")
    check([card], faces(printed([card], size=size)))
    backs = printed([card], size=size, backs="long")[1]
    assert sum(len(backs.within(ground)) for ground in backs.grounds) == len(backs.letters) > 0


@each_size
@pytest.mark.parametrize("where", ["title", "subtitle", "stat", "text", "heading", "key", "boxes"])
def test_an_unbroken_word_is_printed_in_full(printed, size, where):
    word = "W" * 200
    card = {
        "title": Card(word),
        "subtitle": Card("Long", word),
        "stat": Card("Long", stats=(Stat(word, "Melee"),)),
        "text": Card("Long", blocks=(text(word),)),
        "heading": Card("Long", blocks=tuple(part(word, text("Under it")))),
        "key": Card("Long", blocks=(Block("row", "Beside it", word), cells("A", "123"))),
        "boxes": Card("Long", blocks=(track(word, 50, also="Out"),)),
    }[where]
    found = faces(printed([card], size=size))
    shortened = sum(
        spelt(face).partition("…")[0].count("W") for face in found if "…" in spelt(face)
    )
    assert sum(spelt(face).count("W") for face in found) - shortened == 200
    assert not [pair for face in found for pair in overprinted(face)]


@each_size
def test_a_long_table_goes_on_to_numbered_cards_at_one_size(printed, size):
    card = Card("Thing", "Monster", (Stat("+3", "Evasion"),), TABLE, footer="Credit")
    found = faces(printed([card], size=size))
    check([card], found)
    assert len(found) > 1
    assert all(spelt(face).startswith("Thing") for face in found)
    assert len({round(each.points, 1) for face in found for each in face if each.text == "O"}) == 1
    if size == (63, 88):
        assert all(spelt(f).count("Outcome") == spelt(f).count("regardless") for f in found)


def test_a_continuation_has_its_number_on_its_back(printed):
    card = Card("Thing", blocks=TABLE, kind="monster")
    front, back = printed([card], backs="long", overflow_on_backs=False)
    total = len(front.outlines)
    assert [spelt(back.within(ground)) for ground in back.grounds] == [
        f"ThingMONSTER{n + 1}/{total}" for n in range(total)
    ]


def test_boxes_are_ticked_as_far_as_they_are_filled(printed):
    assert printed([Card("Hurt", blocks=(track("Injuries", 40, 23),))])[0].ticked == 23


@pytest.mark.parametrize(
    "name", ["Zoë Ñúñez-Łęcka", "Жанна Щукина", "Ωμέγα Ψυχή", "<b>Al</b> &amp;"]
)
def test_names_print_as_typed(builder_for, printed, name):
    card = Card(name, blocks=tuple(prose(name)))
    assert not builder_for().warnings([card])
    # Our fonts draw the Greek mu and the micro sign with one glyph.
    assert unicodedata.normalize("NFKC", printed([card])[0].text) == name.replace(" ", "") * 2


@pytest.fixture
def arabic_font(qapp):
    """Our fonts have no Arabic, so one of the machine's is let in for a moment."""
    usual = {name: value for name, value in os.environ.items() if name != "FONTCONFIG_FILE"}
    asking = ["fc-list", "--format=%{file}\n", "DejaVu Sans:lang=ar"]
    files = shutil.which("fc-list") and subprocess.check_output(asking, env=usual, text=True)
    if not files:
        pytest.skip("DejaVu Sans is not installed")
    Typesetter()  # which loads our own fonts first
    numbers = [QFontDatabase.addApplicationFont(file) for file in files.splitlines()]
    yield
    for number in numbers:
        QFontDatabase.removeApplicationFont(number)


def test_arabic_is_joined_up_and_runs_from_the_right(arabic_font, builder_for, printed):
    assert not builder_for().warnings([Card("محمد")])
    joined, apart = faces(printed([Card("محمد"), Card("م ح م د")]))
    leftmost = min(joined, key=lambda letter: letter.box.left)
    assert unicodedata.normalize("NFKC", leftmost.text) == "د"
    assert sorted(unicodedata.normalize("NFKC", spelt(joined))) == sorted("محمد")
    assert [round(each.box.size[0], 1) for each in joined] != [
        round(each.box.size[0], 1) for each in apart
    ]


def test_a_character_that_no_font_has_is_warned_of_by_record(builder_for):
    cards = [Card("Plain\u200d\tname"), Card("Odd one", blocks=(text("a \U0010fffd b"),))]
    (warning,) = builder_for().warnings(cards)
    assert "“Odd one”" in warning
    assert "\U0010fffd" in warning


@each_system
def test_secrets_reach_no_card(printed, example, ruleset):
    hidden = {"secret": "Xsecret", "history": (HistoryEntry(0, "Xhistory"),)}
    agent = replace(record(example, "Dana Okafor"), **hidden)
    npc = replace(record(example, "Samira Dol"), notes="Xnotes", **hidden)
    monster = replace(record(example, "Black Hound"), **hidden)
    (cards,) = printed([record_cards.card(example, ruleset, who) for who in (agent, npc, monster)])
    assert "Xsecret" not in cards.text
    assert "Xhistory" not in cards.text
    assert not character_sheets.is_for(monster, "player")


def test_an_unreadable_portrait_is_left_out(printed):
    (sheet,) = printed([Card("Faceless", portrait="x")], pictures=lambda digest: b"not a picture")
    assert (sheet.text, sheet.pictures) == ("Faceless", [])


def test_a_card_gives_attack_pools_and_owns_up_to_default_figures(example):
    nights = example.rulebook.ruleset("nights")
    dana = " ".join(record_cards.card(example, nights, record(example, "Dana Okafor")).words())
    assert "Melee\xa04d6, Ranged\xa07d6" in dana and "default figures" not in dana
    plain = record_cards.card(example, nights, Character(name="Eel", kind="monster"))
    assert plain.subtitle == "Monster · default figures"


@each_system
def test_a_card_has_the_wounds_taken_under_other_rules(example, ruleset):
    made = record_cards.card(
        example, ruleset, record(example, "Dana Okafor")
    )  # hurt under Violence
    headings = [block.text for block in made.blocks if block.kind == "heading"]
    assert ("Under other rules" in headings) == (ruleset.key != "violence")


def test_a_bonus_is_never_left_on_a_line_of_its_own(qapp):
    typesetter, words = Typesetter(), "Civilian armour −2"
    for width in range(700, 1000, 20):
        lines = typesetter.set(words, TextStyle(10), width)
        assert lines.layout.lineAt(lines.line_count - 1).textStart() <= words.index("armour")
