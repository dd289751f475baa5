"""The fonts, icons and text size."""

import ast
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QImage, QPainter, QRawFont
from PySide6.QtWidgets import QLineEdit, QScrollArea

import gamemanager.gui
from gamemanager.gui import theme
from gamemanager.gui.launch import apply_style
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.widgets.painting.icons import themed_icon
from gamemanager.gui.widgets.painting.text_painter import MARK, text_painter
from gamemanager.printing import fonts
from tests.gui.window_driver import settle


def test_the_window_is_set_in_our_fonts_and_the_tests_see_no_others(library):
    # Once something has been printed, Qt may pick the same font files under their names for paper.
    assert QFontInfo(library.find("Name").font()).family() in (fonts.SERIF, fonts.PAPER_SERIF)
    assert QFontInfo(library.find("Age").font()).family() in (fonts.SANS, fonts.PAPER_SANS)
    if sys.platform == "linux":
        assert not [name for name in QFontDatabase.families() if "DejaVu" in name or "Noto" in name]


def test_every_sign_in_the_interface_is_in_our_font_or_is_drawn(styled_app):
    font = QRawFont(str(fonts.font_files()[0]), 14)
    lacking = {
        (path.name, sign)
        for path in Path(gamemanager.gui.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        for sign in set(MARK.sub("", node.value))
        if sign > "~" and sign.isprintable() and not font.supportsCharacter(ord(sign))
    }
    assert not lacking


def test_a_full_dot_is_drawn_full_and_an_empty_one_hollow(styled_app):
    letters, image = text_painter(theme.interface_font(), 3), QImage(99, 60, QImage.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        letters.write(painter, 0, 0, 60, "●○")
    dot = letters.width("●")
    assert [image.pixelColor(x, 30).name() for x in (dot // 2, dot * 3 // 2)] == [
        "#000000",
        "#ffffff",
    ]
    assert letters.fitted("●●●○○○", dot * 3 + letters.width("…")) == "●●●…"


def test_an_icon_follows_the_theme(qapp, usual_look_afterwards):
    icon = themed_icon("circle")
    for choice, scheme in (("Dark", theme.DARK), ("Light", theme.LIGHT)):
        theme.apply(qapp, choice)
        assert icon.pixmap(24).toImage().pixelColor(12, 12) == QColor(scheme.text)
    with pytest.raises(KeyError, match="no-such-icon"):
        themed_icon("no-such-icon")


def test_text_size_changes_every_window_at_once_and_is_remembered(
    usual_look_afterwards, qapp, home, program, library
):
    def sizes():
        settle()
        return [
            library.find("Age").fontMetrics().height(),
            library.find("Age").width(),
            library.find("Name").fontMetrics().height(),
            library.find("Records").rowHeight(0),
            fight.find("Order").rowHeight(0),
            fight.all(kind=QLineEdit)[0].fontMetrics().height(),
        ]

    fight = program.begin("dana", "hound")
    library.open("Agents", "Dana Okafor")
    usual = sizes()
    library.press("Ctrl+=", "Ctrl+=", "Ctrl+=", "Ctrl+=")  # the last has no larger size to go to
    assert all(1.25 < now / was < 1.6 for now, was in zip(sizes(), usual, strict=True))
    assert not any(area.horizontalScrollBar().maximum() for area in library.all(kind=QScrollArea))
    fight.press("Ctrl+-", "Ctrl+-", "Ctrl+-")
    assert sizes() == usual
    library.menu("View", "Text size", "Text at 125%")
    program.quit()
    qapp.setFont(theme.interface_font())
    apply_style(qapp, Preferences(home))
    assert qapp.font().pointSizeF() == theme.interface_font().pointSizeF() * 1.25


def test_lists_menus_and_tooltips_are_set_like_labels(
    qapp, home, monkeypatch, usual_look_afterwards
):
    kinds, set_sheet = ("QAbstractItemView", "QMenu", "QTipLabel"), qapp.setStyleSheet

    def as_on_windows(sheet):
        set_sheet(sheet)
        for kind in kinds:
            qapp.setFont(QFont("MS Shell Dlg", 8), kind)

    monkeypatch.setattr(qapp, "setStyleSheet", as_on_windows)
    apply_style(qapp, Preferences(home))
    assert [qapp.font(kind) for kind in kinds] == [theme.interface_font()] * 3


@pytest.mark.parametrize("stored", [0, -5, 100_000, "large", None])
def test_a_text_size_that_is_not_offered_is_ignored(home, stored):
    preferences = Preferences(home)
    preferences.put("text size", stored)
    assert theme.text_size(preferences) == 100
