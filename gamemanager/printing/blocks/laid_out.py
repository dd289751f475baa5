"""Defines a block that has been broken into lines, and can be drawn a few lines at a time."""

from collections.abc import Callable
from typing import NamedTuple

from gamemanager.printing.drawing import Drawable, Text
from gamemanager.printing.typesetter import TypesetText

BLOCK_GAP = 0.14  # as a share of the type size


class LaidOutBlock(NamedTuple):
    """Holds a block at one type size: how many lines it has, and how to draw any run of them."""

    lines: int
    leading: float
    before: float
    drawables: Callable[[float, float, int, int], list[Drawable]]  # given x, y, first and last
    heading: bool = False


def plain_lines(
    lines: TypesetText,
    before: float,
    indent: float = 0,
    lead: Callable[[float, float], Drawable] | None = None,
) -> LaidOutBlock:
    def drawables(x: float, y: float, first: int, last: int) -> list[Drawable]:
        text = Text(lines, x + indent, y, first=first, last=last)
        return [text, lead(x, y)] if lead and not first else [text]

    return LaidOutBlock(lines.line_count, lines.leading, before, drawables)
