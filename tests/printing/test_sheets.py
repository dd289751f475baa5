"""Prints sheets to a PDF and reads them back."""

import re
from collections import Counter
from io import BytesIO
from itertools import combinations
from random import Random

import pdfplumber
import pytest
from PIL import Image
from PySide6.QtCore import QRectF

from gamemanager.app.printouts import character_sheets, run_sheets
from gamemanager.app.rehearsal import remembered
from gamemanager.core.combat.tactics import Orders
from gamemanager.core.records.record_types import (
    Carried,
    Encounter,
    HistoryEntry,
    Relative,
    RosterEntry,
)
from gamemanager.core.sheet_content import SheetContent, SheetSection, Track, WriteIn, across
from gamemanager.core.value import replace
from gamemanager.printing.drawing import INK, WHITE, Shape, Text
from gamemanager.printing.paper_layout import PAPERS
from gamemanager.printing.sheets.layout import PHONE, SheetLayout
from gamemanager.printing.typesetter import MM, Typesetter
from gamemanager.rulesets import RULESETS
from tests.printing.pdf_reading import overprinted
from tests.support import record

each_system = pytest.mark.parametrize("ruleset", RULESETS, ids=lambda ruleset: ruleset.key)
MARGIN = 10  # millimetres


def assert_whole(content, pages):
    """Every word is there, legible, inside the margins and clear of the others."""
    printed = "".join(page.text for page in pages).casefold()
    wanted = Counter(re.findall(r"\w+", " ".join(content.words()).casefold()))
    wanted -= Counter(w for s in content.sections() if not s.rows or s.spare for w in unused(s))
    assert not [word for word, times in wanted.items() if printed.count(word) < times]
    for page in pages:
        assert all(page.box.holds(each.box, MARGIN) and each.points >= 6.9 for each in page.letters)
        assert not overprinted(page.letters)


def unused(section):
    words = (section.heading, section.aside, *(column.title for column in section.columns))
    return [] if section.figure else re.findall(r"\w+", " ".join(words).casefold())


def laid_out(content, size=PAPERS["a4"], **choices):
    return SheetLayout(Typesetter(), size, lambda digest: b"", **choices).pages(content)


def lines_on(page):
    """Each line of text that a page draws, with its rectangle."""
    for text in (each for each in page.drawables if isinstance(each, Text)):
        for number in range(text.first, text.last or text.lines.line_count):
            line = text.lines.layout.lineAt(number)
            words = text.lines.layout.text()[line.textStart() :][: line.textLength()]
            top = text.y + (number - text.first) * text.lines.leading
            left, width = text.x + line.naturalTextRect().left(), line.naturalTextWidth()
            if words.strip():
                yield words, QRectF(left, top, width, text.lines.leading).adjusted(3, 3, -3, -3)


@pytest.mark.parametrize(
    ("ruleset", "paper"), [*zip(RULESETS, ("a4", "letter", "a4"), strict=True)]
)
def test_every_kind_of_page_is_printed_whole(printed, example, ruleset, paper):
    dana = replace(record(example, "Dana Okafor"), played_by="Priya")
    for content in (
        character_sheets.sheet(example, ruleset, dana, "player"),
        character_sheets.sheet(example, ruleset, record(example, "Mi-Go"), "gm"),
        character_sheets.blank_sheet(example, ruleset),
        run_sheets.run_sheet(
            example, replace(record(example, "Cold Storage"), ruleset=ruleset.key)
        ),
    ):
        pages = printed([content], whole_pages=True, paper=paper)
        assert_whole(content, pages)
        assert pages[0].box.size == pytest.approx(PAPERS[paper], abs=0.3)
        assert ("Priya" in pages[0].text) == (content.title == dana.name)


@each_system
def test_every_built_in_character_fits_one_page(qapp, example, ruleset):
    layouts = [SheetLayout(Typesetter(), size, example.picture) for size in PAPERS.values()]
    people = [example.read(r.id) for r in example.index.of_kinds(["agent", "npc", "monster"])]
    sheets = [character_sheets.sheet(example, ruleset, who, "gm") for who in people]
    for sheet in (*sheets, character_sheets.blank_sheet(example, ruleset)):
        assert [len(layout.pages(sheet)) for layout in layouts] == [1, 1], sheet.title


@each_system
@pytest.mark.parametrize("size", [PAPERS["letter"], PHONE], ids=["paper", "phone"])
def test_nothing_is_cut_off_however_long_it_is(qapp, example, ruleset, size):
    chance, used = Random(ruleset.key), []

    def words(most):
        new = [f"w{len(used) + n}x" for n in range(chance.randint(most // 2, most))]
        used.extend(new)
        return " ".join(new)

    knife = record(example, "Knife")
    who = replace(
        record(example, "Ilya Brandt"),
        name=words(60),
        role=words(60),
        played_by=words(300),
        notes="\n".join(words(most) for most in (2000, 8, 60)),
        family=tuple(Relative(words(4), words(4)) for _ in range(60)),
        inventory=tuple(Carried(item=replace(knife, name=words(n))) for n in (400, *[6] * 30)),
    )
    assert_nothing_cut_off(character_sheets.sheet(example, ruleset, who, "gm"), size, used)


def test_a_run_sheet_gives_a_verdict_that_still_holds(example):
    fight = replace(record(example, "Cold Storage"), surprised=("Agents",))
    remembered.keep_orders(example, fight, {"Agents": Orders(rounds_at_range=2)})
    verdict = remembered.SavedVerdict(
        sentence="A tense fight.", brief="", fights=9, basis=remembered.basis(example, fight)
    )
    remembered.keep_verdict(example, fight, verdict)
    told = " ".join(run_sheets.run_sheet(example, fight).words())
    assert "A tense fight." in told and "Agents: 2 rounds at range" in told
    assert "Shooting –" not in told
    changed = " ".join(run_sheets.run_sheet(example, replace(fight, surprised=())).words())
    assert "tense" not in changed


def test_a_run_sheet_for_a_crowd_goes_on_to_more_pages(qapp, example):
    used = [f"w{n}x" for n in range(1500)]
    name, secret, notes = (" ".join(used[a:b]) for a, b in ((0, 40), (40, 700), (700, 1500)))
    boss = replace(record(example, "Samira Dol"), name=name, secret=secret)
    example.commit("Edit", [boss])
    crowd = (
        RosterEntry(record=boss.id, side="Foes"),
        RosterEntry(record=record(example, "The Dead").id, side="Foes", count=60),
    )
    fight = Encounter(name="Crowd", ruleset="nights", roster=crowd, notes=notes)
    assert_nothing_cut_off(run_sheets.run_sheet(example, fight), PAPERS["a4"], used)


def assert_nothing_cut_off(content, size, used):
    pages = laid_out(content, size)
    inside = QRectF(3 * MM, 3 * MM, (size[0] - 6) * MM, (size[1] - 6) * MM)
    found = [list(lines_on(page)) for page in pages]
    assert set(used) <= set(re.findall(r"w\d+x", " ".join(w for page in found for w, _ in page)))
    for lines in found:
        assert all(inside.contains(place) for _, place in lines)
        assert not [(a, b) for (a, p), (b, q) in combinations(lines, 2) if p.intersects(q)]
    assert len(pages) > 3


def test_a_heading_is_never_alone_and_returns_on_the_next_page(qapp):
    last = SheetSection("Second", [[f"Row{n}"] for n in range(40)])
    seen = set()
    for count in range(40, 52):
        first = SheetSection("First", [["Line"]] * count)
        pages = laid_out(SheetContent("T", "", [], [across(first, last)], "agent", ""))
        for lines in ({words for words, _ in lines_on(page)} for page in pages):
            assert ("SECOND" in lines) == ("Row0" in lines) == ("Row1" in lines)
            assert ("SECOND, CONTINUED" in lines) == ("Row39" in lines and "Row0" not in lines)
            seen.add("SECOND, CONTINUED" in lines)
    assert seen == {True, False}


@each_system
@pytest.mark.parametrize("size", [*PAPERS.values(), PHONE], ids=[*PAPERS, "phone"])
def test_each_box_that_changes_is_placed_once_and_covers_nothing(qapp, example, ruleset, size):
    sheet = character_sheets.sheet(example, ruleset, record(example, "Dana Okafor"), "player")
    pages = laid_out(sheet, size, empty_boxes=True)
    placed = [box.cell.key for page in pages for box in page.boxes]
    assert sorted(placed) == sorted(sheet.changing())
    for page in pages:
        places = [box.place for box in page.boxes]
        shapes = [each for each in page.drawables if isinstance(each, Shape)]
        assert not any(a.intersects(b) for a, b in combinations(places, 2))
        assert not [w for w, at in lines_on(page) if any(at.intersects(p) for p in places)]
        for cell, place, ticks in page.boxes:
            assert len(ticks) == (0 if isinstance(cell, WriteIn) else cell.length)
            for drawn in ticks or [place]:
                assert [each.fill != INK for each in shapes if each.place == drawn] == [True]


def test_a_track_is_ticked_as_far_as_it_is_filled_and_a_long_one_is_a_number(printed, pdf):
    rows = [[Track(40, 23, "a", "A")], [Track(200, 57, "b", "B")]]
    content = SheetContent("T", "", [SheetSection("", rows)], [], "agent", "")
    (page,) = printed([content], whole_pages=True)
    with pdfplumber.open(pdf) as read:
        boxes = [each for each in read.pages[0].curves if each["fill"] and each["width"] < 10]
    assert (len(boxes), sum(max(each["non_stroking_color"]) < 0.5 for each in boxes)) == (40, 23)
    assert page.text == "TOf20057"


def test_saving_ink_fills_nothing_but_the_ticks(qapp, example):
    sheet = character_sheets.sheet(example, RULESETS[1], record(example, "Dana Okafor"), "player")

    def filled(saving):
        (page,) = laid_out(sheet, ink_saving=saving)
        shapes = (each for each in page.drawables if isinstance(each, Shape))
        return [each for each in shapes if each.fill not in (None, WHITE, INK)]

    assert filled(False) and not filled(True)


def test_secrets_reach_only_the_gms_edition(printed, example):
    ruleset = RULESETS[0]
    hidden = {"secret": "Xsecret", "history": (HistoryEntry(0, "Xhistory"),)}
    npc = replace(record(example, "Samira Dol"), notes="Xnotes", **hidden)
    for edition, times in (("player", 0), ("gm", 1)):
        (page,) = printed(
            [character_sheets.sheet(example, ruleset, npc, edition)], whole_pages=True
        )
        counts = [page.text.count(word) for word in ("SamiraDol", "Xsecret", "Xhistory", "Xnotes")]
        assert counts == [1, times, times, times]


@pytest.mark.parametrize("shape", [(300, 900), (900, 300)], ids=["tall", "wide"])
def test_a_portrait_is_square_and_covers_no_words(printed, example, shape):
    Image.new("RGB", shape, "red").save(file := BytesIO(), "png")
    who = replace(record(example, "Dana Okafor"), portrait="digest")
    sheet = character_sheets.sheet(example, RULESETS[0], who, "player")
    (page,) = printed([sheet], whole_pages=True, pictures=lambda digest: file.getvalue())
    (picture,) = page.pictures
    assert picture.size == pytest.approx((33, 33), abs=0.2)
    assert not page.within(picture)


@each_system
def test_latin_greek_and_cyrillic_need_only_the_fonts_that_we_ship(printed, pdf, example, ruleset):
    words = "Zoë Łódź Ὀδυσσεύς Ψυχή Жанна Їжак"
    who = replace(
        record(example, "Ilya Brandt"), name=words, role=words, played_by=words, notes=words
    )
    fight = replace(record(example, "Cold Storage"), name=words, notes=words, ruleset=ruleset.key)
    pages = [
        character_sheets.sheet(example, ruleset, who, "gm"),
        run_sheets.run_sheet(example, fight),
    ]
    assert printed(pages, whole_pages=True)[0].text.count("Жанна") == 4
    with pdfplumber.open(pdf) as read:
        names = {font.resolve()["BaseFont"].name for font in fonts_of(read)}
    assert names and all(re.search("Source(Sans|Serif)Pro", name) for name in names)


def fonts_of(pdf):
    return [font for page in pdf.pages for font in page.page_obj.resources["Font"].values()]
