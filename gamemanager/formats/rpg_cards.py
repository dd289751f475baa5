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
# A title of this many letters fits at the usual size, in points. There is no size below the least.
TITLE_LETTERS, TITLE_SIZE, LEAST_TITLE_SIZE = 25, 13, 10
LONGEST_TITLE = TITLE_LETTERS * TITLE_SIZE // LEAST_TITLE_SIZE
CardSection = tuple[list[str], int]  # contents that stay together, and the lines that they take


def write(cards: Iterable[tuple[Card, Sequence[str]]]) -> bytes:
    """Returns the generator's JSON for the cards, each of which is given with its record's tags."""
    found = []
    for card, tags in cards:
        faces = _fewest_faces(card)
        found += [
            {
                "count": 1,
                **_title(card.title, f" ({n}/{len(faces)})" if len(faces) > 1 else ""),
                "color": colour_of(card),
                "tags": [_escaped(tag.lower()) for tag in (card.kind, *tags)],
                "contents": [*contents, "fill", _line("text", card.footer)],
            }
            for n, contents in enumerate(faces, 1)
        ]
    return msgspec.json.format(msgspec.json.encode(found)) + b"\n"


def _title(name: str, numbering: str) -> dict[str, str]:
    if len(name + numbering) > LONGEST_TITLE:
        name = name[: LONGEST_TITLE - len(numbering) - 1].rstrip() + "…"
    size = TITLE_LETTERS * TITLE_SIZE // max(1, len(name + numbering))
    smaller = {"title_size": str(size)} if size < TITLE_SIZE else {}
    return {"title": _escaped(name + numbering), **smaller}


def _escaped(text: str) -> str:
    return html.escape(" ".join(text.split()), quote=False).replace("|", "&#124;")


def _line(name: str, *arguments: str) -> str:
    return " | ".join((name, *map(_escaped, arguments)))


def _fewest_faces(card: Card) -> list[list[str]]:
    """Sets a card more tightly if that saves a face. A title that is cut is repeated whole."""
    faces = min(_faces(card, False), _faces(card, True), key=len)
    numbering = f" ({len(faces)}/{len(faces)})" if len(faces) > 1 else ""
    if len(card.title + numbering) <= LONGEST_TITLE:
        return faces
    named = card._replace(subtitle=dotted(card.title, card.subtitle))
    return min(_faces(named, False), _faces(named, True), key=len)


def _faces(card: Card, tight: bool) -> list[list[str]]:
    """Splits a card into faces. What is ticked off in play stays on the first, if it can."""
    pieces = [*_text("subtitle", card.subtitle), (["rule"], 1)]
    stats = [(stat.value or "–", stat.label) for stat in card.stats]
    if tight:
        pieces += _text("text", dotted(*(f"{label} {value}" for value, label in stats)))
    else:
        pieces += [piece for stat in stats for piece in _text("property", *stat)]
    foot: list[CardSection] = []
    for block in without_column_names(card.blocks):
        (foot if block.pinned else pieces).extend(_pieces(block, tight))
    if sum(height for _, height in foot) > LINES // 2:
        pieces, foot = pieces + foot, []
    faces: list[list[str]] = [[]]
    used = sum(height for _, height in foot)
    for (contents, height), (_, following) in zip(pieces, [*pieces[1:], ([], 0)], strict=True):
        if faces[-1] and used + height + following * contents[0].startswith("section") > LINES:
            faces, used = [*faces, []], 0
        faces[-1] += contents
        used += height
    faces[0] += [line for contents, _ in foot for line in contents]
    return faces


def _text(name: str, text: str, lead: str = "") -> Iterator[CardSection]:
    """Yields a paragraph in pieces that each fit on a card."""
    if len(lead) > WIDTH:
        name, text, lead = "text", f"{lead} {text}", ""
    for part in textwrap.wrap(text, WIDTH * (LINES // 2), break_on_hyphens=False):
        height = len(textwrap.wrap(f"{lead} {part}", WIDTH))
        yield [_line(name, *([lead] if lead else []), part)], height
        name, lead = "text", ""


def _pieces(block: Block, tight: bool) -> Iterator[CardSection]:
    if block.kind == "heading":
        yield from ((contents, height + 1) for contents, height in _text("section", block.text))
    elif block.kind == "boxes" and tight and 0 < block.boxes <= BOXES_A_LINE:
        marks = ("☒" * block.filled).ljust(block.boxes, "☐")
        yield from _text("property", dotted(marks, block.text and f"{block.text} ☐"), block.lead)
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
