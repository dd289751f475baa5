"""Draws an SVG as each platform's icons: icons.py SVG FOLDER."""

import struct
import sys
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SIZES = (16, 32, 48, 64, 128, 256, 512)
ICNS_TYPES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512}


def draw(svg: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pngs = {size: _png(svg, size, folder / f"{size}.png") for size in SIZES}
    (folder / "icon.ico").write_bytes(_ico({s: png for s, png in pngs.items() if s <= 256}))
    (folder / "icon.icns").write_bytes(_icns(pngs))
    _installer_side(svg).save(str(folder / "installer.bmp"))


def _installer_side(svg: Path) -> QImage:
    """Returns the picture beside the installer's words, at twice its size for a sharp screen."""
    image = QImage(328, 628, QImage.Format.Format_RGB888)
    image.fill("#9a3b26")  # the icon's own ground
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter, QRectF(36, 120, 256, 256))
    return image


def _png(svg: Path, size: int, to: Path) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter)
    image.save(str(to))
    return to.read_bytes()


def _ico(pngs: Mapping[int, bytes]) -> bytes:
    index, offset = struct.pack("<3H", 0, 1, len(pngs)), 6 + 16 * len(pngs)
    for size, png in pngs.items():
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    return index + b"".join(pngs.values())


def _icns(pngs: Mapping[int, bytes]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return chunk(b"icns", b"".join(chunk(kind, pngs[size]) for kind, size in ICNS_TYPES.items()))


if __name__ == "__main__":
    draw(Path(sys.argv[1]), Path(sys.argv[2]))
