"""Turns a parsed tree into lines and boxes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import assert_never

from PySide6.QtCore import QSize

from gamemanager.core.errors import Problem
from gamemanager.core.markdown import tree
from gamemanager.core.value import replace
from gamemanager.printing.markdown.pieces import (
    Box,
    BoxLook,
    ClickTarget,
    EmbedSlot,
    Face,
    Image,
    Line,
    Piece,
    Run,
    Runs,
)
from gamemanager.printing.markdown.surroundings import InPlace, Surroundings

_BOLD, _ITALIC = tree.Emphasis(bold=True), tree.Emphasis(italic=True)
_REMARK = Face(0.78, "muted", is_sans=True)
_HEADING_SIZES = (1.5, 1.22, 1.08, 1, 0.94, 0.88)
_GLUE = "\u2060"  # keeps an icon on the same line as its words
_WARNINGS = ("warning", "caution", "attention", "danger", "error", "failure", "bug")


class NotesTypesetter:
    def __init__(
        self,
        surroundings: Surroundings,
        em: int,
        width: int,
        size_of: Callable[[str], QSize],
        toggled: Collection[ClickTarget],
    ) -> None:
        """Takes the text's size and room in pixels, and the callouts whose fold was clicked."""
        self._around, self._em, self._width = surroundings, em, width
        self._size_of, self._toggled = size_of, toggled
        self._lines: list[Line] = []
        self._boxes: list[Box] = []
        self._face = Face()
        self._left = self._right = self._gap = 0
        self._padding = 0  # of boxes that have opened or closed since the last line
        self._closed = 0  # the part of that which lies under the last line
        self._bullet: Runs = ()
        self._hanging = 0
        self._is_at_top = True  # of the page or of a box, where no gap is wanted
        self._is_in_list = False

    def pieces(self, blocks: Iterable[tree.Block]) -> Iterator[Piece]:
        self._line(())  # since Qt leaves no room above a first paragraph
        self._is_at_top = True
        for block in blocks:
            self._block(block)
            yield Piece(tuple(self._lines), tuple(self._boxes))
            self._lines, self._boxes = [], []
        self._line(())  # which leaves room for the edge of a last box
        yield Piece(tuple(self._lines), (), is_last=True)

    def _ems(self, ems: float) -> int:
        return round(self._em * ems)

    def _skip(self, ems: float) -> None:
        self._gap = max(self._gap, 0 if self._is_at_top else self._ems(ems))

    def _line(self, runs: Runs) -> Line:
        hanging = self._hanging if self._bullet else 0
        above = self._gap + self._padding
        line = Line((*self._bullet, *runs), above, self._left, self._right, hanging)
        self._lines.append(line)
        self._gap = self._padding = self._closed = 0
        self._bullet, self._is_at_top = (), False
        return line

    def _apart(self) -> None:
        """Prepares for something that cannot share a line with a bullet."""
        if self._bullet:
            self._line(())
        self._skip(0.7)

    @contextmanager
    def _box(self, look: BoxLook, face: Face) -> Iterator[None]:
        self._apart()
        pad, side = self._ems(0.1 if look == "quote" else 0.6), self._ems(0.8)
        was, first, place = self._face, len(self._lines), len(self._boxes)
        left, right, outside = self._left, self._right, self._gap + self._padding
        self._face, self._is_at_top = face, True
        self._padding += pad
        self._left, self._right = left + side, right + side
        yield
        if len(self._lines) == first:
            self._line(())
        self._closed += pad
        self._padding += pad
        above, last = self._lines[first].above - outside, len(self._lines) - 1
        self._boxes.insert(place, Box(look, first, last, above, self._closed, left, right))
        self._face, self._left, self._right, self._gap = was, left, right, 0

    def _blocks(self, blocks: Iterable[tree.Block]) -> None:
        for block in blocks:
            self._block(block)

    def _block(self, block: tree.Block) -> None:
        if isinstance(block, tree.Paragraph):
            self._paragraph(block.inlines)
        elif isinstance(block, tree.Heading):
            self._skip(0.9)
            face = self._face._replace(size=_HEADING_SIZES[block.level - 1], style=_BOLD)
            self._line(self._runs(block.inlines, face))
        elif isinstance(block, tree.Divider):
            self._apart()
            self._line(())
            place = len(self._lines) - 1
            self._boxes.append(Box("rule", place, place, 0, 0, self._left, self._right))
        elif isinstance(block, tree.CodeBlock):
            self._code(block.text, block.gm_only)
        elif isinstance(block, tree.EncounterBlock):
            if self._around.is_live:
                self._slot(EmbedSlot(self._around.owner, block))
            else:
                self._code(block.text, False)
        elif isinstance(block, tree.PipeTable):
            self._table(block)
        elif isinstance(block, tree.Quote):
            with self._box("quote", self._face._replace(tone="muted")):
                self._blocks(block.blocks)
        elif isinstance(block, tree.Callout):
            self._callout(block)
        elif isinstance(block, tree.ItemList):
            self._list(block)
        elif isinstance(block, tree.ListItem):
            self._item(block, "•", 1.4)
        elif isinstance(block, tree.Footnote):
            was, self._face = self._face, self._face._replace(size=0.85, tone="muted")
            self._skip(0.5)
            self._bullet, self._hanging = (Run(f"[{block.label}] ", self._face),), 0
            self._blocks(block.blocks or (tree.Paragraph(0, 0, (tree.Words(""),)),))
            self._face = was
        elif isinstance(block, tree.EmbeddedPage):
            self._in_place(InPlace(block.title, block.blocks, self._around), None)
        else:
            assert_never(block)

    def _slot(self, slot: EmbedSlot) -> None:
        self._apart()
        self._lines[-1] = self._line(())._replace(slot=slot)

    def _code(self, text: str, gm_only: bool) -> None:
        face = Face(style=tree.Emphasis(code=True, gm_only=gm_only))
        with self._box("secret" if gm_only else "code", face):
            for line in text.rstrip("\r\n").splitlines():
                self._line((Run(line.expandtabs(4), face),))

    def _table(self, table: tree.PipeTable) -> None:
        self._apart()
        body = self._face._replace(size=0.9 * self._face.size)
        rows = tuple(
            tuple(self._runs(cell, body if n else body._replace(style=_BOLD)) for cell in row)
            for n, row in enumerate(table.rows)
        )
        self._lines[-1] = self._line(())._replace(rows=rows, alignments=table.alignments)

    def _paragraph(self, inlines: tree.Inlines) -> None:
        done = 0
        for place, each in enumerate(inlines):
            if isinstance(each, tree.Link) and each.embeds:
                shown: InPlace | EmbedSlot | str | None
                try:
                    shown = self._around.embedded(each)
                except Problem as problem:
                    shown = str(problem)
                if shown is not None:
                    self._words(tree.trimmed(inlines[done:place]))
                    self._embed(shown, each)
                    done = place + 1
        self._words(tree.trimmed(inlines[done:]) if done else inlines)

    def _words(self, inlines: tree.Inlines) -> None:
        if inlines:
            if not self._bullet:
                self._skip(0.55)
            self._line(self._runs(inlines, self._face))

    def _embed(self, shown: InPlace | EmbedSlot | str, link: tree.Link) -> None:
        if isinstance(shown, InPlace):
            self._in_place(
                shown, ClickTarget("record", shown.surroundings.owner, anchor=link.anchor)
            )
        elif isinstance(shown, EmbedSlot):
            self._slot(shown)
        else:
            face = Face(0.88, "warning", is_sans=True)
            with self._box("note", face):
                self._line((*self._icon("alert-outline", face), Run(shown, face)))

    def _in_place(self, page: InPlace, spot: ClickTarget | None) -> None:
        was, face = self._around, Face(0.88, "accent" if spot else "muted", _BOLD, is_sans=True)
        with self._box("embed", Face()):
            self._line((*self._icon(page.icon, face, spot), Run(page.title, face, spot)))
            self._around, self._is_at_top = page.surroundings, True
            self._blocks(page.blocks)
        self._around = was

    def _callout(self, callout: tree.Callout) -> None:
        owner, is_live = self._around.owner, self._around.is_live
        fold = ClickTarget("fold", owner, start=callout.start) if callout.fold else None
        is_closed = bool(fold) and (callout.fold == "closed") != (fold in self._toggled)
        look: BoxLook = "note"
        body, name, icon = self._face, callout.type.capitalize(), "information-outline"
        tone = "warning" if callout.type in _WARNINGS else "muted"
        if callout.type == "read":
            look, name, icon = "read", "Read aloud", "message-text-outline"
            body = body._replace(style=_ITALIC)
        elif callout.type == "secret":
            look, name, icon, tone = "secret", "GM only", "eye-off", "secret"
            body = body._replace(size=0.9, is_sans=True)
        elif callout.type in _WARNINGS:
            icon = "alert-outline"
        with self._box(look, body):
            runs = self._icon(icon, _REMARK._replace(tone=tone), fold)
            if look == "secret" or not callout.title:
                runs += (Run(name + (" · " if callout.title else ""), _REMARK, fold),)
            title = self._runs(callout.title, Face(0.88, style=_BOLD, is_sans=True))
            runs += tuple(run._replace(spot=run.spot or fold) for run in title)
            if fold:
                arrow = "chevron-right" if is_closed else "chevron-down"
                runs += (Run(" ", _REMARK, fold), *self._icon(arrow, _REMARK, fold))
            if look == "read" and is_live:
                spot = ClickTarget("read", owner, start=callout.start, end=callout.end)
                show = Run("Show to players", _REMARK._replace(tone="accent"), spot)
                runs += (Run("  ·  ", _REMARK), show)
            if look != "read" or is_live or callout.title or fold:
                self._line(runs)
                self._is_at_top = True
            if not is_closed:
                self._blocks(callout.blocks)
            self._is_at_top = False

    def _list(self, items: tree.ItemList) -> None:
        if self._bullet:
            self._line(())
        self._skip(0.2 if self._is_in_list else 0.45)
        first, was, self._is_in_list = items.first_number, self._is_in_list, True
        digits = 0 if first is None else len(str(first + len(items.blocks) - 1))
        for number, item in enumerate(items.blocks, first or 0):
            if isinstance(item, tree.ListItem):
                mark = f"{number}." if digits else "–" if was else "•"
                self._item(item, mark, max(1.4, 0.9 + 0.55 * digits))
        self._is_in_list = was

    def _item(self, item: tree.ListItem, mark: str, ems: float) -> None:
        self._skip(0.15)
        around, face = self._around, self._face._replace(tone="muted", style=tree.PLAIN)
        bullet = Run(mark, face)
        if item.ticked is not None:
            spot = ClickTarget("clue", around.owner, start=item.box) if around.is_live else None
            icon = "checkbox-marked" if item.ticked else "checkbox-blank-outline"
            face = face._replace(tone="good" if item.ticked else "text")
            bullet = Run("", face, spot, Image(self._ems(1.1), self._ems(1.1), icon=icon))
        self._bullet, self._hanging = (bullet, Run("\t", face)), self._ems(ems)
        self._left += self._ems(ems)
        first = len(self._lines)
        self._blocks(item.blocks)
        if self._bullet:
            self._line(())
        self._left -= self._ems(ems)
        if item.ticked and (remark := around.clue_remark(item)):
            line = self._lines[first]
            unbroken = Run("  " + remark.replace(" ", "\u00a0"), _REMARK)
            self._lines[first] = line._replace(runs=(*line.runs, unbroken))

    def _icon(self, name: str, face: Face, spot: ClickTarget | None = None) -> Runs:
        side = self._ems(max(face.size, 0.9))
        image = Run("", face._replace(underline=""), spot, Image(side, side, icon=name))
        return image, Run(f"{_GLUE}\u00a0", face._replace(underline=""), spot)

    def _runs(self, inlines: tree.Inlines, base: Face) -> Runs:
        runs: list[Run] = []
        was_secret = False
        for each in inlines:
            face, style = base, each.style
            if style != tree.PLAIN:
                bold, italic = style.bold or base.style.bold, style.italic != base.style.italic
                face = base._replace(style=replace(style, bold=bold, italic=italic))
            if style.gm_only and not was_secret:
                runs += self._icon("eye-off", face._replace(tone="secret", size=0.9))
            was_secret = style.gm_only
            if isinstance(each, tree.Words):
                runs.append(Run(each.text, face))
            else:
                runs += self._special(each, face)
        return tuple(runs)

    def _special(self, inline: tree.Inline, face: Face) -> Runs:
        around, text = self._around, inline.text
        if isinstance(inline, tree.Picture):
            return self._picture(inline, face)
        if isinstance(inline, tree.FootnoteMark):
            mark = ClickTarget("footnote", around.owner, text) if around.is_live else None
            return (Run(f"[{text}]", face._replace(tone="accent", is_raised=True), mark),)
        if not around.is_live:
            return (Run(text, face),)
        icon, face = "", face._replace(tone="accent", underline="solid")
        if isinstance(inline, tree.Link):
            spot = ClickTarget("link", around.owner, inline.target, inline.anchor)
            exists, icon = around.link_look(inline)
            face = face if exists else face._replace(tone="muted", underline="dashed")
        elif isinstance(inline, tree.WebLink):
            spot, icon = ClickTarget("web", around.owner, inline.address), "web"
        elif isinstance(inline, tree.InlineDice):
            spot, icon = ClickTarget("dice", around.owner, text), "dice-d20"
        else:
            return (Run(text, Face(face.size * 0.88, "muted", face.style, is_sans=True)),)
        return (*(self._icon(icon, face, spot) if icon else ()), Run(text, face, spot))

    def _picture(self, picture: tree.Picture, face: Face) -> Runs:
        digest = self._around.digest(picture)
        size = self._size_of(digest) if digest else QSize()
        if size.isEmpty():
            words = f"{picture.file or picture.text} (this picture is not in the campaign)"
            return (*self._icon("image-off-outline", _REMARK), Run(words, _REMARK))
        wanted = picture.width or size.width()
        shape = picture.height / wanted if picture.height else size.height() / size.width()
        room = max(16, self._width - self._left - self._right - 2)
        width = max(1, min(round(wanted * self._em / 16), room))
        height = max(1, min(round(width * shape), 8 * room))
        return (Run(picture.text, face, None, Image(width, height, digest)),)
