"""Describes what a card or a full page says, apart from how it looks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

CardDetail = Literal["card", "sheet", "blank"]  # a blank is a sheet to be filled in by hand
COLOURS = {
    "agent": "#28415f",
    "npc": "#4b3a5e",
    "monster": "#6b2218",
    "weapon": "#3d4a2b",
    "armour": "#2b4a4d",
    "shield": "#2b4a4d",
    "gear": "#5a4526",
}
PLAIN = "#3a3d44"


class Stat(NamedTuple):
    value: str
    label: str


class Block(NamedTuple):
    kind: Literal["heading", "text", "note", "bullet", "row", "cells", "boxes", "blank"]
    text: str = ""
    lead: str = ""  # in bold before the text; or a row's key, or the label of some boxes
    boxes: int = 0
    filled: int = 0
    spare: bool = False  # a heading that is left out if that saves a card
    icon: str = ""  # drawn before a row or a bullet; beside a heading, `lead` is its key


class CardFigures(NamedTuple):
    """Holds the part of a record's card that one rule system supplies."""

    subtitle: str = ""
    stats: tuple[Stat, ...] = ()
    blocks: Sequence[Block] = ()
    foot: Sequence[Block] = ()  # what is ticked off in play; it comes after the notes


class Card(NamedTuple):
    title: str
    subtitle: str = ""
    stats: tuple[Stat, ...] = ()
    blocks: tuple[Block, ...] = ()
    kind: str = "rules"  # a record's kind, which picks the colour
    footer: str = ""
    portrait: str = ""

    def words(self) -> Iterator[str]:
        yield from (self.title, self.subtitle, self.footer)
        for stat in self.stats:
            yield from stat
        for block in self.blocks:
            yield from (block.lead, block.text)


def colour_of(card: Card) -> str:
    return COLOURS.get(card.kind, PLAIN)


def text(words: str, lead: str = "") -> Block:
    return Block("text", words, f"{lead}." if lead and words else lead)


def prose(words: str) -> list[Block]:
    return [Block("note", line) for line in words.splitlines() if line.strip()]


def boxes(label: str, count: int, filled: int = 0, also: str = "") -> Block:
    """Makes a row of tick boxes. `also` labels one more, on the same line if there is room."""
    return Block("boxes", also, label, count, filled)


def cells(key: str, values: Iterable[str]) -> Block:
    """Makes one row of a grid."""
    return Block("cells", "\t".join(values), key)


def table_row(key: str, *values: str, icon: str = "") -> Block:
    """Makes one row of a table. Rows that follow one another share their columns."""
    return Block(
        "row", "\t".join(each.replace("\t", " ") for each in values).rstrip(), key, icon=icon
    )


def table(rows: Iterable[Sequence[str]], columns: Sequence[str] = ()) -> list[Block]:
    """Makes a table whose first column is in bold. `columns` names those that come after it."""
    body = [table_row(*row) for row in rows]
    return [cells("", columns), *body] if columns and body else body


def blanks(count: int) -> list[Block]:
    """Makes that many blank lines to write on."""
    return [Block("blank")] * count


def part(heading: str, *blocks: Block | Iterable[Block], spare: bool = False) -> list[Block]:
    """Returns a heading followed by its blocks, or nothing at all if they are empty."""
    flat = [b for each in blocks for b in ([each] if isinstance(each, Block) else each)]
    kept = [b for b in flat if b.text or b.lead or b.kind in ("boxes", "blank", "bullet")]
    return [Block("heading", heading, spare=spare), *kept] if kept else []


def compact(blocks: Sequence[Block]) -> list[Block]:
    """Leaves out the spare headings. Boxes that had no other label take the heading's words."""
    return [
        block._replace(lead=block.lead or before.text)
        if before.spare and block.kind == "boxes"
        else block
        for before, block in pairwise((text(""), *blocks))
        if not block.spare
    ]
