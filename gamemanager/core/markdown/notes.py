"""Reads any record's notes, which are plain text until the GM first formats them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

from gamemanager.core.errors import Problem
from gamemanager.core.markdown import tree
from gamemanager.core.records import gm_only_text
from gamemanager.core.records.record_types import Named
from gamemanager.core.value import replace

AnyNamed = TypeVar("AnyNamed", bound=Named)
_MEANS_SOMETHING = re.compile(
    r"[\\`*\[|]|(?<![^\W_])_|_(?![^\W_])|(?<!\S)[#^]|&(?=#?\w+;)|=(?==)|~(?=~)|^[>+=:-]", re.M
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?!\S)", re.M)
_ESCAPE = re.compile(r"\\(.)|&nbsp;")
_INDENT = re.compile(r"^[ \t]+(?=\S)", re.M)


@lru_cache(maxsize=4)
def escaped(plain: str) -> str:
    """Returns Markdown that shows just that text. What was the GM's alone stays so."""
    text = re.sub(r"\r\n?", "\n", gm_only_text.with_marks_only(plain))
    text = _NUMBERED.sub(r"\1\\\2", _MEANS_SOMETHING.sub(r"\\\g<0>", text))
    return _INDENT.sub(lambda found: "&nbsp;" * len(found[0].expandtabs(4)), text)


def markdown_of(record: Named) -> str:
    return record.notes if record.is_markdown else escaped(record.notes)


def with_markdown(record: AnyNamed, text: str) -> AnyNamed:
    """Returns the record with that Markdown as its notes. Unchanged, plain notes stay plain."""
    if record.is_markdown:
        return replace(record, notes=text)
    if text == markdown_of(record):
        return record
    plain = _ESCAPE.sub(lambda found: found[1] or " ", text)
    if plain != text and escaped(plain) == text:  # or a spreadsheet would gain the backslashes
        return replace(record, notes=plain)
    return replace(record, notes=text, markdown=True)


def blocks_of(record: Named) -> tree.Blocks:
    """Returns the notes as the GM reads them."""
    from gamemanager.core.markdown.parser import parse  # plain notes are shown without it

    return parse(markdown_of(record))


def plain_notes(record: Named) -> str:
    """Returns the notes without Markdown's marks, for a place that can show only plain text.

    Whatever is the GM's alone is labelled so.
    """
    if not record.is_markdown:
        parts = enumerate(record.notes.split(gm_only_text.MARK))
        return "".join(_labelled(part) if number % 2 else part for number, part in parts)
    try:
        return plain_text(blocks_of(record))
    except Problem:  # they are past the limits of what is typeset
        return record.notes


def plain_text(blocks: tree.Blocks, between: str = "\n\n") -> str:
    return between.join(filter(None, _paragraphs(blocks)))


def _labelled(secret: str) -> str:
    """Labels the GM's own words, and leaves any space around them outside the label."""
    words = secret.strip()
    return secret.replace(words, f"‹GM only: {words}›", 1) if words else secret


def _words(inlines: tree.Inlines) -> str:
    runs = groupby(inlines, lambda each: each.style.gm_only)
    texts = ((is_secret, tree.words_of(tuple(run))) for is_secret, run in runs)
    return "".join(_labelled(text) if is_secret else text for is_secret, text in texts)


def _paragraphs(blocks: tree.Blocks) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, tree.ItemList):
            yield "\n".join(_items(block))
        elif isinstance(block, tree.PipeTable):
            yield "\n".join(" · ".join(map(_words, row)) for row in block.rows)
        elif isinstance(block, tree.CodeBlock | tree.EncounterBlock):
            yield block.text
        elif isinstance(block, tree.Footnote):
            yield f"[{block.label}] {plain_text(block.blocks)}"
        elif isinstance(block, tree.Callout) and block.type == "secret":
            yield _labelled(
                "\n".join(filter(None, (_words(block.title), plain_text(block.blocks))))
            )
        else:
            yield _words(tree.inlines_of(block))
            if isinstance(block, tree.Container):
                yield from _paragraphs(block.blocks)


def _items(items: tree.ItemList) -> Iterator[str]:
    for number, item in enumerate(items.blocks, items.first_number or 0):
        if isinstance(item, tree.ListItem):
            bullet = "•" if items.first_number is None else f"{number}."
            box = {None: "", False: "[ ] ", True: "[x] "}[item.ticked]
            yield f"{bullet} {box}" + plain_text(item.blocks, "\n").replace("\n", "\n  ")
