"""Defines what Markdown is read into. Every position is an index into the text that was read."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec

_NUMBERING = re.compile(r"^\d+[\s.:)_–-]+")  # which keeps files in order, as in "01 - The pier"


class Node(msgspec.Struct, frozen=True, gc=False):
    pass


class Emphasis(Node, frozen=True):
    bold: bool = False
    italic: bool = False
    struck: bool = False
    highlighted: bool = False
    code: bool = False
    gm_only: bool = False  # between %% marks


PLAIN = Emphasis()


class Words(Node, frozen=True):
    """Holds text to be shown just as it is, with a newline for each line break."""

    text: str
    style: Emphasis = PLAIN


class Link(Node, frozen=True):
    """Leads to a page or a record, or to a part of its own page if the target is empty."""

    text: str  # what is shown
    style: Emphasis
    target: str
    anchor: str = ""  # a heading, or ^ and a block's id
    embeds: bool = False
    start: int = 0  # of the target as it is written, without the anchor
    end: int = 0
    is_encoded: bool = False  # it is written as in [shown](Page%20name.md)


class WebLink(Node, frozen=True):
    """Holds an address outside the campaign, which is never fetched."""

    text: str
    style: Emphasis
    address: str


class Picture(Node, frozen=True):
    text: str  # its description
    style: Emphasis
    file: str
    width: int = 0  # 0 if none is given
    height: int = 0
    digest: str = ""  # only in what players get, who have no record to look it up in


class InlineDice(Node, frozen=True):
    text: str  # which `dice.parse` accepts
    style: Emphasis


class InlineTag(Node, frozen=True):
    text: str  # with its #
    style: Emphasis


class FootnoteMark(Node, frozen=True):
    text: str  # the footnote's label
    style: Emphasis


Inline = Words | Link | WebLink | Picture | InlineDice | InlineTag | FootnoteMark
Inlines = tuple[Inline, ...]


class BlockNode(Node, frozen=True):
    start: int  # of its first line
    end: int


class Paragraph(BlockNode, frozen=True):
    inlines: Inlines
    block_id: str = ""


class Heading(BlockNode, frozen=True):
    inlines: Inlines
    level: int


class Divider(BlockNode, frozen=True):
    pass


class CodeBlock(BlockNode, frozen=True):
    text: str
    language: str = ""
    gm_only: bool = False


class CreatureLine(Node, frozen=True):
    count: str  # a number, or dice
    name: str
    link: Link | None = None


class EncounterBlock(BlockNode, frozen=True):
    name: str
    creatures: tuple[CreatureLine, ...]
    text: str


class PipeTable(BlockNode, frozen=True):
    rows: tuple[tuple[Inlines, ...], ...]  # the first is the header
    alignments: tuple[str, ...]  # "left", "center", "right" or ""


class Container(BlockNode, frozen=True):
    blocks: "tuple[Block, ...]"


class Quote(Container, frozen=True):
    pass


class Callout(Container, frozen=True):
    type: str  # in lower case; "read" and "secret" are ours, and any other is a plain note
    title: Inlines = ()
    fold: Literal["", "open", "closed"] = ""


class ListItem(Container, frozen=True):
    ticked: bool | None = None  # None unless it is a task
    box: int = 0  # where the letter between a task's brackets is


class ItemList(Container, frozen=True):
    """Holds `ListItem`s as its blocks."""

    first_number: int | None = None  # None for bullets


class Footnote(Container, frozen=True):
    label: str


class EmbeddedPage(Container, frozen=True):
    """Holds another record's blocks. It is only in what players get and what is printed."""

    title: str
    kind: str = "page"  # of the record
    record: str = ""  # the id, where a booklet may say which page has more of it


Block = (
    Paragraph
    | Heading
    | Divider
    | CodeBlock
    | EncounterBlock
    | PipeTable
    | Quote
    | Callout
    | ListItem
    | ItemList
    | Footnote
    | EmbeddedPage
)
Blocks = tuple[Block, ...]


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yields every block, at any depth, in the order of the text."""
    for block in blocks:
        yield block
        if isinstance(block, Container):
            yield from walk(block.blocks)


def inlines_of(block: Block) -> Inlines:
    """Returns a block's own inlines, without those of the blocks inside it."""
    if isinstance(block, Paragraph | Heading):
        return block.inlines
    if isinstance(block, Callout):
        return block.title
    if isinstance(block, PipeTable):
        return tuple(each for row in block.rows for cell in row for each in cell)
    if isinstance(block, EncounterBlock):
        return tuple(each.link for each in block.creatures if each.link)
    return ()


def words_of(inlines: Inlines) -> str:
    return "".join(f"[{e.text}]" if isinstance(e, FootnoteMark) else e.text for e in inlines)


def trimmed(inlines: Inlines) -> Inlines:
    """Drops the spaces and line breaks at each end, which stood between words and an embed."""
    kept = list(inlines)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while kept and isinstance(words := kept[end], Words):
            if text := strip(words.text):
                kept[end] = Words(text, words.style)
                break
            del kept[end]
    return tuple(kept)


def under_title(title: str, blocks: Iterable[Block]) -> Iterator[Block]:
    """Leaves out a first heading that only repeats the title, with or without its number."""
    same = {title, _NUMBERING.sub("", title)}
    for number, block in enumerate(blocks):
        if number or not (isinstance(block, Heading) and words_of(block.inlines).strip() in same):
            yield block


def section(blocks: Blocks, anchor: str) -> Blocks:
    """Returns the heading and all under it, or the block, that a link's anchor names, if any."""
    if not anchor:
        return blocks
    every = [(block, blocks) for block in blocks]
    every += [(b, c.blocks) for c in walk(blocks) if isinstance(c, Container) for b in c.blocks]
    wanted = anchor_key(anchor.rpartition("#")[2])
    for block, among in every:
        if anchor.startswith("^"):
            if isinstance(block, Paragraph) and block.block_id.lower() == anchor[1:].lower():
                place = among.index(block)  # an id on a line of its own names the block before it
                return (block if block.inlines or not place else among[place - 1],)
        elif isinstance(block, Heading) and anchor_key(words_of(block.inlines)) == wanted:
            first, *rest = among[among.index(block) :]
            ends = (
                n for n, b in enumerate(rest) if isinstance(b, Heading) and b.level <= block.level
            )
            return (first, *rest[: next(ends, len(rest))])
    return ()


def anchor_key(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold())) or heading.strip()
