"""Shows a link's preview, or the result of a roll, over the page."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QGraphicsDropShadowEffect, QWidget

from gamemanager.app.notebook.link_targets import kind_in_path
from gamemanager.core.markdown import notes, tree
from gamemanager.core.markdown.link_names import target_parts
from gamemanager.core.records.record_types import Page, Record
from gamemanager.core.text import dotted, shortened
from gamemanager.gui import theme
from gamemanager.gui.notebook.reading import clicks
from gamemanager.gui.notebook.reading.embed_cards import card_for, last_seen
from gamemanager.gui.notebook.reading.live_surroundings import readable_blocks
from gamemanager.gui.notebook.typeset.view import TypesetView
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, hint, menu_button, paragraph, restyle
from gamemanager.gui.widgets.dialogs import with_text
from gamemanager.gui.widgets.layout import STRETCH, column, row, wrap
from gamemanager.printing.markdown.pieces import ClickTarget
from gamemanager.printing.markdown.surroundings import Surroundings

WIDTH, TALLEST_TEXT, OPENING = 420, 220, 700  # pixels, pixels and characters
_PAD = (12, 8, 12, 8)


class Popover(QFrame):
    """Lies inside its window, under a place in the text, or else above it or beside it."""

    def __init__(self, window: QWidget, content: QWidget, line: QRect, width: int = WIDTH) -> None:
        super().__init__(window)
        wrap(self, content)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setGraphicsEffect(
            QGraphicsDropShadowEffect(self, blurRadius=16, yOffset=2, color=QColor(0, 0, 0, 70))
        )
        self.setStyleSheet(f'QFrame[look="card"] {{ border-color: {theme.colours().faint}; }}')
        self.ensurePolished()
        width = min(max(with_text(width), self.minimumSizeHint().width()), window.width() - 16)
        height = max(self.heightForWidth(width), self.minimumSizeHint().height())
        under, over = window.height() - line.bottom() - 8, line.top() - 8
        left = line.left() - 24
        top = line.bottom() + 2 if height <= under else line.top() - height - 2
        if height > max(under, over):
            height = min(height, window.height() - 16)
            top = (window.height() - height) // 2
            has_room = line.right() + width + 40 <= window.width()
            left = line.right() + 32 if has_room else line.left() - width - 32
        self.setFixedSize(width, height)
        self.move(QPoint(max(8, min(left, window.width() - width - 8)), top))
        self.show()


def result_card(result: QWidget) -> QWidget:
    return restyle(column(result, pad=_PAD), look="card", tone="warning")


class _Pictured(Surroundings):
    def __init__(self, record: Record) -> None:
        self._record = record

    def digest(self, picture: tree.Picture) -> str:
        return self._record.attached(picture.file)


def _opening(record: Record, anchor: str) -> tree.Blocks:
    section = tree.section(tuple(readable_blocks(record)), anchor) if anchor else ()
    kept: list[tree.Block] = []
    for block in section or readable_blocks(record):
        kept.append(block)
        if block.end - kept[0].start > OPENING:
            break
    return tuple(kept)


def _text_card(context: Context, record: Record, blocks: tree.Blocks) -> QWidget:
    view = TypesetView(context.campaign.picture, 0.88)
    view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    view.setAccessibleName(f"Preview of {record.title}")
    view.resize(with_text(WIDTH) - 26, with_text(TALLEST_TEXT))
    view.show_blocks(blocks, _Pictured(record))
    view.set_all()
    view.document().setTextWidth(view.width())
    view.setFixedHeight(min(with_text(TALLEST_TEXT), round(view.document().size().height()) + 8))
    title = dotted(record.title, record.folder if isinstance(record, Page) else "")
    body = view if blocks else hint("Nothing is written here yet.")
    return restyle(column(paragraph(title, "strong"), body, gap=4, pad=_PAD), look="card")


def _offer(context: Context, spot: ClickTarget) -> QWidget:
    name, choices = shortened(target_parts(spot.text).name, 60), clicks.creators(context, spot)
    buttons = [Button(title, create, icon=icon) for title, create, icon in choices[:2]]
    for button in buttons:
        button.setAccessibleName(f"Create: {button.text()}")
    more = menu_button("Something else", lambda: choices[2:]) if choices[2:] else None
    what = "it" if kind_in_path(spot.text) else "a page, or choose"
    words = paragraph(f"Nothing is called “{name}” yet.", "strong")
    advice = hint(f"Click the link to create {what}:")
    return restyle(column(words, advice, row(*buttons, more, STRETCH), pad=_PAD), look="card")


def preview_card(context: Context, spot: ClickTarget) -> QWidget | None:
    """Builds what pointing at a spot shows, if anything."""
    campaign = context.campaign
    if spot.kind == "web":
        parts = paragraph(shortened(spot.text, 200)), hint("Click to copy this address.")
        return restyle(column(*parts, gap=0, pad=_PAD), look="card")
    if spot.kind == "footnote" and (owner := campaign.get(spot.owner)):
        found = (b for b in readable_blocks(owner) if isinstance(b, tree.Footnote))
        words = next((notes.plain_text(b.blocks) for b in found if b.label == spot.text), "")
        return restyle(column(paragraph(words), pad=_PAD), look="card") if words else None
    if spot.kind != "link":
        return None
    if not (record := campaign.get(clicks.destination(context, spot))):
        return _offer(context, spot)
    if isinstance(record, Page) or spot.anchor:
        return _text_card(context, record, _opening(record, spot.anchor))
    return card_for(context, last_seen(campaign, record.id))
