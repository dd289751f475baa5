"""Defines the light and dark themes, and applies them."""

from functools import cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from gamemanager import paths
from gamemanager.gui.preferences import Preferences
from gamemanager.printing.fonts import SANS, SERIF, load_fonts

CHOICES = ("System", "Light", "Dark")
SMALL = 0.86  # of the ordinary text size
TEXT_SIZES = (90, 100, 110, 125, 150)  # per cent
_USUAL_PIXELS = 14


@cache
def _colour(code: str) -> QColor:
    return QColor(code)


class Colours(NamedTuple):
    window: str
    panel: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    wash: str
    good: str
    warning: str
    bad: str
    party: str
    secret: str  # of the GM's own words, which must not look like a link

    def named(self, name: str) -> QColor:
        """Returns the colour of a tone or style, or the ordinary text colour if it has none."""
        return _colour(getattr(self, name) if name in self._fields else self.text)


LIGHT = Colours(
    *("#f4f2ed", "#ffffff", "#ddd8cd", "#22252b", "#666b75", "#9a9ca1"),
    *("#9a3b26", "#ffffff", "#f3e3dc", "#2f6f4f", "#8a5a00", "#b3261e", "#27425f"),
    secret="#8a5a00",
)
DARK = Colours(
    *("#15171b", "#1e2127", "#323741", "#e8e6e1", "#9aa0ab", "#686e79"),
    *("#e0a458", "#15171b", "#352d22", "#6fbf8f", "#e0a458", "#ef7a6d", "#7fa8d6"),
    secret="#c9aaf2",
)


def colours() -> Colours:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def styled(font: QFont, scale: float = 1, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(max(1, font.pointSizeF()) * scale)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


def text_size(preferences: Preferences) -> int:
    """Returns the one of TEXT_SIZES that the user has chosen."""
    chosen = preferences.get("text size", 100)
    return chosen if chosen in TEXT_SIZES else 100


def interface_font(percent: int = 100) -> QFont:
    """Returns our sans font. At 100 it is no smaller than the desktop's own text."""
    load_fonts()
    desktop = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).pointSizeF()
    usual = _USUAL_PIXELS * 72 / QApplication.primaryScreen().logicalDotsPerInch()
    font = QFont(SANS)
    font.setPointSizeF(max(desktop, usual) * percent / 100)
    # Letters keep their designed widths, so that text takes the same room on every computer.
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


def apply(app: QApplication, choice: str) -> None:
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = choice == "Dark" or (choice == "System" and system_dark)
    scheme = DARK if dark else LIGHT
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.panel), QColor(scheme.window))
    for colour, roles in {
        scheme.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        scheme.panel: (role.Base, role.ToolTipBase),
        scheme.window: (role.AlternateBase,),
        scheme.muted: (role.PlaceholderText,),
        scheme.accent: (role.Highlight, role.Accent, role.Link),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    palette.setColor(role.HighlightedText, QColor(scheme.on_accent))
    palette.setColor(QPalette.ColorGroup.Disabled, role.WindowText, QColor(scheme.faint))
    app.setPalette(palette)
    resources, size = paths.bundled("resources"), app.font().pointSizeF()
    sheet = Template((resources / "style.qss").read_text(encoding="utf-8")).substitute(
        scheme._asdict(),
        resources=resources.as_posix(),
        tick="tick-dark.svg" if dark else "tick-light.svg",
        serif=f'"{SERIF}"',
        small=f"{size * SMALL:.1f}pt",
        reading=f"{size * 1.15:.1f}pt",
        large=f"{size * 1.35:.1f}pt",
        title=f"{size * 1.9:.1f}pt",
    )
    app.setStyleSheet(sheet)
