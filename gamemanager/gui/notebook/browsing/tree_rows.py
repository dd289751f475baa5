"""Lays the notebook's folders and pages out as rows, and draws those."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from gamemanager.app.notebook.pages import ListedPage
from gamemanager.app.notebook.templates import TEMPLATES
from gamemanager.core.text import dotted, name_order
from gamemanager.gui import theme
from gamemanager.gui.widgets.lists.listing import Listing, ListingView
from gamemanager.gui.widgets.lists.rows_model import Index
from gamemanager.gui.widgets.painting.icons import icon_side, paint_icon
from gamemanager.gui.widgets.painting.text_painter import text_painter

CLUES_KEY = "clues"


class TreeRow(NamedTuple):
    kind: Literal["clues", "folder", "page"]
    key: str  # a page's id, or a slash and a folder's path
    name: str
    icon: str
    folder: str = ""  # the folder itself, or the one that a page is in
    depth: int = 0
    remark: str = ""
    is_closed: bool = False


def _page_row(page: ListedPage, depth: int) -> TreeRow:
    about = page.listing
    seen = "shown" if about.shown else "public" if about.public else ""
    remark = dotted(seen, f"{about.clues_found}/{about.clues}" if about.clues else "")
    icon = TEMPLATES[about.template].icon
    return TreeRow("page", page.id, page.name, icon, about.folder, depth, remark)


def tree_rows(
    pages: Sequence[ListedPage], folders: Iterable[str], closed: Collection[str]
) -> list[TreeRow]:
    """Returns each folder's pages, and then the folders inside it. `folders` may be empty ones."""
    held: dict[str, list[ListedPage]] = {}
    inside: dict[str, set[str]] = {}
    for page in pages:
        held.setdefault(page.listing.folder, []).append(page)
    for path in {*held, *folders}:
        while path:
            parent = path.rpartition("/")[0]
            inside.setdefault(parent, set()).add(path)
            path = parent

    def rows(folder: str, depth: int) -> Iterator[TreeRow]:
        yield from (_page_row(page, depth) for page in held.get(folder, ()))
        for path in sorted(inside.get(folder, ()), key=lambda each: (name_order(each), each)):
            name, is_closed = path.rpartition("/")[2], path in closed
            icon = "folder" if is_closed else "folder-open-outline"
            yield TreeRow("folder", f"/{path}", name, icon, path, depth, "", is_closed)
            if not is_closed:
                yield from rows(path, depth + 1)

    return list(rows("", 0))


def describe(row: TreeRow) -> Listing:
    """Returns what a screen reader and a tooltip say of a row."""
    if row.kind == "folder":
        return Listing(row.name, "Closed folder" if row.is_closed else "Open folder")
    return Listing(row.name, row.folder, total=row.remark)


class TreeDelegate(QStyledItemDelegate):
    def __init__(self, view: ListingView[TreeRow]) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, theme.colours()
        row, side = view.listings.items[index.row()], icon_side(view.fontMetrics())
        place = view.visualRect(index).adjusted(min(row.depth, 6) * side * 3 // 4, 1, -1, -2)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if view.selectionModel().isSelected(index):
            painter.setPen(colours.named("accent"))
            painter.setBrush(colours.named("wash"))
            painter.drawRoundedRect(QRectF(place).translated(0.5, 0.5), 6, 6)
        top, height = place.top(), place.height()
        paint_icon(painter, QRect(place.left() + 8, top, side, height), row.icon, "muted")
        left, right = place.left() + side + 16, place.right() - 8
        small = text_painter(view.font(), theme.SMALL)
        painter.setPen(colours.named("muted"))
        if row.kind == "folder":
            arrow = "chevron-right" if row.is_closed else "chevron-down"
            paint_icon(painter, QRect(right - side, top, side, height), arrow, "faint")
            right -= side
        elif row.remark:
            right -= small.width(row.remark) + 4
            small.write(painter, right + 4, top, height, row.remark)
        letters = text_painter(view.font(), bold=row.kind == "folder")
        painter.setPen(colours.named("text"))
        letters.write(painter, left, top, height, letters.fitted(row.name, right - left))
        painter.restore()
