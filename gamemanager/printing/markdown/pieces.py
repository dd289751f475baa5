"""Defines typeset text as plain values, so that a change redraws only the pieces that differ."""

from typing import Literal, NamedTuple

from gamemanager.core.markdown import tree

BoxLook = Literal["read", "secret", "note", "code", "quote", "embed", "rule", "band"]


class ClickTarget(NamedTuple):
    """Says what a click on some words means."""

    kind: Literal["link", "record", "web", "dice", "clue", "footnote", "fold", "read"]
    owner: str  # the id of the record whose text it is in
    text: str = ""  # a link's target, an address, dice, or a footnote's label
    anchor: str = ""
    start: int = 0  # of a clue's box, or of a callout
    end: int = 0


class Face(NamedTuple):
    size: float = 1  # of the ordinary text
    tone: str = "text"
    style: tree.Emphasis = tree.PLAIN
    is_sans: bool = False
    underline: Literal["", "solid", "dashed"] = ""
    is_raised: bool = False


class Image(NamedTuple):
    """Describes a stored picture by its digest, or else an icon by its name."""

    width: int
    height: int
    digest: str = ""
    icon: str = ""


class Run(NamedTuple):
    text: str
    face: Face
    spot: ClickTarget | None = None
    image: Image | None = None  # which is shown in place of the text


class EmbedSlot(NamedTuple):
    """Keeps room for a widget, which is built again only when this value changes."""

    owner: str
    subject: str | tree.EncounterBlock  # the id of an embedded record, or a block of the owner's


Runs = tuple[Run, ...]


class Line(NamedTuple):
    """Describes a paragraph, a table or the room for a widget. Lengths are in pixels."""

    runs: Runs
    above: int
    left: int
    right: int
    hanging: int = 0  # the room for a bullet, which ends at the first tab
    rows: tuple[tuple[Runs, ...], ...] = ()
    alignments: tuple[str, ...] = ()
    slot: EmbedSlot | None = None
    role: str = ""  # on paper, "heading", "label" or "code"
    key: str = ""  # on paper, the id of the record whose entry it begins


class Box(NamedTuple):
    look: BoxLook
    first: int  # among its piece's lines
    last: int
    above: int  # how far it reaches beyond those lines
    below: int
    left: int
    right: int
    colour: str = ""  # of a band


class Piece(NamedTuple):
    """Holds one block of the page's top level."""

    lines: tuple[Line, ...]
    boxes: tuple[Box, ...]
    is_last: bool = False
