"""Shows the manual, which is the pages of docs/, in a window."""

import re

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPainter,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTabBar, QTextBrowser, QTextEdit, QWidget

from gamemanager import paths
from gamemanager.core.text import counted
from gamemanager.gui import theme
from gamemanager.gui.widgets.basics import hint, restyle
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import column, row
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

GROUPS = {
    "Start": (
        "first-evening",
        "first-fight",
        "setting-up",
        "getting-about",
        "keys",
        "glossary",
        "installing",
    ),
    "Prepare": (
        "notebook",
        "library",
        "making-a-character",
        "tables",
        "fields",
        "random-tables",
        "special-actions",
        "encounters",
        "rehearsals",
        "balancing",
    ),
    "Run the evening": ("party", "fights", "goals", "aftermath", "time", "journal"),
    "Rules": ("violence", "1001-nights", "infinitas", "odds", "tactics"),
    "Print": ("printing", "cards", "sheets", "booklets"),
    "For players": ("playing", "phone", "players-screen", "players"),
    "Files": (
        "files",
        "importing",
        "markdown-folders",
        "spreadsheets",
        "foundry",
        "troubleshooting",
    ),
    "For programmers": ("command-line", "building", "methods", "architecture", "performance"),
}
PAGES = tuple(name for names in GROUPS.values() for name in names)
HEADING_SCALES = {1: 1.7, 2: 1.3, 3: 1.1}


def anchor(title: str) -> str:
    """Returns the name by which a Markdown link refers to a heading."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        restyle(self, look="reading").ensurePolished()
        self.document().setDocumentMargin(20)

    def show_markdown(self, text: str) -> None:
        features = QTextDocument.MarkdownFeature
        self.document().setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        for block in self.blocks():
            self._style_block(block)
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                _rule(table)
        self._fit_pictures()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def blocks(self) -> list[QTextBlock]:
        return [self.document().findBlockByNumber(n) for n in range(self.document().blockCount())]

    def scroll_to(self, block: QTextBlock) -> None:
        top = self.document().documentLayout().blockBoundingRect(block).top()
        self.verticalScrollBar().setValue(int(top) - 12)

    def mark(self, words: str) -> None:
        """Highlights every place where the words occur, and scrolls to the first."""
        found, at = [], QTextCursor(self.document())
        while words and not (at := self.document().find(words, at)).isNull():
            marked = QTextEdit.ExtraSelection()
            marked.cursor = at
            marked.format.setBackground(QColor(theme.colours().accent))
            marked.format.setForeground(theme.colours().named("on_accent"))
            found.append(marked)
        self.setExtraSelections(found)
        if found:
            self.scroll_to(found[0].cursor.block())

    def _style_block(self, block: QTextBlock) -> None:
        cursor, format = QTextCursor(block), block.blockFormat()
        if level := format.headingLevel():
            format.setTopMargin(18 * (level > 1))
        format.setNonBreakableLines(False)  # long commands wrap
        cursor.setBlockFormat(format)
        for piece in block.textFormats():
            look = QTextCharFormat(piece.format)
            if level:
                look.clearProperty(QTextCharFormat.Property.FontSizeAdjustment)
                look.setFontPointSize(self.font().pointSizeF() * HEADING_SCALES.get(level, 1))
            elif look.isAnchor():
                look.setForeground(QColor(theme.colours().accent))
                look.setFontUnderline(True)
            else:
                continue
            self._selected(block, piece.start, piece.length).setCharFormat(look)

    def _fit_pictures(self) -> None:
        for block in self.blocks():
            for piece in (p for p in block.textFormats() if p.format.isImageFormat()):
                look = piece.format.toImageFormat()
                name, width = QUrl(look.name()), self.viewport().width() - 60
                picture = QImage(str(paths.bundled("docs") / look.name()))
                # Scaled here, since the document would do it without smoothing.
                fitted = picture.scaledToWidth(
                    int(width * self.devicePixelRatio()), Qt.TransformationMode.SmoothTransformation
                )
                with QPainter(fitted) as painter:  # or it would pass for part of this window
                    painter.setPen(QColor(theme.colours().faint))
                    painter.drawRect(fitted.rect().adjusted(0, 0, -1, -1))
                self.document().addResource(QTextDocument.ResourceType.ImageResource, name, fitted)
                look.setWidth(width)
                self._selected(block, piece.start, piece.length).setCharFormat(look)

    def _selected(self, block: QTextBlock, start: int, length: int) -> QTextCursor:
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + start)
        cursor.setPosition(block.position() + start + length, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()


def _rule(table: QTextTable) -> None:
    format = table.format()
    format.setBorder(1)
    format.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    format.setBorderBrush(QColor(theme.colours().line))
    format.setBorderCollapse(True)
    format.setCellPadding(6)
    format.setTopMargin(8)
    format.setBottomMargin(12)
    table.setFormat(format)


class Manual(Panel):
    def __init__(self, parent: QWidget) -> None:
        folder = paths.bundled("docs")
        self._texts = {name: (folder / f"{name}.md").read_text(encoding="utf-8") for name in PAGES}
        self._search, self._page = LineEdit("Search the manual"), _Page()
        self._name = PAGES[0]
        self._groups, self._none = QTabBar(), hint("No page has that.")
        self._groups.setAccessibleName("Parts of the manual")
        self._groups.setExpanding(False)
        self._groups.setDrawBase(False)
        for group in GROUPS:
            self._groups.addTab(group)
        self._list = ListingView("Pages", self._describe, tall=False)
        side = column(self._search, self._none, (self._list, 1))
        side.setFixedWidth(self._search.fontMetrics().horizontalAdvance("0") * 32)
        content = column(self._groups, (row(side, (self._page, 1), gap=16), 1), gap=12)
        super().__init__(parent, "Manual", content, {}, (1120, 720), "Close")
        self.setWindowFlags(Qt.WindowType.Window)  # so that it can go behind what it describes
        self.show()
        self._search.textChanged.connect(self._filter)
        self._groups.currentChanged.connect(self._open_group)
        self._groups.tabBarClicked.connect(self._open_group)  # the current one too, to end a search
        self._list.picked.connect(lambda: self._show(next(iter(self._list.chosen()), self._name)))
        self._page.anchorClicked.connect(self._follow)
        self._search.setFocus(Qt.FocusReason.OtherFocusReason)

    def _open_group(self, number: int) -> None:
        if number >= 0:
            self.turn_to(list(GROUPS.values())[number][0])

    def turn_to(self, name: str, title: str = "") -> None:
        self._search.clear()
        self._show(name)
        for block in self._page.blocks():
            if block.blockFormat().headingLevel() and anchor(block.text()) == title:
                self._page.scroll_to(block)

    def _hits(self, name: str) -> int:
        words = self._search.text().strip().lower()
        return " ".join(self._texts[name].lower().split()).count(words) if words else 0

    def _describe(self, name: str) -> Listing:
        title, hits = self._texts[name].partition("\n")[0].lstrip("# "), self._hits(name)
        return Listing(title, total=counted(hits, "time") if hits else "")

    def _found(self) -> list[str]:
        """Returns the pages that have the words searched for, with the programmers' pages last."""
        found = filter(self._hits, PAGES)
        return sorted(
            found, key=lambda name: (name in GROUPS["For programmers"], -self._hits(name))
        )

    def _filter(self) -> None:
        self._show([*self._found(), self._name][0])

    def _show(self, name: str) -> None:
        self._name = name
        number, group = next(each for each in enumerate(GROUPS.values()) if name in each[1])
        with QSignalBlocker(self._groups):
            self._groups.setCurrentIndex(number)
        listed = self._found() if self._search.text().strip() else list(group)
        self._list.show_items(listed, [listed.index(name)] if name in listed else [])
        self._none.setVisible(not listed)
        self._page.show_markdown(self._texts[name])
        self._page.mark(self._search.text().strip())

    def _follow(self, link: QUrl) -> None:
        name = link.fileName().removesuffix(".md") if link.path() else self._name
        if name in PAGES:
            self.turn_to(name, link.fragment())


def show(window: QWidget, page: str) -> None:
    manual = next((m for m in window.findChildren(Manual) if m.isVisible()), None) or Manual(window)
    manual.turn_to(page)
    manual.raise_()
    manual.activateWindow()
