"""Works out where cards go on the paper, and where their backs must go to lie behind them."""

from typing import Literal, NamedTuple

from gamemanager.core.errors import Problem
from gamemanager.core.value import Value

# In millimetres.
SIZES = {
    "poker": (63.0, 88.0),
    "bridge": (57.0, 89.0),
    "tarot": (70.0, 120.0),
    "3x5": (76.2, 127.0),
    "a6": (105.0, 148.0),
}
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
PAPER_NAMES = {"a4": "A4", "letter": "Letter"}
SMALLEST = 40
UNPRINTABLE_EDGE = 4
Backs = Literal["none", "long", "short", "fold"]
BackDesign = Literal["picture", "anonymous"]
CardLook = Literal["picture", "compact", "ink"]


class PaperLayout(Value, frozen=True, kw_only=True):
    size: tuple[float, float] = SIZES["poker"]
    paper: str = "a4"
    backs: Backs = "none"
    copies: int = 1
    crop_marks: bool = True
    bleed: float = 0
    ink_saving: bool = False
    offset: tuple[float, float] = (0, 0)  # of the backs, to the right and down
    whole_pages: bool = False  # each face fills a page
    compact: bool = False  # unless it saves ink
    back_design: BackDesign = "picture"
    overflow_on_backs: bool = True
    left_off: tuple[str, ...] = ()  # sections of a card
    tents: bool = False  # each card is joined at its top to a side for the players
    tent_names: bool = False  # on the players' side

    @property
    def look(self) -> CardLook:
        return "ink" if self.ink_saving else "compact" if self.compact else "picture"

    @property
    def has_backs(self) -> bool:
        return self.backs != "none" and not (self.whole_pages or self.tents)

    @property
    def duplex(self) -> bool:
        return self.has_backs and self.backs != "fold"

    @property
    def folds_over(self) -> bool:
        return self.has_backs and self.backs == "fold"

    @property
    def face(self) -> tuple[float, float]:
        """The size of what is cut out, but for any fold-over back."""
        width, height = PAPERS[self.paper] if self.whole_pages else self.size
        return width, height * (2 if self.tents else 1)


class CardPosition(NamedTuple):
    """Gives the centre of a face, and how many degrees it is turned clockwise."""

    x: float
    y: float
    turn: int = 0


class CardGrid(NamedTuple):
    fronts: list[CardPosition]
    backs: list[CardPosition]  # one for each front; on the next page, unless they fold over
    cuts_across: list[float]  # the x of each cut
    cuts_down: list[float]


def grid(layout: PaperLayout) -> CardGrid:
    """Returns the places of the cards on a page. They are turned sideways if more fit that way.

    The page itself is always upright, so that “long edge” has one meaning.
    """
    paper = PAPERS[layout.paper]
    if layout.whole_pages:
        return CardGrid([CardPosition(paper[0] / 2, paper[1] / 2)], [], [], [])
    width, height = layout.size
    if min(width, height) < SMALLEST:
        raise Problem(
            f"A card needs at least {SMALLEST} mm each way, to hold text that can be read."
        )
    fold = layout.folds_over
    cut = (width * (2 if fold else 1), layout.face[1])

    def fitting(shape: tuple[float, float]) -> list[int]:
        room = (side - 2 * UNPRINTABLE_EDGE + 1e-6 for side in paper)
        return [
            int(space // (side + 2 * layout.bleed)) for space, side in zip(room, shape, strict=True)
        ]

    upright, sideways = fitting(cut), fitting(cut[::-1])
    turned = sideways[0] * sideways[1] > upright[0] * upright[1]
    counts, shape = (sideways, cut[::-1]) if turned else (upright, cut)
    if 0 in counts:
        parts = {
            " its bleed": layout.bleed,
            " its fold-over back": fold,
            " its side for the players": layout.tents,
        }
        extras = " and".join(words for words, applies in parts.items() if applies)
        raise Problem(
            f"A card of {width:g} × {height:g} mm{' with' if extras else ''}{extras} does not "
            f"fit on {PAPER_NAMES[layout.paper]}, inside a margin of {UNPRINTABLE_EDGE} mm."
        )
    xs, ys = (
        [side / 2 + (n - (number - 1) / 2) * (length + 2 * layout.bleed) for n in range(number)]
        for side, length, number in zip(paper, shape, counts, strict=True)
    )
    cells = [CardPosition(x, y, 90 * turned) for y in ys for x in xs]
    across, down = (
        sorted({round(centre + way * length / 2, 4) for centre in centres for way in (-1, 1)})
        for centres, length in zip((xs, ys), shape, strict=True)
    )
    if fold:
        return CardGrid(
            [_beside(c, -width / 2) for c in cells],
            [_beside(c, width / 2) for c in cells],
            across,
            down,
        )
    return CardGrid(
        cells, [_behind(cell, layout) for cell in cells] if layout.duplex else [], across, down
    )


def _beside(place: CardPosition, by: float) -> CardPosition:
    return place._replace(y=place.y + by) if place.turn else place._replace(x=place.x + by)


def _behind(front: CardPosition, layout: PaperLayout) -> CardPosition:
    """Returns the place of a back that lines up with its front once the sheet is flipped."""
    (width, height), (right, down) = PAPERS[layout.paper], layout.offset
    if layout.backs == "long":
        return CardPosition(width - front.x + right, front.y + down, -front.turn % 360)
    return CardPosition(front.x + right, height - front.y + down, (180 - front.turn) % 360)
