"""Writes cards for the rpg-cards generator, which reads text as HTML and clips any overflow."""

import html
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from math import ceil

import msgspec

from gamemanager.core.card_content import Block, Card, colour_of, without_column_names
from gamemanager.core.text import dotted

# What its default card holds, with room to spare.
LINES, WIDTH, BOXES_A_LINE, MOST_BOXES = 17, 40, 12, 36
CardSection = tuple[list[str], int]  # contents that stay together, and the lines that they take


def write(cards: Iterable[tuple[Card, Sequence[str]]]) -> bytes:
    """Returns the generator's JSON for the cards, each of which is given with its record's tags."""
    found = []
    for card, tags in cards:
        faces = _faces(card)
        found += [
            {
                "count": 1,
                "title": _escaped(card.title + (f" ({n}/{len(faces)})" if len(faces) > 1 else "")),
                "color": colour_of(card),
                "tags": [_escaped(tag.lower()) for tag in (card.kind, *tags)],
                "contents": [*contents, "fill", _line("text", card.footer)],
            }
            for n, contents in enumerate(faces, 1)
        ]
    return msgspec.json.format(msgspec.json.encode(found)) + b"\n"


def _escaped(text: str) -> str:
    return html.escape(" ".join(text.split()), quote=False).replace("|", "&#124;")


def _line(name: str, *arguments: str) -> str:
    return " | ".join((name, *map(_escaped, arguments)))


def _faces(card: Card) -> list[list[str]]:
    pieces = [*_text("subtitle", card.subtitle), (["rule"], 1)]
    pieces += [p for stat in card.stats for p in _text("property", stat.value or "–", stat.label)]
    pieces += [piece for block in without_column_names(card.blocks) for piece in _pieces(block)]
    faces: list[list[str]] = [[]]
    used = 0
    for (contents, height), (_, following) in zip(pieces, [*pieces[1:], ([], 0)], strict=True):
        if used and used + height + following * contents[0].startswith("section") > LINES:
            faces, used = [*faces, []], 0
        faces[-1] += contents
        used += height
    return faces


def _text(name: str, text: str, lead: str = "") -> Iterator[CardSection]:
    """Yields a paragraph in pieces that each fit on a card."""
    if len(lead) > WIDTH:
        name, text, lead = "text", f"{lead} {text}", ""
    for part in textwrap.wrap(text, WIDTH * (LINES // 2), break_on_hyphens=False):
        height = len(textwrap.wrap(f"{lead} {part}", WIDTH))
        yield [_line(name, *([lead] if lead else []), part)], height
        name, lead = "text", ""


def _pieces(block: Block) -> Iterator[CardSection]:
    if block.kind == "heading":
        yield from ((contents, height + 1) for contents, height in _text("section", block.text))
    elif block.kind == "boxes":
        yield from _boxes(block)
    elif block.kind == "bullet" or not (block.lead and block.text.strip()):
        name = "bullet" if block.kind == "bullet" else "text"
        yield from _text(name, f"{block.lead} {block.text}".strip())
    else:
        name = "description" if block.kind == "text" else "property"
        yield from _text(name, dotted(*block.text.split("\t")), block.lead.removesuffix("."))


def _boxes(block: Block) -> Iterator[CardSection]:
    """Yields a row of boxes. The generator cannot tick them, so a label says how many are."""
    count = f"{block.filled} of {block.boxes} marked" if block.filled else ""
    if not 0 < block.boxes <= MOST_BOXES:
        yield from _text("text", dotted(block.lead, count or str(block.boxes), block.text))
        return
    label = dotted(block.lead, count, block.text and f"{block.text} ☐")
    lines = [_line("text", label)] if label else []
    height = ceil(len(label) / WIDTH) + 2 * ceil(block.boxes / BOXES_A_LINE)
    yield [*lines, _line("boxes", str(block.boxes), "1.5")], height
