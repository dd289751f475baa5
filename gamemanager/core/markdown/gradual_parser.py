"""Parses a page a little at a time, so that its top can be shown before the rest is read."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gamemanager.core.markdown import limits, tree
from gamemanager.core.markdown.front_matter import front_matter
from gamemanager.core.markdown.outline import stretches
from gamemanager.core.markdown.parser import parse_from
from gamemanager.core.records.gm_only_text import MARK
from gamemanager.core.value import replace

SHORTEST_PART, LONGEST_LIST = 600, 8_000  # characters; a longer list is read as several
_BULLET = re.compile(r"[-*+](?!\S)|\d{1,9}[.)](?!\S)")


def blocks_in_turn(text: str) -> Iterator[tree.Block]:
    """Yields the blocks that `parse` returns. Only the positions of their links differ."""
    limits.check_length(text)
    start = end = front_matter(text).end
    marks = text.count(MARK, 0, start)
    if marks % 2:  # a secret that opens in the front matter
        yield from parse_from(text, start)
        return
    for stretch in stretches(text):
        least = LONGEST_LIST if _BULLET.match(stretch) else SHORTEST_PART
        if end - start >= least and not marks % 2:
            yield from _moved(_parsed(text[start:end]), start)
            start = end
        end += len(stretch)
        marks += stretch.count(MARK)
    yield from _moved(_parsed(text[start:end]), start)


@lru_cache(maxsize=2048)
def _parsed(part: str) -> tree.Blocks:
    return parse_from(part)


def _moved(blocks: tree.Blocks, by: int) -> Iterator[tree.Block]:
    for block in blocks:
        block = replace(block, start=block.start + by, end=block.end + by)
        if isinstance(block, tree.ListItem) and block.ticked is not None:
            block = replace(block, box=block.box + by)
        if isinstance(block, tree.Container):
            block = replace(block, blocks=tuple(_moved(block.blocks, by)))
        yield block
