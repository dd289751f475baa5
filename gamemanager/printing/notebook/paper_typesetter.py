"""Turns a chapter's blocks into lines and boxes, where paper differs from the screen."""

import re
from collections.abc import Callable, Collection

from PySide6.QtCore import QSize

from gamemanager.core.card_content import colour_of_kind
from gamemanager.core.markdown import tree
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.value import replace
from gamemanager.printing.markdown.pieces import Box, ClickTarget, Face, Image, Run, Runs
from gamemanager.printing.markdown.surroundings import Surroundings
from gamemanager.printing.markdown.typesetter import NotesTypesetter

PIXEL = 7.5  # of a picture, in tenths of a point
_ENDING = re.compile(r"[’']?\w+")  # as in [[Ortiz]]’s, or [[hound]]s
_NUMBERED = re.compile(r"^(\d+\.) ")
_BOLD = tree.Emphasis(bold=True)
_LABEL = Face(0.8, "navy", _BOLD, is_sans=True)


def _page_reference(key: str, face: Face) -> Run:
    return Run("", face, ClickTarget("record", key))


class PaperTypesetter(NotesTypesetter):
    def __init__(
        self,
        em: int,
        size_of: Callable[[str], QSize],
        keys: Collection[str],
        own_key: str,
        has_entries: bool,
        saves_ink: bool,
    ) -> None:
        """Takes the keys that have a page number. Each is given it at its first link."""
        super().__init__(Surroundings(), em, 0, size_of, ())
        self._keys, self._referred = keys, {own_key}
        self._is_entry, self._saves_ink = has_entries, saves_ink

    def _give_role(self, first: int, role: str) -> None:
        self._lines[first:] = [line._replace(role=role) for line in self._lines[first:]]

    def _block(self, block: tree.Block) -> None:
        first = len(self._lines)
        if isinstance(block, tree.Heading) and block.level == 6:
            self._skip(0.75)
            self._line(tuple(_capitals(run) for run in self._runs(block.inlines, _LABEL)))
            self._give_role(first, "label")
        elif isinstance(block, tree.Heading):
            super()._block(block)
            self._give_role(first, "heading")
        elif isinstance(block, tree.EmbeddedPage):
            self._record(block)
        else:
            super()._block(block)

    def _skip(self, ems: float) -> None:
        is_under_label = bool(self._lines) and self._lines[-1].role == "label"
        super()._skip(ems * (0.45 if is_under_label or self._face.is_sans else 1))

    def _code(self, text: str, gm_only: bool) -> None:
        self._apart()
        first = len(self._lines)
        super()._code(text, gm_only)
        self._give_role(first, "code")

    def _callout(self, callout: tree.Callout) -> None:
        self._apart()
        first = len(self._lines)
        super()._callout(replace(callout, fold=""))
        if len(self._lines) > first + 1 and (callout.title or callout.type != "read"):
            self._lines[first] = self._lines[first]._replace(role="heading")

    def _record(self, shown: tree.EmbeddedPage) -> None:
        kind, is_entry, self._is_entry = KINDS[shown.kind], self._is_entry, False
        has_band = kind.struct in (Character, Item)
        tone = "accent" if not has_band else "text" if self._saves_ink else "white"
        face = Face(1.08 if has_band else 1, tone, _BOLD, is_sans=True)
        icon = self._icon("file-document-outline" if shown.kind == "page" else kind.icon, face)
        title = (*icon, Run(shown.title, face if has_band else face._replace(tone="text")))
        if is_entry:
            self._referred = {shown.record}
        elif shown.record in self._keys:
            title += (_page_reference(shown.record, face),)
        is_text = shown.kind == "page" and len(shown.blocks) > 1
        with self._box("embed", Face() if is_text else Face(0.92, is_sans=True)):
            place = len(self._lines)
            line = self._line(title)
            self._lines[place] = line._replace(role="heading", key=shown.record if is_entry else "")
            if has_band:
                pad, side = self._ems(0.6), self._ems(0.8)
                band = Box("band", place, place, pad, pad // 2, line.left - side, line.right - side)
                self._boxes.append(band._replace(colour=colour_of_kind(shown.kind)))
                self._padding += pad
            self._is_at_top = not is_text
            self._blocks(shown.blocks)
            self._is_at_top = False
        self._is_entry = is_entry

    def _runs(self, inlines: tree.Inlines, base: Face) -> Runs:
        """Keeps a page's number from coming between a link and the rest of its word."""
        runs: list[Run] = []
        for run in super()._runs(inlines, base):
            if runs and runs[-1].spot and (ending := _ENDING.match(run.text)):
                runs.insert(-1, run._replace(text=ending[0]))
                runs += [run._replace(text=rest)] if (rest := run.text[ending.end() :]) else []
            else:
                runs.append(run)
        return tuple(runs)

    def _special(self, inline: tree.Inline, face: Face) -> Runs:
        if isinstance(inline, tree.Link):
            text = _NUMBERED.sub("\\1\xa0", inline.text)
            runs = (Run(text, face._replace(tone="accent") if inline.target else face),)
            if inline.target not in self._keys or inline.target in self._referred:
                return runs
            self._referred.add(inline.target)
            return (*runs, _page_reference(inline.target, face))
        small = Face(face.size * 0.88, "muted", is_sans=True)
        if isinstance(inline, tree.InlineTag):
            return (Run(inline.text, small),)
        if isinstance(inline, tree.WebLink) and inline.text not in inline.address:
            return Run(inline.text, face), Run(f" ({inline.address})", small)
        if isinstance(inline, tree.InlineDice):
            return (Run(inline.text, face._replace(style=replace(face.style, bold=True))),)
        return super()._special(inline, face)

    def _picture(self, picture: tree.Picture, face: Face) -> Runs:
        size = self._size_of(picture.digest) if picture.digest else QSize()
        if size.isEmpty():
            return super()._picture(picture, face)
        width = picture.width or size.width()
        height = picture.height or width * size.height() / size.width()
        shape = Image(round(width * PIXEL), max(1, round(height * PIXEL)), picture.digest)
        return (Run("", face, None, shape),)


def _capitals(run: Run) -> Run:
    return run._replace(text=run.text.upper())
