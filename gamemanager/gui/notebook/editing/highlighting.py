"""Makes Markdown look near to the typeset page while it is being written.

Only the lines in view are looked at. Qt's own highlighter would go through every line of a long
page on opening it, and again whenever a mark changed the meaning of what follows.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSignalBlocker
from PySide6.QtGui import QColor, QFont, QPainter, QTextBlock, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QPlainTextEdit

from gamemanager.core.records import gm_only_text
from gamemanager.gui import theme
from gamemanager.gui.notebook.editing import pipe_tables
from gamemanager.gui.notebook.editing.formatting import QUOTED
from gamemanager.gui.notebook.editing.qt_positions import index_at, qt_position
from gamemanager.gui.notebook.editing.selected_text import SelectedText, line_start

_LONGEST_STYLED = 20_000  # characters in one line; a longer one only shows what is the GM's alone
_MOST_IN_VIEW = 50_000  # characters
_HEADING_SCALES = {"heading 1": 1.5, "heading 2": 1.3, "heading 3": 1.12}
_INLINE = re.compile(
    r"(?P<escape>\\)[!-/:-@\[-`{-~]|(?P<mark>&nbsp;|%%)|`(?P<code>[^`]+)`"
    r"|!?\[\[(?:[^\[\]|]*\|(?!\d+\]))?(?P<link>[^\[\]]*)\]\]|!?\[(?P<web>[^\[\]]*)\]\([^()]*\)"
    r"|\*\*\*(?=\S)(?P<both>.{1,999}?)(?<=\S)\*\*\*|\*\*(?=\S)(?P<bold>.{1,999}?)(?<=\S)\*\*(?!\*)"
    r"|\*(?=[^\s*])(?P<italic>(?:[^*]|\*\*[^*]+\*\*){1,999}?)(?<=[^\s\\])\*"
    r"|(?<!\w)_(?=\S)(?P<slanted>[^_]+)(?<=\S)_(?!\w)|==(?=\S)(?P<highlight>.{1,999}?)(?<=\S)=="
    r"|~~(?P<struck>[^~]+)~~|(?<!\S)(?P<tag>#[^\W\d][\w/-]*)"
    r"|(?<![\w/#.-])(?P<dice>\d{0,3}d(?:\d{1,4}|%)(?:[+−-]\d{1,4}(?:d\d{1,4})?)*)(?!\w)"
)
_HOLDS_MORE = ("both", "bold", "italic", "slanted", "highlight", "struck")


class StyledSpan(NamedTuple):
    start: int
    end: int
    style: str


class _LineState(NamedTuple):
    """Says what the lines around one line mean for it."""

    box: str  # the type of its callout, "quote" in a plain quote, or else nothing
    is_code: bool
    is_table_head: bool
    hidden: tuple[tuple[int, int], ...]


def _inline_spans(line: str, start: int, end: int) -> Iterator[StyledSpan]:
    for found in _INLINE.finditer(line, start, end):
        style = found.lastgroup or ""
        first, last = found.span(style)
        yield StyledSpan(first, last, style)
        if style != "escape":
            yield StyledSpan(found.start(), first, "mark")
            yield StyledSpan(last, found.end(), "mark")
        if style in _HOLDS_MORE:
            yield from _inline_spans(line, first, last)


def _spans(line: str, state: _LineState) -> Iterator[StyledSpan]:
    """Yields the styles of one line. Where two overlap, the later adds to the earlier."""
    whole, found = len(line), line_start(line)
    if state.is_code:
        yield StyledSpan(0, whole, "mark" if line.startswith("```") else "code")
    elif pipe_tables.TABLE_RULE.match(line):
        yield StyledSpan(0, whole, "mark")
    elif whole <= _LONGEST_STYLED:
        if found["heading"]:
            yield StyledSpan(0, whole, f"heading {min(3, found['heading'].count('#'))}")
        elif state.is_table_head or found["callout"]:
            yield StyledSpan(0, whole, "bold")
        elif state.box == "read":
            yield StyledSpan(found.end(), whole, "italic")
        yield StyledSpan(0, found.end(), "mark")
        if found["bullet"]:
            yield StyledSpan(*found.span("mark"), "bullet")
        elif found["callout"]:
            yield StyledSpan(*found.span("type"), "tag")
        yield from _inline_spans(line, found.end(), whole)
        if pipe_tables.TABLE_ROW.match(line):
            yield from (StyledSpan(*bar.span(), "mark") for bar in pipe_tables.BAR.finditer(line))
    if state.box != "secret":
        yield from (StyledSpan(start, end, "gm only") for start, end in state.hidden)


def _hidden_near(text: str, at: int) -> list[tuple[int, int]]:
    """Returns the GM's passages in a view that starts there. No callout spans an empty line."""
    start, end = max(0, text.rfind("\n\n", 0, at)), text.find("\n", at + _MOST_IN_VIEW)
    left_open = gm_only_text.MARK * (text.count(gm_only_text.MARK, 0, start) % 2)
    spans = gm_only_text.hidden_spans(left_open + text[start : end if end > 0 else None])
    shift = start - len(left_open)
    return [(first + shift, last + shift) for first, last in spans]


def _tint(tone: str, alpha: int) -> QColor:
    colour = QColor(theme.colours().named(tone))
    colour.setAlpha(alpha)
    return colour


def _char_format(style: str, font: QFont) -> QTextCharFormat:
    made, colours = QTextCharFormat(), theme.colours()
    if style in _HEADING_SCALES:
        made.setFontPointSize(font.pointSizeF() * _HEADING_SCALES[style])
    if style in ("bold", "both", "bullet", *_HEADING_SCALES):
        made.setFontWeight(QFont.Weight.Bold)
    if style in ("italic", "slanted", "both"):
        made.setFontItalic(True)
    if style in ("mark", "escape"):
        made.setForeground(colours.named("faint"))
        made.setFontWeight(QFont.Weight.Normal)
    elif style in ("link", "web", "dice"):
        made.setForeground(colours.named("accent"))
        made.setFontUnderline(style == "link")
    elif style in ("bullet", "tag", "code"):
        made.setForeground(colours.named("muted"))
    elif style == "struck":
        made.setFontStrikeOut(True)
    elif style == "highlight":
        made.setBackground(QColor(255, 208, 0, 80))
    elif style == "gm only":
        made.setBackground(_tint("secret", 40))
        made.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
    return made


class LiveHighlighter:
    def __init__(self, box: QPlainTextEdit) -> None:
        self._box = box
        self._text, self._hidden = "", list[tuple[int, int]]()
        self._boxes: list[
            tuple[QTextBlock, str]
        ] = []  # the lines in view, each with its box's type
        self._in_view: object = None

    def paint(self, text: str) -> None:
        """Styles the lines that are in view, and paints the boxes behind them."""
        box = self._box
        look = (theme.colours(), box.font().pointSizeF())
        in_view = (look, box.firstVisibleBlock().blockNumber(), box.viewport().size())
        if text is not self._text or in_view != self._in_view:
            self._text, self._in_view = text, in_view
            with QSignalBlocker(box.document()):  # or each style would be reported as an edit
                self._style_view(look)
        with QPainter(box.viewport()) as painter:
            for block, kind in self._boxes:
                if kind and block.isValid():
                    area = box.blockBoundingGeometry(block).translated(box.contentOffset())
                    area.setHeight(block.layout().boundingRect().height())
                    area = QRectF(area.toRect())
                    tone = "secret" if kind == "secret" else "muted"
                    painter.fillRect(area, _tint(tone, 40 if kind == "secret" else 22))
                    area.setWidth(2)
                    painter.fillRect(area, _tint(tone, 255))

    def _style_view(self, look: object) -> None:
        box, text, block = self._box, self._text, self._box.firstVisibleBlock()
        at = index_at(text, block.position())
        is_code = bool((text.count("\n```", 0, at) + (at > 0 and text.startswith("```"))) % 2)
        self._hidden = _hidden_near(text, at)
        top = SelectedText(text, at, at).grown_over(QUOTED)
        kind = self._box_kind(top.lines[0], "") if top.start < at else ""
        self._boxes, bottom = [], box.contentOffset().y()
        while block.isValid() and bottom <= box.viewport().height():
            line = block.text()
            is_fence = line.startswith("```")
            kind = "" if is_code else self._box_kind(line, kind)
            is_head = line[:1] == "|" and bool(pipe_tables.TABLE_RULE.match(block.next().text()))
            state = _LineState(kind, is_code or is_fence, is_head, self._hidden_in(at, len(line)))
            self._style(block, line, state, hash((line, state, look)) & 0x7FFFFFFF)
            self._boxes.append((block, kind))
            is_code ^= is_fence
            bottom += box.blockBoundingRect(block).height()
            at, block = at + len(line) + 1, block.next()

    @staticmethod
    def _box_kind(line: str, above: str) -> str:
        if not QUOTED.match(line):
            return ""
        return above or (line_start(line)["type"] or "quote").strip().lower()

    def _hidden_in(self, at: int, length: int) -> tuple[tuple[int, int], ...]:
        first = bisect_right(self._hidden, at, key=lambda span: span[1])
        last = bisect_right(self._hidden, at + length - 1, key=lambda span: span[0])
        spans = self._hidden[first:last]
        return tuple((max(0, start - at), min(length, end - at)) for start, end in spans)

    def _style(self, block: QTextBlock, line: str, state: _LineState, stamp: int) -> None:
        layout = block.layout()
        if layout.preeditAreaText():  # an input method is underlining what it composes
            block.setUserState(-1)
            return
        if block.userState() == stamp:
            return
        block.setUserState(stamp)
        ranges = []
        for start, end, style in _spans(line, state):
            if end > start:
                ranges.append(each := QTextLayout.FormatRange())
                each.start = qt_position(line, start)
                each.length = qt_position(line, end) - each.start
                each.format = _char_format(style, self._box.font())
        if ranges or layout.formats():
            layout.setFormats(ranges)
            self._box.document().markContentsDirty(block.position(), block.length())
