"""Prints pages, handouts, evenings and booklets to PDFs, and reads them back."""

import re
from contextlib import closing
from itertools import chain, groupby
from random import Random

import pdfplumber
import pytest
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrinter

from gamemanager.app.booklets.gathering import BookletRequest, gather
from gamemanager.app.notebook import pages
from gamemanager.cli import main
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Evening, JournalEntry, Page
from gamemanager.printing import output
from gamemanager.printing.notebook.booklet_pages import BookletLayout, missing_letters
from gamemanager.printing.notebook.columns import Bond, ColumnBand, ColumnFlow, FlowRow
from gamemanager.printing.paper_layout import PaperLayout
from tests.printing.pdf_reading import Box, overprinted, read, spelt


@pytest.fixture
def print_notes(qapp, campaign, pdf):
    def run(records, campaign=campaign, columns=2, paper="a4", pictures=(), backs=False, **choices):
        campaign.commit("Add", records, pictures=pictures)
        booklet = gather(campaign, BookletRequest(ids=(), **choices), records)
        layout = BookletLayout(booklet, PaperLayout(paper=paper), columns, campaign.picture)
        output.write_pdf(pdf, paper, layout.pages(booklet.chapters, backs))
        sheets = read(pdf)
        for sheet in sheets:
            boxes = [*sheet.pictures, *(letter.box for letter in sheet.letters)]
            assert all(sheet.box.holds(box, 9) for box in boxes)
            assert all(letter.points >= 6.49 for letter in sheet.letters)
        return sheets

    return run


def whole(sheets):
    return "".join(sheet.text for sheet in sheets)


def squeezed(text):
    return "".join(text.split())


def png(width, height):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(width)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def test_the_example_adventure_is_a_booklet_whose_page_numbers_are_true(print_notes, tmp_path):
    with closing(main.opener().create(tmp_path / "Shipped.campaign", example=True)) as shipped:
        scenes = shipped.read_many(pages.folder_ids(shipped, "Low Water"))
        contents, *rest = sheets = print_notes(list(scenes), shipped, form="booklet")

    def page_of(title, nth=0):
        listed = re.findall(rf"{re.escape(squeezed(title))}(\d+?)(?=\d\.|\D|$)", contents.text)
        return sheets[int(listed[nth]) - 1]

    assert contents.text.startswith("LowWater")
    for title, words in {
        "1. The ice house": "The sweeper is Lou Pruitt",
        "2. The night shift": "He is frightened, not cruel",
        "3. The door": "The bearers are four of",
        "4. Morning": "Read whichever fits",
        "Customs Pier": "Three hundred yards of black timber",
        "Signs of the hounds": "A collar and a leash",
        "Dock foreman": "Owes money to the wrong people",
        "Cold Storage": "Run sheet, for the GM",
        "Over the Rooftops": "Run sheet, for the GM",
    }.items():
        assert squeezed(title) in page_of(title).text
        assert squeezed(words) in page_of(title).text, title
    own, to_give = page_of("The manifest"), page_of("The manifest", 1)
    assert "Lot116is" in own.text
    assert "Drillsixholes" in to_give.text and "Lot116is" not in to_give.text
    for number, sheet in enumerate(rest[:-3], 2):  # the three handouts have no numbers
        assert sheet.text.endswith(str(number))
    first = page_of("1. The ice house").text
    referred = [sheets[int(number) - 1] for number in re.findall(r"p\.(\d+?)(?=\D)", first)]
    assert referred[0] is page_of("s Ice")
    assert page_of("Cold Storage") in referred


def test_a_booklet_can_be_only_its_own_pages_in_the_notebooks_order(print_notes, campaign):
    campaign.commit("Add", [Page(name="Far", notes="Elsewhere")])
    chosen = [
        Page(name="Annex", folder="Case/Places", notes="Last"),
        Page(name="10. End", folder="Case", notes="Then"),
        Page(name="9. Start", folder="Case", notes="See [[Far]] and [[Black Hound]]."),
    ]
    contents, text = print_notes(chosen, form="booklet", linked_pages=False, stat_blocks=False)
    assert contents.text.endswith("CONTENTS9.Start210.End2PLACESAnnex2")
    assert "SeeFarandBlackHound." in text.text and "p." not in text.text


def test_nothing_is_cut_off_however_long_wide_or_deep(print_notes):
    cells = [[f"r{row}c{column}x" for column in range(24)] for row in range(3)]
    wide = "\n".join("|".join(row) for row in (cells[0], ["-"] * 24, *cells[1:]))
    long = "Roll|Result\n-|-\n" + "".join(f"{n}|row{n}x\n" for n in range(110))
    code, word, deep = "ж" * 300, "ю" * 200, "".join(f"{'  ' * n}- d{n}x\n" for n in range(9))
    tall_cell = f"One|Two\n-|-\nя|{'<br> щ ' * 450}"
    notes = [wide, long, f"```\n{code}\n```", word, deep, tall_cell, "![[w.png]]", "![[t.png]]"]
    page = Page(name="All", notes="\n\n".join([*notes, "> [!note]- Folded\n> unfolded"]))
    pictures = [png(3000, 300), png(100, 4000)]
    for name, data in zip(("w.png", "t.png"), pictures, strict=True):
        page, _ = pages.with_picture(page, name, data)
    sheets = print_notes([page], paper="letter", pictures=pictures)
    text = whole(sheets)
    wanted = [*chain(*cells), *(f"row{n}x" for n in range(110)), *(f"d{n}x" for n in range(9))]
    assert [each for each in (*wanted, "unfolded") if each not in text] == []
    assert [text.count(letter) for letter in "жющ"] == [300, 200, 450]
    assert all("RollResult" in sheet.text for sheet in sheets if "row" in sheet.text)
    assert not any(overprinted(sheet.letters) for sheet in sheets)
    shapes = [box.size[0] / box.size[1] for sheet in sheets for box in sheet.pictures]
    assert shapes == pytest.approx([10, 1 / 40], rel=0.01)


def test_a_few_lines_stay_in_one_column(print_notes):
    letter = Page(name="Letter", notes="Dear Marta,\n\nDo not come.\n\nBurn this.\n\nTomasz")
    [sheet] = print_notes([letter], form="pages")
    assert "Tomasz" in spelt(sheet.within(Box(0, 0, 105, 279)))


def test_no_heading_is_left_at_the_foot_of_a_column(print_notes):
    chance = Random(4)
    bodies = ["word " * 9, "word " * 60, "> [!read]\n> " + "word " * 40, "a|b\n-|-\n" + "c|d\n" * 6]
    notes = "\n\n".join(f"## Q\n\n### Q\n\n{chance.choice(bodies)}" for _ in range(40))
    sheets = print_notes([Page(name="Many", notes=notes)])
    assert len(sheets) > 2 and whole(sheets).count("Q") == 80
    for sheet in sheets:
        for left in (0, 105):
            column = sheet.within(Box(left, 0, left + 105, 279))
            assert not spelt(column).endswith("Q")


def test_rows_keep_their_order_stay_on_the_page_and_follow_their_headings():
    def placed(flow):
        for page, columns in enumerate(flow.pages):
            for column in columns:
                yield from ((e.drawables, (page, column.x), e.y) for e in column.drawables)

    chance = Random(7)
    for _ in range(150):
        bands, every = [], []
        for _ in range(chance.randint(1, 5)):
            rows = []
            for _ in range(chance.randint(1, 30)):
                if chance.random() < 0.3:
                    rows.append(FlowRow(150, None, 90, Bond.HEADING))
                bond = chance.choice([Bond.NONE, Bond.BOX, Bond.LINE])
                rows.append(FlowRow(chance.choice([130, 130, 900, 5000]), None, 50, bond))
            bands.append(ColumnBand(rows, chance.choice([1, 2]), 90))
            every += rows
        for row in every:
            row.marks = row
        flow = ColumnFlow(QRectF(0, 0, 5000, 7000))
        flow.add(bands)
        found = list(placed(flow))
        assert [row for row, _, _ in found] == every
        assert all(0 <= y <= 7000 - row.height for row, _, y in found)
        for _, column in groupby(found, lambda each: each[1]):
            assert list(column)[-1][0].bond != Bond.HEADING


def test_latin_greek_and_cyrillic_need_only_our_own_fonts(print_notes, pdf):
    """The tests see no other font, so a letter that ours lack would not read back."""
    words = "Łódź Việt Ελληνικά ἄνθρωπος Русский їжак"
    forms = ["{}", "*{}*", "***{}***", "`{}`", "## *{}*", "> [!read]\n> {}", "```\n{}\n```"]
    forms += ["> [!secret]\n> *{}*", "a|b\n-|-\n*{}*|c"]
    page = Page(name=words, notes="\n\n".join(form.format(words) for form in forms))
    assert whole(print_notes([page])).count(squeezed(words)) == len(forms) + 1
    with pdfplumber.open(pdf) as opened:
        letters = opened.pages[0].chars
    assert all("Source" in letter["fontname"] for letter in letters)
    slanted = {each["text"] for each in letters if each["fontname"].endswith("It")}
    assert not slanted & set("Ελληνικά Русский")


def test_a_letter_that_no_font_has_is_warned_of(qapp, campaign):
    request = BookletRequest(ids=())
    [warning] = missing_letters(gather(campaign, request, [Page(name="Odd", notes="\U0010fffd ☐")]))
    assert "“\U0010fffd”" in warning and "“Odd”" in warning


def test_the_players_edition_has_only_what_they_may_see(print_notes):
    secrets = "%%zq1%%\n\n> [!secret]\n> zq2\n\n[[zq3]] ![[zq3]] ![[Black Hound]] [[Pier]]"
    chosen = [
        Page(name="Dock %%zq4%%", folder="zq5", public=True, notes=f"Gulls. {secrets}"),
        Page(name="zq3", folder="zq5", notes="zq6"),
        Page(name="Pier", folder="zq5", shown=True, notes="Planks. ![[Dock %%zq4%%]]"),
    ]
    players = whole(print_notes(chosen, form="booklet", for_players=True))
    assert "Gulls." in players and "Planks." in players and "p.2" in players
    assert "zq" not in players.lower() and "Hound" not in players
    gm = whole(print_notes(chosen, form="booklet"))
    assert all(f"zq{n}" in gm for n in range(1, 7)) and "Hound" in gm
    with pytest.raises(Problem, match="public or have been shown"):
        print_notes(chosen[1:2], for_players=True)


def test_a_handout_has_its_paper_to_itself_and_nothing_of_the_gms(print_notes):
    letter = Page(name="Letter", template="handout", notes="Dear Dana. %%A forgery.%%")
    chart = Page(name="Map", template="handout", notes="![[m.png]]\n\n> [!secret]\n> Wrong")
    chart, _ = pages.with_picture(chart, "m.png", data := png(300, 200))
    scene = Page(name="Scene", notes="Not to be given out")
    first, second = print_notes([letter, chart, scene], form="handouts", pictures=[data])
    assert (first.text, second.text) == ("LetterDearDana.", "")
    assert second.pictures[0].size == pytest.approx((176.7, 265), abs=1)  # on its side


@pytest.mark.parametrize("filler", [1, 150])
def test_printed_on_both_sides_no_handout_shares_its_sheet(print_notes, filler):
    given = [
        Page(name=name, template="handout", notes=f"{name}q\n\n" * lines)
        for name, lines in (("Ash", 1), ("Birch", 45), ("Cedar", 1))
    ]
    scene = Page(name="Scene", notes="[[Ash]] [[Birch]] [[Cedar]]\n\n" + "Plot.\n\n" * filler)
    sheets = print_notes([*given, scene], form="booklet", backs=True)
    for name in ("Ash", "Birch", "Cedar"):
        number = int(re.findall(rf"{name}(\d+)", sheets[0].text)[-1])
        assert number % 2 == 1 and sheets[number - 1].text.startswith(f"{name}{name}q")
        assert whole(sheets[number - 1 : number + 1]).replace(name, "").strip("q") == ""


def test_text_is_copied_from_a_pdf_as_it_was_typed(print_notes, pdf):
    typed = "‘It’s’ μία"
    [sheet] = print_notes([Page(name="A", notes=f"{typed} *‘it’s’* **{typed}**")])
    assert squeezed(f"{typed} ‘it’s’ {typed}") in sheet.text
    assert not re.search(rb"\[[<>0-9A-F ]*<0009>", pdf.read_bytes())  # a tab for a space


def test_the_journal_prints_in_order_for_the_gm_and_for_the_players(print_notes):
    def told(text, **flags):
        return JournalEntry(at=0, when=0, category="note", text=text, **flags)

    entries = (
        told("*Seen* %%zq1%%", public=True),
        told("zq2"),
        told("zq3", public=True, struck=True),
    )
    evenings = [
        Evening(name="A late one", started=2_000_000, notes="Recap %%zq4%%", entries=entries),
        Evening(name="The first", started=1_000_000, entries=(told("zq5"),)),
    ]
    contents, text = print_notes(evenings, form="booklet")
    assert contents.text.endswith("Thefirst2Alateone2")
    assert all(f"zq{n}" in text.text for n in range(1, 6))
    [players] = print_notes(evenings, columns=1, for_players=True)
    assert "Recap" in players.text and "*Seen*" in players.text
    assert "zq" not in players.text and "Thefirst" not in players.text


@pytest.mark.parametrize(
    ("by_driver", "collated", "duplex", "expected"),
    [
        (True, True, False, "A B C"),
        (False, True, False, "A B C A B C"),
        (False, False, False, "A A B B C C"),
        (False, True, True, "A B C  A B C "),
        (False, False, True, "A B A B C  C "),
    ],
)
def test_copies_are_made_where_the_driver_makes_none(
    qapp, campaign, pdf, by_driver, collated, duplex, expected
):
    class Printer(QPrinter):
        def supportsMultipleCopies(self):
            return by_driver

        def duplex(self):
            return QPrinter.DuplexMode.DuplexLongSide if duplex else QPrinter.DuplexMode.DuplexNone

    printer = Printer()
    printer.setOutputFileName(str(pdf))
    printer.setCopyCount(2)
    printer.setCollateCopies(collated)
    booklet = gather(campaign, BookletRequest(ids=()), [Page(name=name) for name in "ABC"])
    layout = BookletLayout(booklet, PaperLayout(), 2, campaign.picture)
    output.print_pages(printer, layout.pages(booklet.chapters))
    assert " ".join(sheet.text[:1] for sheet in read(pdf)) == expected
