"""Turns pictures, records and cells that are pasted or dropped into a page's text."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.markdown.link_names import is_picture
from gamemanager.core.records.record_types import Record
from gamemanager.gui.notebook.editing.selected_text import SelectedText
from gamemanager.gui.pictures.storing import store_picture
from gamemanager.gui.widgets.dragging import RECORDS

PAGE_PICTURE_SIDE = 2048  # pixels; a map stays readable on the players' screen and on paper


def picture_files(data: QMimeData) -> list[Path]:
    files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
    return [Path(each) for each in files if is_picture(each)]


def pictures_in(data: QMimeData) -> Sequence[QImage | Path]:
    """Returns what is offered as pictures. A spreadsheet also offers a picture of its cells."""
    if any(url.isLocalFile() for url in data.urls()):
        return picture_files(data)
    text = data.text().strip()
    is_only_address = "://" in text and len(text.split()) == 1
    image = data.imageData() if is_only_address or not text else None
    return [image] if isinstance(image, QImage) and not image.isNull() else []


def with_pictures(
    campaign: Campaign, record: Record, now: SelectedText, pictures: Sequence[QImage | Path]
) -> tuple[Record, SelectedText]:
    """Stores the pictures, and returns the record that has them and the text that shows them."""
    from gamemanager.app.notebook.pages import with_picture

    embeds = []
    for picture in pictures:
        data = campaign.picture(store_picture(campaign, picture, PAGE_PICTURE_SIDE))
        assert data
        stem = picture.stem if isinstance(picture, Path) else "Picture"
        suffix = "png" if data.startswith(b"\x89PNG") else "jpg"
        record, name = with_picture(record, f"{stem}.{suffix}", data)
        embeds.append(f"![[{name}]]")
    if now.lines[0].lstrip().startswith((">", "|")):  # it stays in its box or its cell
        return record, now.typed(" ".join(embeds))
    return record, now.typed_apart("\n\n".join(embeds))


def with_links(
    campaign: Campaign, source: Record, now: SelectedText, data: QMimeData
) -> SelectedText:
    """Writes a link to each record that was dragged from a list."""
    from gamemanager.app.notebook.links import link_to

    ids = bytes(data.data(RECORDS).data()).decode(errors="replace").split("\n")
    records = filter(None, map(campaign.get, ids))
    text = ", ".join(link_to(campaign, source, each) for each in records)
    before, after = now.text[now.start - 1 : now.start], now.text[now.end : now.end + 1]
    return now.typed(" " * bool(before.strip()) + text + " " * after.isalnum()) if text else now
