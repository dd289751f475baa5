"""Defines what is printed from the notebook or the journal, apart from how it looks."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gamemanager.core.markdown import tree
from gamemanager.core.sheet_content import SheetContent


class Chapter(NamedTuple):
    """Holds one page or evening. A link's target is a `key`, and a picture has its digest."""

    key: str
    title: str
    blocks: tree.Blocks
    part: str = ""  # the heading over it in the contents
    remark: str = ""  # beside its title
    # A handout has its paper to itself. Entries are embedded records that links can lead to.
    form: Literal["text", "handout", "entries"] = "text"

    def words(self) -> Iterator[str]:
        yield from (self.title, self.part, self.remark)
        for block in tree.walk(self.blocks):
            yield from (each.text for each in tree.inlines_of(block))
            if isinstance(block, tree.CodeBlock):
                yield block.text
            elif isinstance(block, tree.EmbeddedPage):
                yield block.title


class Booklet(NamedTuple):
    """Holds chapters, which are loose pages unless it has contents."""

    title: str
    subtitle: str
    chapters: tuple[Chapter, ...]
    has_contents: bool = False
    run_sheets: tuple[tuple[str, SheetContent], ...] = ()  # each with its key; before any handouts
    left_out: int = 0  # pages or evenings that have nothing for the players
    is_partial: bool = False  # it was cut short for a preview


def handout_key(page_id: str) -> str:
    """Returns the key of the copy of a page that is to be given out."""
    return f"{page_id}/handout"
