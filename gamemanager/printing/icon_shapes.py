"""Draws Material Design Icons as outlines, which are as sharp on paper as on any screen.

The font and its list of names are read from qtawesome's data, since importing it is slow.
"""

from functools import lru_cache
from pathlib import Path

import msgspec
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QRawFont, QTransform

from gamemanager.printing.fonts import package_folder

_EM = 512  # the size at which outlines are read, in pixels


def icon_files() -> tuple[Path, Path]:
    """Returns the icon font, and the file that gives each name's character in it."""
    folder = package_folder("qtawesome") / "fonts"
    stem = "materialdesignicons6-webfont"
    return max(folder.glob(f"{stem}*.ttf")), max(folder.glob(f"{stem}-charmap*.json"))


@lru_cache(1)
def _icon_font() -> tuple[QRawFont, dict[str, str]]:
    font, names = icon_files()
    codes = msgspec.json.decode(names.read_bytes(), type=dict[str, str])
    return QRawFont(str(font), _EM, QFont.HintingPreference.PreferNoHinting), codes


@lru_cache(512)
def icon_shape(name: str) -> QPainterPath:
    """Returns the outline of an icon, such as "dice-d20", within a square whose side is 1."""
    font, codes = _icon_font()
    if name not in codes:
        raise KeyError(f"Material Design Icons 6 has no icon named {name!r}")
    [glyph] = font.glyphIndexesForString(chr(int(codes[name], 16)))
    to_unit = QTransform.fromScale(1 / _EM, 1 / _EM).translate(0, font.ascent())
    return to_unit.map(font.pathForGlyph(glyph))


def draw_icon(painter: QPainter, box: QRect | QRectF, name: str, colour: QColor) -> None:
    """Draws an icon as large as fits, in the middle of `box`."""
    shape, area = icon_shape(name), QRectF(box)
    side = min(area.width(), area.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(area.center().x() - side / 2, area.center().y() - side / 2)
    painter.scale(side, side)
    painter.fillPath(shape, colour)
    painter.restore()
