"""Writes the tree that players get of a page back into Markdown."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from gamemanager.core.markdown import tree

_MEANS_SOMETHING = re.compile(
    r"[\\`*\[\]|<]|(?<![^\W_])_|_(?![^\W_])|(?<!\S)[#^]|&(?=#?\w+;)|=(?==)|~(?=~)|(?<=%)%|!\Z"
)
_OPENS_A_BLOCK = re.compile(r"^[ \t]*(\d+(?=[.)](?!\S))|(?=[>+:-]|=+$))", re.M)
_ALIGNMENTS = {"left": ":--", "center": ":-:", "right": "--:", "": "---"}
_MARKS = ("**", "*", "~~", "==")


def _prefixed(text: str, first: str, rest: str) -> str:
    lines = enumerate(text.split("\n"))
    return "\n".join(((rest if n else first) + line).rstrip(" ") for n, line in lines)


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _marks(inline: tree.Inline) -> tuple[bool, ...]:
    style = inline.style
    return style.bold, style.italic, style.struck, style.highlighted


class TreeWriter(NamedTuple):
    link_target: Callable[[tree.Link], str]  # nothing, for a link that is to be plain words
    picture_file: Callable[[tree.Picture], str]

    def text(self, blocks: tree.Blocks) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def _block(self, block: tree.Block) -> str:
        if isinstance(block, tree.Paragraph):
            return _OPENS_A_BLOCK.sub(r"\1\\", self._inlines(block.inlines)).strip(" \n")
        if isinstance(block, tree.Heading):
            return f"{'#' * block.level} {self._line(block.inlines)}"
        if isinstance(block, tree.Divider):
            return "***"
        if isinstance(block, tree.CodeBlock):
            return f"{_fence(block.text, 3)}\n{block.text}\n{_fence(block.text, 3)}"
        if isinstance(block, tree.PipeTable):
            head, *rows = ([self._cell(cell) for cell in row] for row in block.rows)
            rule = [_ALIGNMENTS[each] for each in block.alignments]
            return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))
        if isinstance(block, tree.Callout):
            head_line = f"[!{block.type}] {self._line(block.title)}"
            return _prefixed(f"{head_line}\n{self.text(block.blocks)}".rstrip(), "> ", "> ")
        if isinstance(block, tree.Quote):
            return _prefixed(self.text(block.blocks), "> ", "> ")
        if isinstance(block, tree.ItemList):
            return "\n".join(self._items(block))
        if isinstance(block, tree.Footnote):
            return _prefixed(self.text(block.blocks), f"[^{block.label}]: ", "    ")
        return self.text(block.blocks) if isinstance(block, tree.EmbeddedPage) else ""

    def _items(self, items: tree.ItemList) -> Iterator[str]:
        for number, item in enumerate(items.blocks, items.first_number or 0):
            if isinstance(item, tree.ListItem):
                bullet = "- " if items.first_number is None else f"{number}. "
                box = {None: "", False: "[ ] ", True: "[x] "}[item.ticked]
                yield _prefixed(box + self.text(item.blocks), bullet, " " * len(bullet))

    def _line(self, inlines: tree.Inlines) -> str:
        return self._inlines(inlines).replace("\n", " ").strip()

    def _cell(self, inlines: tree.Inlines) -> str:
        return re.sub(r"(?<!\\)\|", r"\\|", self._line(inlines))

    def _inlines(self, inlines: tree.Inlines, depth: int = 0) -> str:
        if depth == len(_MARKS):
            return "".join(map(self._inline, inlines))
        parts = []
        for is_on, run in groupby(inlines, lambda each: _marks(each)[depth]):
            text, mark = self._inlines(tuple(run), depth + 1), _MARKS[depth]
            # A mark counts only where it touches the words.
            words = text.strip()
            parts.append(text.replace(words, mark + words + mark, 1) if is_on and words else text)
        return "".join(parts)

    def _inline(self, inline: tree.Inline) -> str:
        if isinstance(inline, tree.Link) and (target := self.link_target(inline)):
            shown = " ".join(re.sub(r"[\[\]|]|%(?=%)", " ", inline.text).split())
            return f"[[{target}]]" if shown in ("", target) else f"[[{target}|{shown}]]"
        if isinstance(inline, tree.Picture):
            size = f"|{inline.width}" if inline.width else ""
            size += f"x{inline.height}" if inline.height else ""
            return f"![[{self.picture_file(inline)}{size}]]"
        if isinstance(inline, tree.FootnoteMark):
            return f"[^{inline.text}]"
        if inline.style.code:
            fence = _fence(inline.text, 1)
            gap = " " if len(fence) > 1 else ""
            return f"{fence}{gap}{inline.text}{gap}{fence}"
        return _MEANS_SOMETHING.sub(r"\\\g<0>", inline.text)
