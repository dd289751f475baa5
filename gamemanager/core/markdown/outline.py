"""Lists the links, tags and tasks of a page, reading again only the stretches that have changed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gamemanager.core.errors import Problem
from gamemanager.core.markdown import tree
from gamemanager.core.markdown.front_matter import front_matter
from gamemanager.core.value import replace

# A line at the margin begins afresh after a blank line, and so does a heading or a bullet.
_BREAK = re.compile(r"\n(?:[ \t]*\r?\n(?=\S)|(?=#{1,6} |[-*+] +[^\s|:-]))")
_FENCE = re.compile(r"\n( {0,3}(?:(?:[-*+]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`\n]*$)|~{3,})(.*)", re.M)
_MAY_MATTER = re.compile(r"\[|#[^\s#]")


class Task(NamedTuple):
    words: str
    ticked: bool
    box: int  # where the letter between its brackets is
    end: int  # of its first paragraph


class Outline(NamedTuple):
    links: tuple[tree.Link, ...] = ()
    tags: tuple[str, ...] = ()
    tasks: tuple[Task, ...] = ()


def outline_of_blocks(blocks: tree.Blocks) -> Outline:
    links, tags, tasks = [], [], []
    for block in tree.walk(blocks):
        if isinstance(block, tree.ListItem) and block.ticked is not None:
            first = next(iter(block.blocks), None)
            words = tree.words_of(first.inlines) if isinstance(first, tree.Paragraph) else ""
            end = first.end if first and words else block.box + 2
            tasks.append(Task(words.strip(), block.ticked, block.box, end))
        for inline in tree.inlines_of(block):
            if isinstance(inline, tree.Link):
                links.append(inline)
            elif isinstance(inline, tree.InlineTag):
                tags.append(inline.text[1:])
    return Outline(tuple(links), tuple(tags), tuple(tasks))


def _fenced(text: str) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each block of fenced code that is at or near the margin."""
    start, opener = 0, ""
    for fence in _FENCE.finditer(f"\n{text}") if "```" in text or "~~~" in text else ():
        if not opener:
            start, opener = fence.start(), fence[2]
        elif fence[2].startswith(opener) and not (fence[1] + fence[3]).strip():
            yield start, fence.end() - 1
            opener = ""
    if opener:
        yield start, len(text)


@lru_cache(maxsize=2)  # each save of a page compares it with the last
def stretches(text: str) -> tuple[str, ...]:
    """Cuts all that follows the front matter into stretches that read the same on their own."""
    body = text[front_matter(text).end :]
    cuts, at = [0], 0
    for start, end in (*_fenced(body), (len(body), len(body))):
        cuts += [each.end() for each in _BREAK.finditer(body, at, start + 1)]
        at = end
    ends = [*cuts[1:], len(body)]
    return tuple(body[start:end] for start, end in zip(cuts, ends, strict=True))


@lru_cache(maxsize=16384)
def outline_of_stretch(stretch: str) -> Outline:
    """Reads one stretch. One that is nested too deeply has nothing, so it can still be saved."""
    if not _MAY_MATTER.search(stretch):
        return Outline()
    from gamemanager.core.markdown.parser import parse_from  # not needed to start

    try:
        return outline_of_blocks(parse_from(stretch))
    except Problem:
        return Outline()


@lru_cache(maxsize=8)
def outline(text: str) -> Outline:
    links: list[tree.Link] = []
    tags: list[str] = []
    tasks: list[Task] = []
    at = front_matter(text).end
    for stretch in stretches(text):
        own = outline_of_stretch(stretch)
        links += (replace(each, start=each.start + at, end=each.end + at) for each in own.links)
        tasks += (each._replace(box=each.box + at, end=each.end + at) for each in own.tasks)
        tags += own.tags
        at += len(stretch)
    return Outline(tuple(links), tuple(tags), tuple(tasks))
