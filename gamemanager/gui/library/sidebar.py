"""Shows the main window's sidebar, which lists the sections in their groups, and the tags."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import record_edits
from gamemanager.app.library import tags as tag_edits
from gamemanager.core.text import fold, name_order
from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.library.sections import AGENTS, AILING, EVERYTHING, SECTIONS, TRASH, Section
from gamemanager.gui.widgets.basics import MenuChoice
from gamemanager.gui.widgets.dialogs import ask_text
from gamemanager.gui.widgets.dragging import RECORDS, Dragged, DropTarget, Landing
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.layout import FLUSH, Rebuilt, column, flow, scrolled, section, wrap
from gamemanager.gui.widgets.links import with_context_menu
from gamemanager.gui.widgets.lists.listing import Listing, ListingView
from gamemanager.gui.widgets.lists.rows_model import Index
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon
from gamemanager.gui.widgets.painting.text_painter import text_painter

MOST_TAGS = 60


def _starts_group(row: int) -> bool:
    return row == 0 or SECTIONS[row - 1].group != SECTIONS[row].group


class SectionList(ListingView[Section]):
    """Has one row for each section. The first of a group is taller, and bears the group's name."""

    def __init__(self, describe: Callable[[Section], Listing]) -> None:
        super().__init__("Sections", describe, tall=False)
        self.setItemDelegate(_SectionDelegate(self))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().setMinimumSectionSize(1)
        self.show_items(SECTIONS)
        self._size_rows()

    def _size_rows(self) -> None:
        line = self.fontMetrics().height()
        for row in range(len(SECTIONS)):
            self.setRowHeight(row, line + 8 + (line + 4 if _starts_group(row) else 0))
        self.setFixedHeight(self.verticalHeader().length())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._size_rows()

    def box_of(self, row: int) -> QRect:
        """Returns the part of a row that is the section itself, without any heading."""
        box = self.visualRect(self.listings.index(row))
        box.setTop(box.bottom() - self.fontMetrics().height() - 7)
        return box

    def section_at(self, point: QPoint) -> Section | None:
        row = self.rowAt(point.y())
        return SECTIONS[row] if row >= 0 and self.box_of(row).contains(point) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.section_at(
            event.position().toPoint()
        ):
            super().mousePressEvent(event)
        else:
            event.ignore()


class _SectionDelegate(QStyledItemDelegate):
    def __init__(self, view: SectionList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, row = self._view, theme.colours(), index.row()
        shown, box, font = SECTIONS[row], view.box_of(row), view.font()
        selected = view.selectionModel().isSelected(index)
        small, letters = text_painter(font, theme.SMALL), text_painter(font)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if _starts_group(row):
            capitals = text_painter(font, theme.SMALL, bold=True)
            painter.setPen(colours.named("muted"))
            top = box.top() - capitals.height - 1
            capitals.write(painter, box.left(), top, capitals.height, shown.group.upper())
        if selected:
            painter.setPen(colours.named("accent"))
            painter.setBrush(colours.named("wash"))
            painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        side, top, height = icon_side(view.fontMetrics()), box.top(), box.height()
        tone = "accent" if selected else "muted"
        paint_icon(painter, QRect(box.left() + 8, top, side, height), shown.icon, tone)
        total = view.listings.listing(row).total
        left, right = box.left() + side + 15, box.right() - 7 - small.width(total)
        painter.setPen(colours.named("bad" if shown is AILING else "muted"))
        small.write(painter, right, top, height, total)
        painter.setPen(colours.named("text"))
        name, room = shown.name, right - left - 2
        name = name if letters.width(name) <= room else name.partition(" and ")[0]
        letters.write(painter, left, top, height, letters.fitted(name, room))
        painter.restore()


class Sidebar(QWidget):
    def __init__(self, campaign: Campaign, go: Callable[[Section, str], None]) -> None:
        super().__init__()
        self._campaign, self._go = campaign, go
        self._counts: Counter[str] = Counter()
        self._tags = Bound.draft(tuple[str, ...]())
        self._section, self._tag = AGENTS, ""
        self.view = SectionList(self._describe)
        self.view.picked.connect(lambda: go(next(iter(self.view.chosen()), self._section), ""))
        tags = Rebuilt(self._tags, self._build_tags)
        self._scrolled = scrolled(self.view, column(tags), gap=8, pad=FLUSH)
        wrap(self, self._scrolled)

    def point_at(self, section: Section, tag: str) -> None:
        self._section, self._tag = section, tag
        self.view.show_items(SECTIONS, [SECTIONS.index(section)])
        self._tags.refresh()
        if not tag and not QApplication.mouseButtons():  # nothing moves under the pointer
            box = self.view.box_of(SECTIONS.index(section))
            self._scrolled.ensureVisible(0, box.center().y(), 0, box.height() * 3 // 2)

    def recount(self) -> None:
        self._counts, tags = Counter(), Counter[str]()
        for (kind, trashed, ailing, tagged), count in self._campaign.index.counts().items():
            self._counts[TRASH.id if trashed else kind] += count
            if not trashed:
                self._counts[AILING.id] += count * (ailing and kind in AILING.kinds)
                tags.update(dict.fromkeys(tagged, count))
        names = {fold(tag): tag for tag, _ in reversed(tags.most_common(MOST_TAGS))}
        self._tags.set(tuple(names[key] for key in sorted(names, key=name_order)))
        self.view.listings.redescribe()

    def _describe(self, section: Section) -> Listing:
        keys = (section.id,) if section in (TRASH, AILING) else section.kinds
        count = section.tally(self._campaign) if section.tally else 0
        count = count if section.tally else sum(self._counts[key] for key in keys)
        return Listing(section.name, total=str(count or ""))

    def _build_tags(self, tags: Bound[tuple[str, ...]]) -> QWidget | None:
        def chosen(tag: str, _: object) -> bool:
            return tag == self._tag

        def choose(tag: str, all_tags: tuple[str, ...], on: bool) -> tuple[str, ...]:
            self._go(EVERYTHING, tag if on else "")
            return all_tags

        chips = [toggle(tags.via(partial(chosen, t), partial(choose, t)), t) for t in tags.value]
        for tag, chip in zip(tags.value, chips, strict=True):
            with_context_menu(chip, partial(self._tag_choices, tag))
            DropTarget(chip, partial(self._on_tag, tag))
        return section("Tags", flow(*chips, gap=4)) if chips else None

    def _tag_choices(self, tag: str) -> list[MenuChoice]:
        def rename(name: str) -> None:
            tag_edits.rename(self._campaign, tag, name)
            if self._tag == tag:
                self._go(EVERYTHING, " ".join(name.split()))

        def remove() -> None:
            tag_edits.remove(self._campaign, tag)
            if self._tag == tag:
                self._go(EVERYTHING, "")

        return [
            ("Show everything with this tag", partial(self._go, EVERYTHING, tag)),
            ("Rename…", partial(ask_text, self, "Rename the tag", "Rename", rename, tag)),
            ("Take it off every record", remove),
        ]

    def _on_tag(self, tag: str, dragged: Dragged, point: QPoint) -> Landing | None:
        add = partial(record_edits.tag, self._campaign, dragged.ids, tag)
        return Landing("", add) if dragged.what == RECORDS else None
