"""Caches the portraits on screen, and provides the portrait button."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QMimeData, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QPushButton, QSizePolicy

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.errors import Problem
from gamemanager.core.records.portrait import Crop, Portrait
from gamemanager.core.records.record_types import Named
from gamemanager.gui import theme
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.record_links import context_of
from gamemanager.gui.widgets.basics import MenuChoice, attempt, fill_on_show, tipped
from gamemanager.gui.widgets.dialogs import Panel, with_text
from gamemanager.gui.widgets.lists.listing import paint_portrait
from gamemanager.gui.widgets.painting.icons import paint_icon
from gamemanager.printing.portrait_image import portrait_image

BUTTON_SIDE = 68
N = TypeVar("N", bound=Named)


def thumbnail(campaign: Campaign, portrait: str) -> QPixmap:
    """Returns the square that a record's `portrait` names, or a null pixmap if there is none."""
    picture = QPixmap()
    if portrait and not QPixmapCache.find(portrait, picture):
        image = portrait_image(campaign.picture, portrait)
        if not image.isNull():
            smooth = Qt.TransformationMode.SmoothTransformation
            picture = QPixmap.fromImage(image.scaledToWidth(BUTTON_SIDE * 2, smooth))
            QPixmapCache.insert(portrait, picture)
    return picture


def _is_paste(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)


class PortraitButton(QPushButton, Generic[N]):
    """Shows a record's portrait, large when clicked, and takes a picture dropped or pasted."""

    def __init__(self, campaign: Campaign, record: Bound[N]) -> None:
        super().__init__()
        self._campaign, self._record = campaign, record
        self._portrait = record.part(lambda v: v.portrait).via(Portrait.parse, lambda _, p: p.text)
        self._is_dragged_over = False
        self._menu: QMenu | None = None
        self.setAccessibleName("Portrait")
        self.setAutoDefault(False)
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: attempt(self, self._open))
        self._portrait.watch(self._show)
        record.part(lambda v: v.name).watch(lambda _: self.update())

    def _show(self, portrait: Portrait) -> None:
        click = "see it large, crop it or change it" if portrait.digest else "add a portrait"
        tipped(self, f"Click to {click}. You can also drop a picture here.").update()

    def set_locked(self, is_locked: bool) -> None:
        """Makes it a picture and no more, or a button again."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_locked)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if is_locked else Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return QSize(with_text(BUTTON_SIDE), with_text(BUTTON_SIDE))

    def _choices(self) -> list[MenuChoice]:
        adding: list[MenuChoice] = [
            ("Choose a picture…", self._choose, "folder-image"),
            ("Paste a picture", self._paste, "content-paste"),
        ]
        if not self._portrait.value.digest:
            return adding
        showing: list[MenuChoice] = [
            ("Show to the players", self._show_players, "monitor"),
            ("Show to the players, with the name", lambda: self._show_players(with_name=True)),
            ("", None),
        ]
        context = context_of(self)
        return [
            *([] if context and context.is_for_a_player else showing),
            ("Crop…", self._crop, "crop"),
            *adding,
            ("Remove the picture", lambda: self._portrait.set(Portrait("")), "trash-can-outline"),
        ]

    def _show_players(self, with_name: bool = False) -> None:
        from gamemanager.app.notebook import exhibits  # not needed to start

        record, context = self._record.value, context_of(self)
        stored = self._campaign.get(record.id)
        if not context:
            return
        if stored and (stored.portrait, stored.name) == (record.portrait, record.name):
            context.players.show(exhibits.PortraitExhibit(record.id, with_name))
        else:  # it is a combatant's own, or a carried copy's
            context.players.show(exhibits.PictureExhibit(self._portrait.value.digest, record.id))

    def _pop_up(self) -> None:
        self._menu = self._menu or fill_on_show(QMenu(self), self._choices)
        self._menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _picture(self) -> QImage:
        digest = self._portrait.value.digest
        return QImage.fromData(self._campaign.picture(digest)) if digest else QImage()

    def _open(self) -> None:
        from gamemanager.gui.pictures.picture_view import PictureView  # not needed to start

        picture = self._picture()
        if picture.isNull():
            self._pop_up()
            return
        deeds: dict[str, Callable[[], object]] = {
            "Crop…": self._crop,
            "Show to the players": self._show_players,
            "Choose another…": self._choose,
            "Paste another": self._paste,
            "Remove": lambda: self._portrait.set(Portrait("")),
        }
        size = picture.size().scaled(1000, 760, Qt.AspectRatioMode.KeepAspectRatio)
        title, view = self._record.value.title, PictureView("Whole picture", picture)
        Panel(self, title, view, deeds, (size.width(), size.height() + 120), "Close")

    def _crop(self) -> None:
        from gamemanager.gui.pictures.crop_editor import ask_crop  # not needed to start

        picture, digest = self._picture(), self._portrait.value.digest
        if picture.isNull():
            raise Problem("This portrait’s picture is not in the campaign. Choose another.")

        def put(now: Portrait, crop: Crop) -> Portrait:
            if now.digest != digest:
                raise Problem("The portrait has changed since this opened. Cancel, and crop again.")
            return Portrait(digest, crop)

        crop = self._portrait.via(lambda now: now.crop, put)
        ask_crop(self, f"Crop the portrait of {self._record.value.title}", picture, crop)

    def _choose(self) -> bool:
        from gamemanager.gui.pictures import storing  # not needed to start

        name, _ = QFileDialog.getOpenFileName(self, "Choose a portrait", "", storing.FILE_KINDS)
        if name:
            self._portrait.set(Portrait(storing.store_picture(self._campaign, Path(name))))
        return bool(name)

    def _take(self, data: QMimeData | None) -> None:
        from gamemanager.gui.pictures.storing import picture_in, store_picture

        self._portrait.set(Portrait(store_picture(self._campaign, picture_in(data))))

    def _paste(self) -> None:
        self._take(QApplication.clipboard().mimeData())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._pop_up()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _is_paste(event):
            event.accept()  # or the window's own Paste would take the key
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_paste(event):
            attempt(self, self._paste)
        else:
            super().keyPressEvent(event)

    def _mark_drag(self, is_over: bool) -> None:
        self._is_dragged_over = is_over
        self.update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasImage() or event.mimeData().hasUrls():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the user's file
            event.accept()
            self._mark_drag(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._mark_drag(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self._mark_drag(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(attempt(self, lambda: self._take(event.mimeData())))

    def paintEvent(self, event: QPaintEvent) -> None:
        record, colours = self._record.value, theme.colours()
        with QPainter(self) as painter:
            picture = thumbnail(self._campaign, record.portrait)
            paint_portrait(painter, self.rect(), record.title, picture, 8)
            if not (self._is_dragged_over or self.hasFocus() or self.underMouse()):
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours.named("accent"), 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
            side = self.width() // 3
            corner = QRect(self.width() - side - 1, self.height() - side - 1, side, side)
            painter.setBrush(colours.named("accent"))
            painter.drawRoundedRect(corner, 6, 6)
            icon = "image-plus" if picture.isNull() or self._is_dragged_over else "arrow-expand"
            paint_icon(painter, corner.adjusted(3, 3, -3, -3), icon, "on_accent")
