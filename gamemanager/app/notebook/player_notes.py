"""Builds what players may read of a record's notes.

Only the unmarked text is parsed, and a new tree is made of the kinds of node that are listed here.
It has no positions, folders, anchors or block ids.
"""

from collections.abc import Iterator
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver, place_of
from gamemanager.app.notebook.clues import Clue
from gamemanager.app.notebook.links import EmbedTrail
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import front_matter, notes, tree
from gamemanager.core.markdown.link_names import link_key
from gamemanager.core.markdown.parser import parse
from gamemanager.core.markdown.tree import Block, Blocks, Inline, Inlines
from gamemanager.core.records import gm_only_text, player_visible
from gamemanager.core.records.kinds import PLAYER_KINDS
from gamemanager.core.records.record_types import Page, Record

GAP = "[…]"
_GM_TOOLS = ("statblock", "dataview", "dataviewjs", "leaflet")  # kinds of fenced block


def is_public(record: Record) -> bool:
    """Says whether players may be led to the record: a page that is public or has been shown."""
    return isinstance(record, Page) and (record.public or record.shown) and not record.trashed


def for_players(campaign: Campaign, record: Record, anchor: str = "") -> Blocks:
    """Returns what players may read of the notes, or of the part that a link's anchor names.

    The caller decides whether a page itself is to be shown. An NPC's or an encounter's notes are
    the GM's own, so they give nothing.
    """
    is_shared = record.kind in PLAYER_KINDS and "notes" in player_visible.fields(record)
    if not (is_shared or isinstance(record, Page)):
        return ()
    return _copier(campaign, record, anchor).whole(_unmarked(record), anchor)


def for_a_file(campaign: Campaign, page: Page) -> Blocks:
    """Returns what players may keep of a page. Each link's target is the id of a public page.

    A link that shows the very name of a private page becomes a gap.
    """
    return _copier(campaign, page, "")._replace(is_for_a_file=True).whole(_unmarked(page), "")


def passage_for_players(campaign: Campaign, record: Record, start: int, end: int) -> Blocks:
    """Returns what players may read of a block that the GM has chosen, such as a read-aloud box."""
    return _copier(campaign, record, "").whole(_unmarked(record, start, end), "")


def clue_words(campaign: Campaign, record: Record, clue: Clue) -> str:
    """Returns a clue as players may read it, which is nothing if all of it is the GM's alone."""
    return notes.plain_text(passage_for_players(campaign, record, clue.box + 2, clue.end), " ")


def _unmarked(record: Record, start: int = 0, end: int | None = None) -> Blocks:
    text = notes.markdown_of(record)
    start = max(start, front_matter.fenced_end(text), text.startswith("\ufeff"))
    # The first newline keeps what is left from being read as front matter.
    return parse(
        "\n" + gm_only_text.visible_between(text, start, len(text) if end is None else end)
    )


def _copier(campaign: Campaign, record: Record, anchor: str) -> "_Copier":
    resolver = LinkResolver(campaign.file)
    return _Copier(campaign, resolver, EmbedTrail(), record, ((record.id, anchor),))


class _Copier(NamedTuple):
    campaign: Campaign
    resolver: LinkResolver
    trail: EmbedTrail
    record: Record
    inside: tuple[tuple[str, str], ...]
    is_for_a_file: bool = False

    def whole(self, blocks: Blocks, anchor: str) -> Blocks:
        """Copies the blocks, and then those footnotes to which the copy refers."""
        allowed = tuple(_outside_secrets(blocks))
        copied = self._blocks(tree.section(allowed, anchor))
        inlines = (each for block in tree.walk(copied) for each in tree.inlines_of(block))
        labels = {each.text for each in inlines if isinstance(each, tree.FootnoteMark)}
        used = (b for b in allowed if isinstance(b, tree.Footnote) and b.label in labels)
        return (*copied, *(tree.Footnote(0, 0, self._blocks(b.blocks), b.label) for b in used))

    def _blocks(self, blocks: Blocks) -> Blocks:
        return tuple(each for block in _outside_secrets(blocks) for each in self._block(block))

    def _block(self, block: Block) -> Iterator[Block]:
        if isinstance(block, tree.Paragraph):
            yield from self._paragraph(block.inlines)
        elif isinstance(block, tree.Heading):
            yield tree.Heading(0, 0, self._inlines(block.inlines), block.level)
        elif isinstance(block, tree.Divider):
            yield tree.Divider(0, 0)
        elif isinstance(block, tree.CodeBlock) and block.language not in _GM_TOOLS:
            yield tree.CodeBlock(0, 0, block.text)
        elif isinstance(block, tree.PipeTable):
            rows = tuple(tuple(map(self._inlines, row)) for row in block.rows)
            yield tree.PipeTable(0, 0, rows, block.alignments)
        elif isinstance(block, tree.Callout):
            yield tree.Callout(
                0, 0, self._blocks(block.blocks), block.type, self._inlines(block.title)
            )
        elif isinstance(block, tree.Quote) and (inner := self._blocks(block.blocks)):
            yield tree.Quote(0, 0, inner)
        elif isinstance(block, tree.ItemList) and (inner := self._blocks(block.blocks)):
            yield tree.ItemList(0, 0, inner, block.first_number)
        elif isinstance(block, tree.ListItem) and (inner := self._blocks(block.blocks)):
            yield tree.ListItem(0, 0, inner, block.ticked)

    def _paragraph(self, inlines: Inlines) -> Iterator[Block]:
        done = 0
        embeds = [(n, e) for n, e in enumerate(inlines) if isinstance(e, tree.Link) and e.embeds]
        for place, link in (*embeds, (len(inlines), None)):
            words = self._inlines(inlines[done:place])
            if any(not isinstance(each, tree.Words) or each.text.strip() for each in words):
                yield tree.Paragraph(0, 0, words)
            if link and (page := self._public(link)):
                yield self._embedded(page, link.anchor)
            done = place + 1

    def _embedded(self, page: Record, anchor: str) -> Block:
        try:
            inner = self._replace(record=page, inside=self.trail.enter(self.inside, page, anchor))
            title = gm_only_text.visible(page.title)
            return tree.EmbeddedPage(0, 0, inner.whole(_unmarked(page), anchor), title)
        except Problem as problem:
            return tree.Paragraph(0, 0, (tree.Words(str(problem), tree.Emphasis(italic=True)),))

    def _public(self, link: tree.Link) -> Record | None:
        place = self.resolver.resolve(link.target, place_of(self.record))
        record = self.campaign.get(place.id) if place and place.kind == "page" else None
        return record if record and is_public(record) else None

    def _names_a_page(self, link: tree.Link) -> bool:
        place = self.resolver.resolve(link.target, place_of(self.record))
        return bool(place and place.kind == "page" and link_key(link.text) in place.keys)

    def _inlines(self, inlines: Inlines) -> Inlines:
        return tuple(filter(None, map(self._inline, inlines)))

    def _inline(self, inline: Inline) -> Inline | None:
        if inline.style.gm_only:
            return None
        if isinstance(inline, tree.Link):
            if page := self._public(inline):
                target = page.id if self.is_for_a_file else page.title
                return tree.Link(inline.text, inline.style, target)
            if self.is_for_a_file and not inline.embeds and self._names_a_page(inline):
                return tree.Words(GAP, inline.style)
            return None if inline.embeds else tree.Words(inline.text, inline.style)
        if isinstance(inline, tree.Picture):
            digest, size = self.record.attached(inline.file), (inline.width, inline.height)
            return tree.Picture(inline.text, inline.style, "", *size, digest) if digest else None
        if isinstance(inline, tree.FootnoteMark):
            return tree.FootnoteMark(inline.text, inline.style)
        return tree.Words(inline.text, inline.style)


def _outside_secrets(blocks: Blocks) -> Iterator[Block]:
    return (b for b in blocks if not (isinstance(b, tree.Callout) and b.type == "secret"))
