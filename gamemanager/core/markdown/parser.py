"""Reads Markdown into a tree. HTML and all else that it does not know stay as text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Literal

from markdown_it.token import Token

from gamemanager.core.errors import Problem
from gamemanager.core.markdown import limits, syntax, tree
from gamemanager.core.markdown.front_matter import front_matter
from gamemanager.core.markdown.inlines import read_inlines, wiki_link
from gamemanager.core.markdown.tree import Block, Blocks, Inlines
from gamemanager.core.records.gm_only_text import MARK

_LINE_END = re.compile(r"\r\n?|\n")
_TASK = re.compile(r"\[([ xX])\](?:[ \t\n]+|\Z)")
_CALLOUT = re.compile(r"\[!([^\]\n|]+)(?:\|[^\]\n]*)?\]([+-]?)[ \t]*([^\n]*)\n?")
_BLOCK_ID = re.compile(r"(?<!\S)\^([A-Za-z0-9-]+)\Z")
_ENCOUNTER_NAME = re.compile(r"^name:(.*)", re.M)
_CREATURE = re.compile(r"[ \t]*-[ \t]+(?:[\"']?(\d[\dd+ -]*|d\d[\dd+ -]*)[\"']?:)?(.*)")
_FOLDS: dict[str, Literal["open", "closed"]] = {"+": "open", "-": "closed"}


@lru_cache(maxsize=32)
def parse(text: str) -> Blocks:
    """Reads a page, less its front matter. It raises a Problem if the page is past the limits."""
    limits.check_length(text)
    return parse_from(text, front_matter(text).end)


def parse_from(text: str, start: int = 0) -> Blocks:
    """Reads the text from that index on, with no cache and no regard for front matter."""
    made, text = syntax.markdown(), text.replace("\0", "\ufffd")
    body = _LINE_END.sub("\n", text[start:]) if "\r" in text else text[start:]
    tokens: list[Token] = []
    made.block.parse(body, made, {}, tokens)
    return _TreeBuilder(text, start, tokens).blocks(0)


class _TreeBuilder:
    def __init__(self, text: str, start: int, tokens: list[Token]) -> None:
        self._text, self._tokens, self._next = text, tokens, 0
        self._lines = [start, *(end.end() for end in _LINE_END.finditer(text, start)), len(text)]
        self._marks = [each.end() for each in re.finditer(MARK, text)]
        self._taken = 0  # how much of the next paragraph is a task's box or a callout's title

    def blocks(self, depth: int) -> Blocks:
        if depth > limits.DEEPEST_NESTING:
            raise Problem(
                f"Lists and quotes can be at most {limits.DEEPEST_NESTING} deep inside one another."
            )
        return tuple(self._until_closed(depth))

    def _until_closed(self, depth: int) -> Iterator[Block]:
        while self._next < len(self._tokens) and (token := self._take()).nesting >= 0:
            if block := self._block(token, depth):
                yield block

    def _take(self, count: int = 1) -> Token:
        self._next += count
        return self._tokens[self._next - count]

    def _block(self, token: Token, depth: int) -> Block | None:
        first, last = token.map or (0, 0)
        span, kind = (self._lines[first], self._lines[last]), token.type
        if kind == "paragraph_open":
            return self._paragraph(span, self._take(2))
        if kind == "heading_open":
            return tree.Heading(*span, self._inlines(self._take(2)), int(token.tag[1]))
        if kind == "blockquote_open":
            return self._quote(span, depth)
        if kind in ("bullet_list_open", "ordered_list_open"):
            number = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
            return tree.ItemList(*span, self.blocks(depth), number)
        if kind == "list_item_open":
            if not (task := self._opening(_TASK)):
                return tree.ListItem(*span, self.blocks(depth + 1))
            box, self._taken = self._placer(self._tokens[self._next + 1])(1), task.end()
            return tree.ListItem(*span, self.blocks(depth + 1), task[1] != " ", box)
        if kind == "table_open":
            return self._table(span)
        if kind == "footnote_reference_open":
            return tree.Footnote(*span, self.blocks(depth + 1), token.meta["label"])
        if kind == "hr":
            return tree.Divider(*span)
        language = next(iter(token.info.lower().split()), "")
        if language == "encounter":
            return self._encounter(span, token.content, first + 1)
        return tree.CodeBlock(*span, token.content.rstrip("\n"), language, self._gm_only(span[0]))

    def _gm_only(self, at: int) -> bool:
        return bisect_right(self._marks, at) % 2 == 1

    def _opening(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Matches the start of the paragraph that comes next, if one does."""
        is_paragraph = self._tokens[self._next].type == "paragraph_open"
        return pattern.match(self._tokens[self._next + 1].content) if is_paragraph else None

    def _line_at(self, number: int, line: str) -> int:
        """Returns where a line begins in the page, given that line less its quote marks."""
        words = line.lstrip()
        at = self._text.rfind(words, self._lines[number], self._lines[number + 1])
        return at - (len(line) - len(words))

    def _placer(self, token: Token, skipped: int = 0) -> Callable[[int], int]:
        """Returns a function from an index into the token's text to the same place in the page."""
        lines: list[str] = []
        starts: list[int] = []
        shifts: dict[int, int] = {}  # by line, since finding a long one in the page is slow
        first, last = token.map or (0, 0)

        def place(index: int) -> int:
            nonlocal first
            if not lines:
                lines.extend(token.content.split("\n"))
                starts.extend(accumulate((len(line) + 1 for line in lines), initial=0))
                # The library strips a first line that has only unusual spaces on it.
                while first + len(lines) < last and self._line_at(first, lines[0]) < 0:
                    first += 1
            number = bisect_right(starts, index + skipped) - 1
            if number not in shifts:
                shifts[number] = self._line_at(first + number, lines[number]) - starts[number]
            return shifts[number] + index + skipped

        return place

    def _read(self, source: str, place: Callable[[int], int]) -> Inlines:
        return read_inlines(
            source, place, lambda at: bool(self._marks) and self._gm_only(place(at))
        )

    def _inlines(self, token: Token, start: int = 0, end: int | None = None) -> Inlines:
        source = token.content[start:end].rstrip()
        return self._read(source, self._placer(token, start)) if source else ()

    def _paragraph(self, span: tuple[int, int], token: Token) -> Block | None:
        start, self._taken = self._taken, 0
        named = _BLOCK_ID.search(token.content, start) if "^" in token.content else None
        inlines = self._inlines(token, start, named.start() if named else None)
        return (
            tree.Paragraph(*span, inlines, named[1] if named else "") if inlines or named else None
        )

    def _quote(self, span: tuple[int, int], depth: int) -> Block:
        if not (found := self._opening(_CALLOUT)):
            return tree.Quote(*span, self.blocks(depth + 1))
        title = self._inlines(self._tokens[self._next + 1], *found.span(3))
        self._taken = found.end()
        blocks, kind = self.blocks(depth + 1), found[1].strip().lower()
        return tree.Callout(*span, blocks, kind, title, _FOLDS.get(found[2], ""))

    def _table(self, span: tuple[int, int]) -> Block:
        rows: list[list[Inlines]] = []
        alignments, at = [], 0
        while (token := self._take()).type != "table_close":
            if token.type == "tr_open":
                rows.append([])
                at = self._lines[token.map[0]] if token.map else at
            elif token.type == "th_open":
                alignments.append(str(token.attrs.get("style", "")).removeprefix("text-align:"))
            elif token.type == "inline":
                written = token.content.replace("|", "\\|")
                at = max(at, self._text.find(written, at, span[1]))
                rows[-1].append(self._cell(token.content, at))
                at += len(written)
        return tree.PipeTable(*span, tuple(map(tuple, rows)), tuple(alignments))

    def _cell(self, source: str, at: int) -> Inlines:
        bars = [each.start() for each in re.finditer(r"\|", source)] if "|" in source else []
        return self._read(source, lambda index: at + index + bisect_left(bars, index))

    def _encounter(self, span: tuple[int, int], source: str, first_line: int) -> Block:
        creatures, key = [], ""
        for number, line in enumerate(source.split("\n"), first_line):
            if not (found := _CREATURE.match(line)):
                key = line.partition(":")[0] if line[:1].isalpha() else key
            elif key == "creatures":
                count, linked = (found[1] or "1").strip(), syntax.WIKI_LINK.search(line)
                place = self._line_at(number, line).__add__
                link = wiki_link(linked, tree.PLAIN, place) if linked else None
                if isinstance(link, tree.Link):
                    creatures.append(tree.CreatureLine(count, link.text, link))
                elif name := found[2].partition(",")[0].strip(" \t\"'"):
                    creatures.append(tree.CreatureLine(count, name))
        named = _ENCOUNTER_NAME.search(source)
        name = named[1].strip(" \t\"'") if named else ""
        return tree.EncounterBlock(*span, name, tuple(creatures), source)
