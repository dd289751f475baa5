"""Draws the example campaign's chart from its SVG: `python -m tests.draw_example_chart`."""

from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from gamemanager import paths
from gamemanager.printing.fonts import load_fonts

if __name__ == "__main__":
    application = QGuiApplication(["chart", "-platform", "offscreen"])
    load_fonts()
    source = paths.bundled("data") / "adventure" / "chart.svg"
    drawing = QSvgRenderer(str(source))
    image = QImage(drawing.defaultSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        drawing.render(painter)
    assert image.save(str(source.with_suffix(".png")), quality=0)
