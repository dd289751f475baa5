"""Each look and kind of card, read back from a PDF."""

import os
import struct
import subprocess
import sys
from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QRectF
from pytest import approx

from gamemanager.app.printouts import record_cards, status_cards
from gamemanager.core.card_content import (
    Card,
    Stat,
    icon_of,
    part,
    prose,
    table,
    text,
    track,
    without,
)
from gamemanager.core.records.emblems import ICON_NAMES
from gamemanager.core.records.record_types import Character
from gamemanager.core.records.special_actions import ActionResult, RollChange, SpecialAction
from gamemanager.printing import output
from gamemanager.printing.drawing import Text
from gamemanager.printing.fonts import font_files
from gamemanager.printing.icon_shapes import icon_shape
from gamemanager.printing.typesetter import MM, TextStyle, Typesetter
from gamemanager.rulesets import RULESETS
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, Ammunition
from tests.printing.pdf_reading import Box, faces, lacking, overprinted, picture_of, read, spelt
from tests.rulesets.violence.scripted_fight import person
from tests.support import record

LOOKS = {"picture": {}, "compact": {"compact": True}, "ink": {"ink_saving": True}}
each_look = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
each_system = pytest.mark.parametrize("ruleset", RULESETS, ids=lambda ruleset: ruleset.key)


def lined(count, **more):
    lines = [text(f"Line{n:02}") for n in range(count)]
    blocks = (*lines, track("Injuries", 10, 2))
    return Card("Ann", "Spy", (Stat("+7", "Zeal"),), blocks, "agent", "Credit")._replace(**more)


def picture(size):
    """Its first third, along its longer side, is red, and the rest is blue."""
    image, data = Image.new("RGB", size, "blue"), BytesIO()
    image.paste("red", (0, 0, min(size), min(size)))
    image.save(data, "png")
    return lambda digest: data.getvalue()


def sizes_of(letter, face):
    return {round(each.points, 1) for each in face if each.text == letter}


@each_look
def test_a_look_has_every_word_of_every_kind_of_record(printed, example, look):
    names = ("Dana Okafor", "Samira Dol", "Mi-Go", "Shotgun", "Riot shield", "Exo", "Rope")
    cards = [record_cards.card(example, VIOLENCE, record(example, name)) for name in names]
    for card, face in zip(cards, faces(printed(cards, **look)), strict=True):
        assert (lacking(card, face), overprinted(face)) == ([], [])


@each_system
def test_every_built_in_record_fits_one_poker_card_in_each_look(builder_for, example, ruleset):
    kinds = ("agent", "npc", "monster", "weapon", "armour", "shield", "gear")
    records = example.readable(example.index.of_kinds(kinds))
    cards = [record_cards.card(example, ruleset, each) for each in records]
    for look in LOOKS.values():
        assert [f.card.title for f in builder_for(**look).faces(cards) if f.of > 1] == []


def test_a_picture_takes_the_room_that_the_text_leaves(printed):
    cards = [lined(count, portrait="x") for count in (0, 8, 14)]
    (sheet,) = printed(cards, pictures=picture((30, 90)))
    bare, middling, full = (box.size for box in sheet.pictures)
    assert [bare[0], middling[0], full[0]] == approx([63] * 3, abs=0.2)
    assert bare[1] > 55 > middling[1] > full[1] + 15
    for box in sheet.pictures:
        assert spelt(sheet.within(box)) == "AnnSpy"


@each_look
@pytest.mark.parametrize(("size", "crop"), [((30, 90), "x#0.5,{},1"), ((90, 30), "x#{},0,1")])
def test_a_tall_or_wide_picture_shows_only_the_crop(printed, pdf, look, size, crop):
    cards = [lined(0, portrait=crop.format(end)) for end in (0, 1)]
    (sheet,) = printed(cards, pictures=picture(size), **look)
    page = picture_of(pdf)
    for box, brightest in zip(sheet.pictures, (0, 2), strict=True):
        for across in (0.1, 0.9):
            at = (box.left + box.size[0] * across, box.top + box.size[1] * 0.4)
            colour = page.getpixel([round(mm / 25.4 * 50) for mm in at])
            assert colour[brightest] > 200 > colour[2 - brightest] * 4


@each_look
def test_a_deck_has_one_size_and_the_track_keeps_its_place(printed, look):
    (sheet,) = printed([lined(1), lined(12), lined(45)], **look)
    short, longer, spilt, *rest = faces([sheet])
    assert sizes_of("L", short) == sizes_of("L", longer) == {7.0}
    assert "+7Zeal" in spelt(spilt) and rest
    assert not any("Zeal" in spelt(each) or "Injuries" in spelt(each) for each in rest)
    zeal = [each.box.top for face in (short, longer, spilt) for each in face if each.text == "Z"]
    assert zeal == approx([zeal[0]] * 3, abs=0.1)
    assert len(sheet.boxes) == 30
    assert len({round(box.top, 1) for box in sheet.boxes}) == 1
    steps = [b.left - a.left for a, b in zip(sheet.boxes[:9], sheet.boxes[1:10], strict=True)]
    assert steps[4] > 1.3 * max(*steps[:4], *steps[5:])


def test_only_a_card_that_needs_it_is_set_smaller(builder_for, printed):
    layout = builder_for().card_layout
    most = max(n for n in range(12, 30) if len(layout.faces(lined(n))) == 1)
    roomy, full = faces(printed([lined(most - 3), lined(most)]))
    assert (sizes_of("L", roomy), sizes_of("L", full)) == ({7.0}, {6.5})


def test_a_larger_card_holds_more_and_a_wide_one_has_two_columns(printed):
    (large,) = faces(printed([lined(27)], size=(105, 148)))
    assert 7 < min(sizes_of("L", large)) < 7 * 105 / 63
    (wide,) = faces(printed([lined(16)], size=(127, 76.2)))
    starts = [each.box for each in wide if each.text == "L"]
    assert min(len({round(box[side]) for box in starts}) for side in (0, 1)) == 2


def random_card(chance):
    def words(most):
        count = chance.randint(1, most)
        return " ".join("Wq" + "n" * chance.choice((1, 3, 6, 14)) for _ in range(count))

    blocks = []
    for _ in range(chance.randint(0, 5)):
        width = chance.randint(1, 4)
        rows = [[words(4) for _ in range(chance.randint(1, width))] for _ in range(4)]
        blocks += part(words(2), chance.choice((table(rows), text(words(40)), prose(words(90)))))
    blocks += [track(words(1), chance.randint(1, 70), 1) for _ in range(chance.randint(0, 2))]
    stats = tuple(Stat("+2", words(1)) for _ in range(chance.randint(0, 5)))
    return Card("Ann " * chance.randint(1, 9), words(5), stats, (*blocks,), "npc", "Credit")


def lines_on(side):
    """Each line of text, with the place that its small letters take up."""
    for mark in (each for each in side if isinstance(each, Text)):
        layout, leading = mark.lines.layout, mark.lines.leading
        for number in range(mark.first, mark.last or mark.lines.line_count):
            line, top = layout.lineAt(number), mark.y + (number - mark.first + 0.2) * leading
            across = line.naturalTextRect()
            place = QRectF(mark.x + across.left(), top, across.width(), leading * 0.6)
            if place.width():
                yield layout.text()[line.textStart() :][: line.textLength()], place


def test_no_text_is_lost_cut_or_overprinted_on_any_card(builder_for):
    chance = Random(1)
    for _ in range(40):
        size = (chance.randint(40, 140), chance.randint(40, 140))
        backs, look = chance.choice(("none", "long")), chance.choice([*LOOKS.values()])
        card, printed = random_card(chance), ""
        inside = QRectF(2 * MM, 2 * MM, (size[0] - 4) * MM, (size[1] - 4) * MM)
        for face in builder_for(size=size, backs=backs, **look).faces([card]):
            for lines in (list(lines_on(side)) for side in (face.drawables, face.overflow)):
                assert all(inside.contains(place) for _, place in lines), (size, card)
                assert not [(a, b) for (a, p), (b, q) in combinations(lines, 2) if p.intersects(q)]
                printed += "".join(words for words, _ in lines)
        assert printed.lower().count("q") == "".join(card.words()).count("q")


def test_a_table_lines_up_its_columns(printed):
    rows = table([("a", "Xone", "Yone"), ("Longer key", "Xtwo and more", "Ytwo")], ("X", "Y"))
    (face,) = faces(printed([Card("T", blocks=tuple(part("Rows", rows)))]))
    for letter in "XY":
        found = [each.box.left for each in face if each.text == letter]
        assert found == approx([found[0]] * 3, abs=0.05)


@each_look
def test_overflow_goes_on_the_back_before_a_second_card(printed, look):
    card = lined(35)
    front, back = printed([card], backs="long", **look)
    assert len(front.outlines) == 1 and "Moreontheback" in front.text
    assert not lacking(card, front.letters + back.letters) and "Line34" in back.text
    front, back = printed([card], backs="long", overflow_on_backs=False, **look)
    assert len(front.outlines) == 2 and "Line" not in back.text
    front, back = printed([lined(60)], backs="long", **look)
    assert len(front.outlines) == 2 and not lacking(lined(60), front.letters + back.letters)


def test_overflow_on_a_back_is_saved_as_a_picture_too(builder_for, tmp_path):
    assert output.write_pngs(tmp_path, builder_for(backs="long"), [lined(35)]) == 2
    assert {path.name for path in tmp_path.iterdir()} == {"Ann.png", "Ann (back).png"}


def test_anonymous_backs_are_all_alike(builder_for):
    builder = builder_for(picture((30, 90)), backs="long", back_design="anonymous")
    cards = [lined(1, portrait="x"), Card("Hag", kind="monster", icon="ghost", colour="green")]
    one, other = (
        output.image_of(builder, face._replace(drawables=builder.card_layout.back(face)), 40)
        for face in builder.faces(card._replace(deck="Harbour") for card in cards)
    )
    assert one == other


@pytest.mark.parametrize("design", ["picture", "anonymous"])
def test_a_back_that_drifts_shows_only_its_own_border(printed, pdf, design):
    cards = [lined(1, portrait="x"), Card("Hag", kind="monster"), lined(35)]
    _, back = printed(cards, pictures=picture((30, 90)), backs="long", back_design=design)
    assert ("Hag" in back.text, len(back.pictures)) == (design == "picture",) * 2
    page = picture_of(pdf, 1)
    colours = {
        page.getpixel((round(x / 25.4 * 50), round(y / 25.4 * 50)))
        for box in back.grounds
        for inset in (0.8, 3.5)  # either side of the cut, which is 2 mm in
        for x in (box.left + inset, box.right - inset)
        for y in (box.top + inset, box.centre[1], box.bottom - inset)
    }
    assert len(back.grounds) == 3 and len(colours) == 1


@each_look
def test_a_tent_has_its_picture_upside_down_above_its_figures(printed, look):
    card, choices = lined(3, portrait="x"), {"tents": True, "size": (63, 120), "backs": "long"}
    (sheet,) = printed([card], pictures=picture((30, 90)), **choices, **look)
    (tent,) = sheet.outlines
    players = Box(tent.left, tent.top, tent.right, tent.centre[1])
    assert tent.size == approx((63, 240), abs=0.2)
    assert not sheet.within(players) and not lacking(card, sheet.letters)
    assert sum(players.holds(box, -0.2) for box in sheet.pictures) == 1
    (sheet,) = printed([card], tent_names=True, **choices, **look)
    assert [(each.text, each.turn) for each in sheet.within(players)] == [(c, 180) for c in "Ann"]


@each_system
def test_each_condition_talent_and_wound_has_one_card(builder_for, printed, campaign, ruleset):
    keyed = dict(status_cards.of_the_rules(campaign, ruleset))
    assert len(list(builder_for().faces(keyed.values()))) == len(keyed)
    assert not any(icon_shape(icon_of(card)).isEmpty() for card in keyed.values())
    some = list({card.subtitle[:6]: card for card in keyed.values()}.values())
    for card, face in zip(some, faces(printed(some)), strict=True):
        assert (lacking(card, face), overprinted(face)) == ([], [])
    wanted = {"violence": {"wound"}, "nights": {"talent", "wound"}, "infinitas": set()}
    assert {card.kind for card in some} == {"condition", *wanted[ruleset.key]}


def test_a_character_gets_cards_for_only_what_they_have(example):
    dana = record(example, "Dana Okafor")
    ((_, ribs),) = status_cards.of_characters(example, VIOLENCE, [dana.id])
    assert (ribs.title, ribs.subtitle) == ("Cracked ribs", "Injury · Dana Okafor")
    assert [stat.value for stat in ribs.stats] == ["+2", "+2", "−2"]
    assert "It heals in 18 days." in ribs.words()
    veteran = Character(name="V", kind="npc", profiles={"nights": {"talents": ["Combat Veteran"]}})
    example.commit("Add", [veteran])
    ((_, talent),) = status_cards.of_characters(example, NIGHTS, [veteran.id])
    assert talent.title == "Combat Veteran" and "+2 initiative" in talent.blocks[0].text


def test_a_condition_that_monsters_give_has_one_card_that_names_none_of_them(campaign):
    shaken = ActionResult(kind="condition", name="Shaken", own=RollChange(-1, {"nights": 2}))
    wail = SpecialAction(name="Wail", results=(shaken,))
    hags = [Character(name=f"Hag {n}", kind="monster", special_actions=(wail,)) for n in (1, 2)]
    campaign.commit("Add", hags)
    ((_, card),) = status_cards.of_characters(campaign, NIGHTS, [each.id for each in hags])
    assert (card.title, card.stats) == ("Shaken", (("−2", "Your rolls"),))
    assert "It lasts for 2 rounds." in card.words()
    assert "Hag" not in str(card) and "Wail" not in str(card)


def test_gear_says_nothing_twice_and_counts_spare_rounds(campaign):
    agent = person("Revolver", "Smoke grenade", "Concealed vest")
    gun, *rest = agent.inventory
    agent = replace(agent, inventory=(AMMUNITION.put(gun, Ammunition(2, 12)), *rest))
    card = record_cards.card(campaign, VIOLENCE, agent)
    told = " ".join(card.words()).replace("\xa0", " ")
    assert "4 of 6, 12 spare" in told
    assert (told.count("Smoke"), told.count("−2")) == (1, 1)


def test_a_lock_has_a_key_and_sections_can_be_left_off(example):
    dana = replace(record(example, "Dana Okafor"), notes="Rambling. " * 30)
    card = record_cards.card(example, VIOLENCE, dana)
    assert [b.lead for b in card.blocks if b.kind == "heading" and b.icon == "lock"] == ["dictated"]
    for section, gone in {"gear": "Knife", "wounds": "ribs", "notes": "Rambling"}.items():
        left = " ".join(without(card, [section]).words())
        assert [word for word in ("Knife", "ribs", "Rambling") if word not in left] == [gone]
        assert "Down" in left


def test_a_number_keeps_its_unit_and_a_feature_its_words(qapp, campaign):
    card = record_cards.card(campaign, NIGHTS, person("Service pistol"))
    line = next(b.text for b in card.blocks if b.lead == "Service pistol") + " ×2, with 6 rounds"
    typesetter = Typesetter()
    for width in range(500, 1500, 25):
        lines = typesetter.set(line, TextStyle(7), width)
        starts = (lines.layout.lineAt(n).textStart() for n in range(lines.line_count))
        assert not any(line[at:].startswith(("Range", "rounds", "×")) for at in starts)
    assert "Range" in line


def test_every_icon_on_offer_exists(qapp):
    assert not any(icon_shape(name).isEmpty() for name in ICON_NAMES)


def test_an_unknown_icon_or_colour_prints_as_the_usual_one(builder_for):
    builder = builder_for()
    cards = [lined(1), lined(1, icon="no such", colour="#fff"), lined(1, icon="crown")]
    usual, unknown, chosen = (output.image_of(builder, f, 40) for f in builder.faces(cards))
    assert usual == unknown != chosen


IN_THREE_SCRIPTS = """
import sys
from pathlib import Path
from gamemanager.core.card_content import Card, prose, text
from gamemanager.printing import output
from gamemanager.printing.pages import PageBuilder
from gamemanager.printing.paper_layout import PaperLayout
names = ("Zoë Łęcka", "Ħaġar Ŋu", "Ωμέγα Ψυχή", "Ἀθῆναι", "Жанна Щукина")
cards = [Card(n, n, blocks=(text(f"{n} " * 5, n), *prose(f"{n} " * 5))) for n in names]
with output.without_a_window():
    output.write_pdf(Path(sys.argv[1]), "a4", PageBuilder(PaperLayout(), bytes).pages(cards))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it chooses fonts through fontconfig")
def test_the_machines_own_fonts_change_nothing(tmp_path):
    """One machine has no fonts. The other has the usual ones, and wider fonts named like ours."""
    (folder := tmp_path / "fonts").mkdir()
    for file in font_files():
        data = bytearray(file.read_bytes())
        (head,) = struct.unpack_from(">I", data, data.index(b"head") + 8)
        struct.pack_into(">H", data, head + 18, 700)  # its units to the em
        (folder / file.name).write_bytes(data)

    def laid_out(folders):
        settings, pdf = tmp_path / "fonts.conf", tmp_path / "out.pdf"
        settings.write_text(f"<fontconfig>{folders}<cachedir>{tmp_path}</cachedir></fontconfig>")
        chosen = {"FONTCONFIG_FILE": str(settings), "QT_QPA_PLATFORM": "offscreen"}
        command = [sys.executable, "-c", IN_THREE_SCRIPTS, pdf]
        subprocess.run(command, env=os.environ | chosen, check=True)
        return read(pdf)[0].letters

    bare = laid_out("")
    assert "ЖаннаЩукина" in spelt(bare)
    assert laid_out(f"<dir>{folder}</dir><dir>/usr/share/fonts/truetype/dejavu</dir>") == bare
