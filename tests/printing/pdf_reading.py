"""Reads a PDF back, in millimetres from the top left of each page."""

import re
from collections import Counter
from math import atan2, degrees
from typing import NamedTuple

import pdfplumber
from pdfminer.layout import LTChar, LTFigure, LTImage, LTLine, LTRect

MM = 72 / 25.4


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self):
        return self.right - self.left, self.bottom - self.top

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, other, margin=0.0):
        return (
            self.left + margin <= other.left
            and other.right <= self.right - margin
            and self.top + margin <= other.top
            and other.bottom <= self.bottom - margin
        )


class Letter(NamedTuple):
    text: str
    box: Box
    points: float
    turn: int  # clockwise


def spelt(letters):
    """With no spaces, which a PDF need not keep."""
    return "".join(letter.text for letter in letters)


def _things(layout):
    for thing in layout:
        yield from _things(thing) if isinstance(thing, LTFigure) else [thing]


def _is_dark(shape):
    """Whether it is filled with one dark colour. A gradient has a name in place of a colour."""
    colour = shape.non_stroking_color
    return shape.fill and isinstance(colour, tuple) and max(colour) < 0.5


class Sheet:
    def __init__(self, page):
        # The bare layout, because making pdfplumber's dictionaries takes most of its time.
        things, height = list(_things(page.layout)), page.height

        def box(of):
            return Box(of.x0 / MM, (height - of.y1) / MM, of.x1 / MM, (height - of.y0) / MM)

        def letter(char):
            turn = round(-degrees(atan2(char.matrix[1], char.matrix[0]))) % 360
            return Letter(
                char.get_text(), box(char), char.width if turn % 180 else char.height, turn
            )

        def every(kind):
            return [thing for thing in things if isinstance(thing, kind)]

        self.box = Box(0, 0, page.width / MM, height / MM)
        self.letters = [letter(char) for char in every(LTChar) if char.get_text().strip()]
        self.text = spelt(self.letters)
        large = [rect for rect in every(LTRect) if min(box(rect).size) > 30]
        self.outlines = [box(rect) for rect in large if rect.stroke]
        self.grounds = [box(rect) for rect in large if _is_dark(rect)]
        self.lines = [box(line) for line in every(LTLine)]
        self.pictures = [box(image) for image in every(LTImage)]
        self.boxes = [box(r) for r in every(LTRect) if r.stroke and max(box(r).size) < 5]
        self.ticked = sum(_is_dark(rect) and max(box(rect).size) < 5 for rect in every(LTRect))

    def within(self, box):
        return [letter for letter in self.letters if box.holds(letter.box)]


def read(path):
    with pdfplumber.open(path) as pdf:
        return [Sheet(page) for page in pdf.pages]


def text_of(path):
    return "".join(sheet.text for sheet in read(path))


def picture_of(path, page=0):
    with pdfplumber.open(path) as pdf:
        return pdf.pages[page].to_image(resolution=50).original.convert("RGB")


def faces(sheets, whole_pages=False):
    """The letters on each card, having checked that all are legible and clear of the cuts."""
    found = []
    for sheet in sheets:
        boxes = [sheet.box] if whole_pages else sheet.outlines
        cards = [[each for each in sheet.letters if box.holds(each.box, 2)] for box in boxes]
        assert sum(map(len, cards)) == len(sheet.letters), f"text is off its card: {sheet.text}"
        assert min(letter.points for letter in sheet.letters) >= 6.49
        found += cards
    return found


def lacking(card, letters):
    """The card's words that are not there, as often as it has them."""
    wanted = Counter(re.findall(r"\w+", " ".join(card.words()).casefold()))
    printed = spelt(letters).casefold()
    return [word for word, times in wanted.items() if printed.count(word) < times]


def overprinted(letters):
    """Upright letters that lie on top of one another."""
    ordered = sorted(letters, key=lambda letter: letter.box.left)
    return [
        (one.text, other.text)
        for index, one in enumerate(ordered)
        for other in ordered[index + 1 : index + 12]
        if abs(one.box.centre[0] - other.box.centre[0]) < 0.4
        and 0.05 < abs(one.box.bottom - other.box.bottom) < 1.6
    ]
