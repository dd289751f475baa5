"""Typesets a slide's text."""

from collections.abc import Callable

from PySide6.QtGui import QFont, QTextDocument

from gamemanager.app.notebook.showing import Slide
from gamemanager.core.markdown.notes import plain_text
from gamemanager.printing.fonts import SERIF

TEXT_PIXELS = 16


def slide_document(slide: Slide, picture: Callable[[str], bytes]) -> QTextDocument:
    document, font = QTextDocument(), QFont(SERIF)
    font.setPixelSize(TEXT_PIXELS)
    document.setDefaultFont(font)
    document.setPlainText(f"{slide.title}\n\n{plain_text(slide.blocks)}".strip())
    return document
