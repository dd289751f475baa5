"""Lets the GM choose the colour of a record's card, and the icon that stands in for a picture."""

from collections.abc import Mapping

from msgspec import UNSET
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QWidget

from gamemanager.core.records.emblems import COLOURS, ICON_NAMES
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import label
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.layout import STRETCH, row
from gamemanager.gui.widgets.painting.icons import themed_icon

USUAL = {"": "The usual"}


def _swatch(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(QColor(colour))
    return QIcon(pixmap)


def _list(bound: Bound[str], names: Mapping[str, str], icons: list[QIcon], title: str) -> Combo:
    known = bound.via(lambda key: key if key in names else "", lambda _, key: key)
    box = Combo(known, {**USUAL, **names}, title)
    box.setMinimumContentsLength(12)
    for number, icon in enumerate(icons, len(USUAL)):
        box.setItemIcon(number, icon)
    return box


def emblem_picker(record: Bound[Character | Item]) -> QWidget:
    colour = record.via(lambda r: r.colour or "", lambda r, key: replace(r, colour=key or UNSET))
    icon = record.via(lambda r: r.icon or "", lambda r, key: replace(r, icon=key or UNSET))
    colour_names = {key: key.title() for key in COLOURS}
    return row(
        label("Colour", "muted"),
        _list(colour, colour_names, [*map(_swatch, COLOURS.values())], "Card colour"),
        label("Icon", "muted"),
        _list(icon, ICON_NAMES, [*map(themed_icon, ICON_NAMES)], "Card icon"),
        STRETCH,
    )
