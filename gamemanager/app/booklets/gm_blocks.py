"""Makes the GM's notes stand alone: links lead to ids, and embeds and pictures are filled in."""

from collections.abc import Iterator
from typing import NamedTuple

from gamemanager.app.booklets.booklet import handout_key
from gamemanager.app.booklets.made_blocks import bold, line, marked_words, remark, table, tick_boxes
from gamemanager.app.booklets.stat_blocks import stat_block
from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver, place_of
from gamemanager.app.library import encounter_goals
from gamemanager.app.notebook import encounter_blocks
from gamemanager.app.notebook.clues import clues_of
from gamemanager.app.notebook.embed_summaries import who_fights
from gamemanager.app.notebook.links import EmbedTrail
from gamemanager.core.errors import Problem, at
from gamemanager.core.markdown import notes, tree
from gamemanager.core.markdown.parser import parse_from
from gamemanager.core.markdown.tree import Block, Blocks, Inline, Inlines
from gamemanager.core.random_tables import chances
from gamemanager.core.records.record_types import (
    CalendarEvent,
    Character,
    Encounter,
    Item,
    Page,
    ProgressClock,
    RandomTable,
    Record,
)
from gamemanager.core.text import shortened
from gamemanager.core.value import replace


class GmBlocks(NamedTuple):
    campaign: Campaign
    resolver: LinkResolver
    trail: EmbedTrail
    record: Record
    inside: tuple[tuple[str, str], ...]
    mentioned: dict[str, None]  # gathers the id of each record that is linked to or embedded
    has_handouts: bool  # they are printed elsewhere, so an embedded one is only named

    @staticmethod
    def of(
        campaign: Campaign, record: Record, mentioned: dict[str, None], has_handouts: bool = False
    ) -> "GmBlocks":
        resolver, inside = LinkResolver(campaign.file), ((record.id, ""),)
        return GmBlocks(campaign, resolver, EmbedTrail(), record, inside, mentioned, has_handouts)

    def whole(self) -> Blocks:
        """Returns all that there is to read of the record, but for its name."""
        with at(f"“{shortened(self.record.title)}”"):
            return tuple(self._about(self._blocks(notes.blocks_of(self.record))))

    def entry(self) -> tree.EmbeddedPage:
        record = self.record
        return tree.EmbeddedPage(0, 0, self.whole(), record.title, record.kind, record.id)

    def _about(self, written: Blocks) -> Iterator[Block]:
        record, campaign = self.record, self.campaign
        if isinstance(record, Character | Item):
            yield from stat_block(campaign, record, written)
            if isinstance(record, Character) and record.secret.strip():
                yield tree.Callout(0, 0, line(*marked_words(record.secret)), "secret")
            return
        if isinstance(record, Encounter):
            self.mentioned.update(dict.fromkeys(each.record for each in record.roster))
            rules = campaign.rulebook.name_of(record.ruleset, record.variant)
            yield from line(tree.Words(f"{who_fights(campaign, record)}  "), remark(rules))
            for goal in encounter_goals.sentences(campaign, record):
                yield from line(bold("Goal. "), tree.Words(goal))
        elif isinstance(record, ProgressClock):
            boxes = tick_boxes(record.segments, record.filled)
            yield from line(boxes, remark(f"  {record.summary_line()}"))
        elif isinstance(record, CalendarEvent):
            yield from line(remark(campaign_time.date_of(campaign, record.when)))
        yield from written
        if isinstance(record, RandomTable) and record.rows:
            yield table(self._rolls(record), "center")

    def _rolls(self, rolled: RandomTable) -> Iterator[tuple[Inlines, Inlines]]:
        """Yields a table's header and rows. A plain list gets a die that suits its weights."""
        yield (tree.Words(chances.die_name(rolled)),), (tree.Words("Result"),)
        done = 0
        for row in rolled.rows:
            ranged = row if rolled.dice else replace(row, low=done + 1, high=done + row.weight)
            done += row.weight
            words = (e for b in tree.walk(parse_from(row.text)) for e in tree.inlines_of(b))
            text = self._inlines(tuple(words)) or (tree.Words(row.text),)
            roll = ranged.range if ranged.low <= ranged.high else "–"
            yield (bold(roll),), (*text, remark("  drawn")) if row.drawn else text

    def _blocks(self, blocks: Blocks) -> Blocks:
        return tuple(each for block in blocks for each in self._block(block))

    def _block(self, block: Block) -> Iterator[Block]:
        if isinstance(block, tree.Paragraph):
            yield from self._paragraph(block.inlines)
        elif isinstance(block, tree.Heading):
            yield replace(block, inlines=self._inlines(block.inlines))
        elif isinstance(block, tree.PipeTable):
            yield replace(block, rows=tuple(tuple(map(self._inlines, row)) for row in block.rows))
        elif isinstance(block, tree.EncounterBlock):
            yield self._encounter(block)
        elif isinstance(block, tree.Callout):
            yield replace(
                block, title=self._inlines(block.title), blocks=self._blocks(block.blocks)
            )
        elif isinstance(block, tree.ListItem) and block.ticked:
            yield replace(block, blocks=self._dated(self._blocks(block.blocks), block.box))
        elif isinstance(block, tree.Container):
            yield replace(block, blocks=self._blocks(block.blocks))
        else:
            yield block

    def _dated(self, blocks: Blocks, box: int) -> Blocks:
        """Adds the day on which a clue was found, if that is known."""
        clues = clues_of(self.record) if self.record.found else ()
        when = next((each.when for each in clues if each.box == box), None)
        if when is None or not (blocks and isinstance(first := blocks[0], tree.Paragraph)):
            return blocks
        day = campaign_time.calendar(self.campaign).short_day(when)
        return (*line(*first.inlines, remark(f"  found {day}")), *blocks[1:])

    def _encounter(self, block: tree.EncounterBlock) -> Block:
        if made := encounter_blocks.made_from(self.campaign, self.record, block):
            self.mentioned[made.id] = None
            return self._embedded(made, "")
        lines: list[Block] = []
        for creature in encounter_blocks.creatures_of(self.campaign, self.record, block):
            key = creature.character.id if creature.character else ""
            self.mentioned[key] = None
            name = tree.Link(creature.name, tree.PLAIN, key)
            lines += line(tree.Words(f"{creature.count} × "), name)
        return tree.EmbeddedPage(0, 0, tuple(lines), block.name or "Encounter", "encounter")

    def _paragraph(self, inlines: Inlines) -> Iterator[Block]:
        inlines, done = self._inlines(inlines), 0
        for place, each in enumerate(inlines):
            if isinstance(each, tree.Link) and each.embeds and each.target:
                yield from _paragraph_of(inlines[done:place])
                shown = self._embedded(self.campaign.read(each.target), each.anchor)
                yield tree.Callout(0, 0, (shown,), "secret") if each.style.gm_only else shown
                done = place + 1
        yield from _paragraph_of(inlines[done:])

    def _embedded(self, record: Record, anchor: str) -> Block:
        try:
            inner = self._replace(
                record=record, inside=self.trail.enter(self.inside, record, anchor)
            )
            is_handout = isinstance(record, Page) and record.template == "handout"
            if anchor:
                if not (blocks := inner._blocks(tree.section(notes.blocks_of(record), anchor))):
                    raise Problem(f"“{record.title}” has no part called “{anchor}”.")
            elif is_handout and self.has_handouts:
                blocks = line(
                    tree.Link("A handout to give out", tree.PLAIN, handout_key(record.id))
                )
            else:
                return inner.entry()
            return tree.EmbeddedPage(0, 0, blocks, record.title, "page", record.id)
        except Problem as problem:
            return tree.Callout(0, 0, line(tree.Words(str(problem))), "warning")

    def _inlines(self, inlines: Inlines) -> Inlines:
        return tuple(map(self._inline, inlines))

    def _inline(self, inline: Inline) -> Inline:
        if isinstance(inline, tree.Picture):
            return replace(inline, digest=self.record.attached(inline.file))
        if not isinstance(inline, tree.Link):
            return inline
        if place := self.resolver.resolve(inline.target, place_of(self.record)):
            self.mentioned[place.id] = None
        return replace(inline, target=place.id if place else "")


def _paragraph_of(inlines: Inlines) -> Iterator[Block]:
    if kept := tree.trimmed(inlines):
        yield tree.Paragraph(0, 0, kept)
