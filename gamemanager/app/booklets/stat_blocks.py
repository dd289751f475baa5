"""Puts the GM's figures for a character or an item into blocks of a Markdown tree."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from gamemanager.app.booklets.made_blocks import bold, line, remark, subheading, table, tick_boxes
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook.embed_summaries import figures_of, ruleset_for
from gamemanager.core.card_content import Block
from gamemanager.core.markdown import tree
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.text import dotted


def stat_block(
    campaign: Campaign, record: Character | Item, notes: tree.Blocks
) -> Iterator[tree.Block]:
    figures, rules = figures_of(campaign, record), ruleset_for(campaign, record).name
    about = dotted(KINDS[record.kind].title, record.summary_line(), figures.subtitle, rules)
    yield from line(remark(about))
    yield from notes
    if stats := figures.stats:
        rows = [(tree.Words(e.label),) for e in stats], [(bold(e.value),) for e in stats]
        yield table(rows, *["center"] * len(stats))
    yield from _blocks((*figures.blocks, *figures.foot))


def _blocks(blocks: Iterable[Block]) -> Iterator[tree.Block]:
    meanings: dict[str, str] = {}  # of the icons that a heading gives a key to
    for is_table, run in groupby(blocks, lambda block: block.kind in ("row", "cells")):
        if is_table:
            some = list(run)
            rows = [
                [(bold(e.lead),), *((tree.Words(c),) for c in e.text.split("\t"))] for e in some
            ]
            yield table(rows if some[0].kind == "cells" and not some[0].lead else [[], *rows])
            continue
        for block in run:
            lead = bold(f"{block.lead} " if block.lead else "")
            if block.kind == "heading":
                meanings[block.icon] = block.lead if block.icon else ""
                yield subheading(block.text, 6)
            elif block.kind == "boxes":
                also = (bold(f"   {block.text} "), tick_boxes(1, 0)) if block.text else ()
                yield from line(lead, tick_boxes(block.boxes, block.filled), *also)
            elif block.kind != "blank":
                meaning = meanings.get(block.icon, "")
                yield from line(lead, tree.Words(block.text), remark(meaning and f"  {meaning}"))
