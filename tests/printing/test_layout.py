from itertools import combinations

import pytest
from PIL import ImageStat
from PySide6.QtCore import QLocale
from pytest import approx

from gamemanager.core.card_content import Card
from gamemanager.core.errors import Problem
from gamemanager.printing import calibration, output
from gamemanager.printing.paper_layout import SIZES
from gamemanager.printing.typesetter import Typesetter
from tests.printing.pdf_reading import Box, faces, picture_of, read, spelt

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
MEASURES = {
    "poker": (63, 88),
    "bridge": (57, 89),
    "tarot": (70, 120),
    "3x5": (76.2, 127),
    "a6": (105, 148),
    "custom": (44.5, 67),
}


def numbered(count):
    return [Card(f"No{n:02}", kind="agent") for n in range(count)]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", MEASURES)
def test_pages_and_cards_are_their_true_size(printed, size, paper):
    sheets = printed(numbered(10), size=SIZES.get(size, MEASURES[size]), paper=paper)
    assert len(faces(sheets)) == 10
    for sheet in sheets:
        assert sheet.box.size == approx(PAPERS[paper], abs=0.2)
        for box in sheet.outlines:
            assert sorted(box.size) == approx(MEASURES[size], abs=0.2)
            assert sheet.box.holds(box, 3.8)
        for one, other in combinations(sheet.outlines, 2):
            apart = (abs(a - b) for a, b in zip(one.centre, other.centre, strict=True))
            assert any(gap > side - 0.01 for gap, side in zip(apart, one.size, strict=True))


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_poker_cards_go_on_a_page(printed, paper):
    assert [len(sheet.outlines) for sheet in printed(numbered(19), paper=paper)] == [9, 9, 1]


@pytest.mark.parametrize("edge", ["long", "short"])
@pytest.mark.parametrize(
    ("size", "paper", "bleed", "offset", "turn"),
    [
        ("poker", "a4", 0, (0, 0), 0),
        ("poker", "letter", 0, (1.5, -2), 0),
        ("poker", "a4", 2, (-1, 0.5), 0),
        ("a6", "a4", 0, (0, 0), 90),
        ("a6", "a4", 3, (2, 1), 90),
    ],
)
def test_each_back_lies_behind_its_front(printed, edge, size, paper, bleed, offset, turn):
    choices = {"size": SIZES[size], "paper": paper, "bleed": bleed}
    sheets = printed(numbered(11), backs=edge, offset=offset, **choices)
    (width, height), matched = PAPERS[paper], []
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        for whole in back.grounds:
            # A back always has 2 mm of bleed, though its front may have none.
            extra = max(0, 2 - bleed)
            ground = Box(*(at + way * extra for at, way in zip(whole, (1, 1, -1, -1), strict=True)))
            assert sorted(ground.size) == approx([s + 2 * bleed for s in SIZES[size]], abs=0.2)
            left, top, right, bottom = (a - b for a, b in zip(ground, offset * 2, strict=True))
            through = (
                Box(width - right, top, width - left, bottom)
                if edge == "long"
                else Box(left, height - bottom, right, height - top)
            )
            ahead, behind = front.within(through), back.within(ground)
            assert spelt(behind) == f"{spelt(ahead)}AGENT"
            matched.append(spelt(ahead))

            # The cut is where the back expects it: by the outline, or else by the crop marks.
            cut = [at + way * bleed for at, way in zip(through, (1, 1, -1, -1), strict=True)]
            if not bleed:
                assert any(box == approx(cut, abs=0.2) for box in front.outlines)
            for side, at in enumerate(cut):
                marks = [line[side] for line in front.lines if line.size[side % 2] < 0.01]
                assert any(mark == approx(at, abs=0.2) for mark in marks)

            # Both tops point to the same edge of the card.
            assert ahead[0].turn == turn
            assert behind[0].turn == (-turn if edge == "long" else 180 - turn) % 360
    assert matched == [card.title for card in numbered(11)]
    assert len(sheets[-1].grounds) < len(sheets[1].grounds)


@pytest.mark.parametrize(("size", "turn"), [((63, 88), 90), ((50, 70), 0)])
def test_a_fold_over_back_is_joined_to_its_front(printed, size, turn):
    matched = []
    for sheet in printed(numbered(9), backs="fold", size=size, offset=(3, 3)):
        for ground in sheet.grounds:
            across, down = (0, size[0]) if turn else (size[0], 0)
            beside = [at - by for at, by in zip(ground, (across, down) * 2, strict=True)]
            front = next(box for box in sheet.outlines if box == approx(beside, abs=0.2))
            ahead, behind = sheet.within(front), sheet.within(ground)
            assert spelt(behind) == f"{spelt(ahead)}AGENT"
            assert ahead[0].turn == behind[0].turn == turn
            matched.append(spelt(ahead))
    assert matched == [card.title for card in numbered(9)]


def test_a_fold_over_backs_bleed_stops_at_the_fold(printed):
    (sheet,) = printed(numbered(1), backs="fold", bleed=2)
    assert sorted(sheet.grounds[0].size) == approx([65, 92], abs=0.2)
    assert spelt(sheet.within(sheet.grounds[0])) == "No00AGENT"


def test_copies_come_together(printed):
    assert list(map(spelt, faces(printed(numbered(2), copies=3)))) == ["No00"] * 3 + ["No01"] * 3


def test_crop_marks_stay_off_the_cards_and_can_be_left_out(printed):
    (sheet,) = printed(numbered(9))
    assert len(sheet.lines) == 16
    assert not [line for line in sheet.lines for box in sheet.outlines if box.holds(line, -0.5)]
    assert not printed(numbered(9), crop_marks=False)[0].lines


def test_saving_ink_keeps_the_words_and_drops_the_colour(printed, pdf):
    def ink(saving):
        (sheet,) = printed(numbered(4), backs="fold", ink_saving=saving)
        return sheet.text, 255 - ImageStat.Stat(picture_of(pdf).convert("L")).mean[0]

    (words, full), (same, saved) = ink(False), ink(True)
    assert words == same
    assert 0 < saved < full / 10


@pytest.mark.parametrize(
    ("choices", "told"),
    [
        ({"size": (250, 300)}, "250 × 300 mm does not fit on A4"),
        ({"size": (200, 260), "bleed": 8, "paper": "letter"}, "its bleed does not fit on Letter"),
        ({"size": (150, 200), "backs": "fold"}, "its fold-over back does not fit"),
        ({"size": (39, 88)}, "at least 40 mm"),
    ],
)
def test_a_size_that_cannot_be_printed_is_explained(builder_for, choices, told):
    with pytest.raises(Problem, match=told):
        builder_for(**choices)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_calibration_cross_meets_zero_on_the_scales_behind_it(qapp, pdf, paper):
    output.write_pdf(pdf, paper, calibration.pages(paper, Typesetter()))
    front, back = read(pdf)
    centre = [side / 2 for side in PAPERS[paper]]
    assert [max(line.size) for line in front.lines] == approx([100, 100], abs=0.2)
    assert all(line.centre == approx(centre, abs=0.2) for line in front.lines)
    for axis in (0, 1):
        ticks = sorted(line[axis] - centre[axis] for line in back.lines if line.size[axis] < 0.01)
        assert ticks == approx(list(range(-10, 11)), abs=0.2)
    plus = [letter.box for letter in back.letters if letter.text == "+"]
    assert len(plus) == 4
    assert all(box.left > centre[0] for box in plus)
    assert sum(box.top > centre[1] for box in plus) == 2


@pytest.mark.parametrize(
    ("locale", "paper"),
    [("en_US", "letter"), ("fr_CA", "letter"), ("en_GB", "a4"), ("de_DE", "a4"), ("C", "a4")],
)
def test_the_usual_paper_follows_the_locale(locale, paper):
    assert output.usual_paper(QLocale(locale)) == paper
