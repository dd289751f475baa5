"""Sends pages to a PDF or a printer, and cards to pictures. A failure leaves no file behind."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from PySide6.QtCore import QBuffer, QFile, QIODevice, QLocale, QMarginsF
from PySide6.QtGui import (
    QGuiApplication,
    QImage,
    QImageWriter,
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from gamemanager.core import output_files
from gamemanager.core.errors import Problem
from gamemanager.core.sheet_content import Printout
from gamemanager.core.text import file_stem
from gamemanager.formats.pdf_form.form_contents import CREATOR
from gamemanager.printing import drawing
from gamemanager.printing.cards.faces import CardFace
from gamemanager.printing.drawing import Drawable
from gamemanager.printing.pages import PageBuilder, PrintedPage
from gamemanager.printing.paper_layout import PAPERS
from gamemanager.printing.typesetter import MM, PT

if TYPE_CHECKING:  # the command line has no use for printers
    from PySide6.QtPrintSupport import QPrinter

UNITS_PER_INCH = 72 * PT
PNG_DPI = 300
PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
ON_LETTER = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI", "BZ")
# Where two characters share a shape, Qt tells a PDF reader the earlier one. These are the usual
# ones instead: the space, the two single quotation marks and the Greek mu.
USUAL_CHARACTERS = {
    b"<0009>": b"<0020>",
    b"<02BB>": b"<2018>",
    b"<02BC>": b"<2019>",
    b"<00B5>": b"<03BC>",
}
CHARACTER_MAP = re.compile(rb"<\w{4}> <\w{4}> \[((?:<\w{4}> )+)\]\n")


@contextmanager
def without_a_window() -> Iterator[None]:
    """Provides the application object that fonts need, for as long as the block runs."""
    application = QGuiApplication.instance() or QGuiApplication([])
    yield
    del application


def usual_paper(locale: QLocale | None = None) -> str:
    if locale is None:
        # Qt does not read LC_PAPER, which is often all that marks a European desktop in English.
        named = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")
        locale = QLocale(named) if named else QLocale()
    return "letter" if QLocale.territoryToCode(locale.territory()) in ON_LETTER else "a4"


def paint_pages(device: QPagedPaintDevice, pages: Iterable[Drawable]) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise Problem("Printing could not be started.")
    try:
        painter.scale(device.logicalDpiX() / UNITS_PER_INCH, device.logicalDpiY() / UNITS_PER_INCH)
        for number, page in enumerate(pages):
            if number and not device.newPage():
                raise Problem("The next page could not be started.")
            page.paint(painter)
    except BaseException:
        if abort := getattr(device, "abort", None):
            abort()  # or a printer would print the pages so far
        raise
    finally:
        painter.end()


def print_pages(printer: "QPrinter", pages: Iterable[Drawable]) -> None:
    """Prints as many copies as the printer is set to, making them here if its driver does not."""
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    if copies > 1:
        sides, once = 1 if printer.duplex() == printer.DuplexMode.DuplexNone else 2, list(pages)
        once += [PrintedPage()] * (len(once) % sides)  # so that no sheet is shared by two copies
        run = len(once) if printer.collateCopies() else sides
        pages = (page for at in range(0, len(once), run) for page in once[at : at + run] * copies)
    paint_pages(printer, pages)


def _paint_pdf(device: QIODevice, title: str, size: QPageSize, pages: Iterable[Drawable]) -> None:
    writer = QPdfWriter(device)
    writer.setResolution(UNITS_PER_INCH)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator(CREATOR)
    paint_pages(writer, pages)


def _name_usual_characters(pdf: BinaryIO) -> None:
    """Makes text that is copied or searched for in a PDF read as it was typed."""
    for line in iter(pdf.readline, b""):
        if found := CHARACTER_MAP.fullmatch(line):
            codes = b"".join(USUAL_CHARACTERS.get(code, code) + b" " for code in found[1].split())
            pdf.seek(found.start(1) - len(line), os.SEEK_CUR)
            pdf.write(codes + line[found.end(1) :])


def pdf_of(title: str, size: QPageSize, pages: Iterable[Drawable]) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    _paint_pdf(buffer, title, size, pages)
    _name_usual_characters(pdf := BytesIO(buffer.data().data()))
    return pdf.getvalue()


def write_pdf(path: Path, paper: str, pages: Iterable[Drawable]) -> None:
    """Writes each page as it is made, since a deck of pictures would not fit in memory."""

    def fill(draft: Path) -> None:
        file = QFile(draft)
        if not file.open(QIODevice.OpenModeFlag.WriteOnly):
            raise OSError(0, file.errorString())
        try:
            _paint_pdf(file, path.stem, QPageSize(PAGE_SIZES[paper]), pages)
        finally:
            # Qt stops writing at the first failure, and only the file knows its cause.
            has_failed = file.error() != QFile.FileError.NoError or not file.flush()
            why = file.errorString()
            file.close()
            if has_failed:
                raise OSError(0, why)
        with draft.open("r+b") as pdf:
            _name_usual_characters(pdf)

    output_files.write(path, fill)


def image_of(builder: PageBuilder, face: CardFace, dpi: float) -> QImage:
    bleed = 0 if builder.layout.whole_pages else builder.layout.bleed * MM
    return _painted(builder.layout.face, bleed, dpi, face.drawables)


def _painted(
    size: tuple[float, float], bleed: float, dpi: float, marks: Iterable[Drawable]
) -> QImage:
    scale = dpi / UNITS_PER_INCH
    width, height = (round((side * MM + 2 * bleed) * scale) for side in size)
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(drawing.WHITE)
    with QPainter(image) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.scale(scale, scale)
        painter.translate(bleed, bleed)
        for mark in marks:
            mark.paint(painter)
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(round(dpi / 0.0254))
    return image


def _png(image: QImage, name: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if not QImageWriter(buffer, b"png").write(image):
        raise Problem(f"“{name}” could not be made.")
    return bytes(buffer.data().data())


def write_page_pngs(folder: Path, name: str, paper: str, pages: Sequence[Drawable]) -> int:
    """Writes a picture of each page, all or none, and returns how many there are."""

    def pictures() -> Iterator[tuple[Path, bytes]]:
        for number, page in enumerate(pages, 1):
            place = f" ({number} of {len(pages)})" if len(pages) > 1 else ""
            path = folder / f"{file_stem(name)}{place}.png"
            yield path, _png(_painted(PAPERS[paper], 0, PNG_DPI, [page]), path.name)

    output_files.write_all(pictures())
    return len(pages)


def _named_sides(faces: Iterable[CardFace]) -> Iterator[tuple[str, CardFace]]:
    """Yields each front, and each back that has some of the text, with a name for its file."""
    for face in faces:
        stem = file_stem(face.card.title)
        stem += f" ({face.number} of {face.of})" if face.of > 1 else ""
        yield stem, face
        if face.overflow:
            yield f"{stem} (back)", face._replace(drawables=list(face.overflow))


def write_pngs(folder: Path, builder: PageBuilder, cards: Iterable[Printout]) -> int:
    """Writes a picture of each face, all or none, and returns how many there are."""
    taken: set[str] = set()

    def pictures() -> Iterator[tuple[Path, bytes]]:
        for stem, face in _named_sides(builder.faces(cards)):
            tries = (f"{stem} {n}.png" if n > 1 else f"{stem}.png" for n in count(1))
            name = next(each for each in tries if each.casefold() not in taken)
            taken.add(name.casefold())
            yield folder / name, _png(image_of(builder, face, PNG_DPI), name)

    output_files.write_all(pictures())
    return len(taken)
