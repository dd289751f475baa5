"""Makes blocks of a Markdown tree out of plain text, which is never read as Markdown."""

from collections.abc import Iterable, Sequence

from gamemanager.core.markdown import tree
from gamemanager.core.records.gm_only_text import MARK, with_marks_only

EMPTY_BOX, FILLED_BOX = "☐", "■"  # which are drawn, and so need no font
BOLD = tree.Emphasis(bold=True)


def bold(text: str) -> tree.Words:
    return tree.Words(text, BOLD)


def remark(text: str) -> tree.Inline:
    """Makes words that are set small and grey, as a tag is."""
    return tree.InlineTag(text, tree.PLAIN)


def marked_words(text: str, struck: bool = False) -> tree.Inlines:
    """Makes words in which those between the GM's marks are shown as the GM's alone."""
    pieces = enumerate(with_marks_only(text).split(MARK))
    return tuple(
        tree.Words(piece, tree.Emphasis(struck=struck, gm_only=bool(place % 2)))
        for place, piece in pieces
        if piece
    )


def tick_boxes(count: int, filled: int) -> tree.Words:
    """Makes a row of boxes, in fives."""
    every = (FILLED_BOX * filled).ljust(count, EMPTY_BOX)[:count]
    return tree.Words("  ".join(every[at : at + 5] for at in range(0, count, 5)))


def line(*inlines: tree.Inline) -> tree.Blocks:
    """Makes a paragraph, or nothing if it would have no words."""
    kept = tuple(each for each in inlines if each.text)
    return (tree.Paragraph(0, 0, kept),) if kept else ()


def subheading(text: str, level: int) -> tree.Heading:
    return tree.Heading(0, 0, (tree.Words(text),), level)


def table(rows: Iterable[Sequence[tree.Inlines]], *alignments: str) -> tree.PipeTable:
    """Makes a table. If its first row is empty, it has no header."""
    every = [tuple(row) for row in rows]
    count = max(map(len, every))
    padded = tuple((*row, *[()] * (count - len(row))) for row in every)
    return tree.PipeTable(0, 0, padded, (*alignments, *[""] * count)[:count])
