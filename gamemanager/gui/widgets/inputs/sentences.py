"""Builds sentences that have a control in place of each word that can change."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gamemanager.core.text import signed
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import label
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.inputs.fields import ParsedField, number_parser
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import flow


def fitted_combo(combo: Combo) -> Combo:
    combo.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
    return combo


def sentence_row(*parts: str | QWidget | None) -> QWidget:
    widgets = [label(part) if isinstance(part, str) else part for part in parts if part]
    tallest = max(widget.sizeHint().height() for widget in widgets)
    for widget, part in zip(widgets, filter(None, parts), strict=True):
        if isinstance(part, str):
            widget.setMinimumHeight(max(tallest, widget.fontMetrics().height() + 12))
    return flow(*widgets, gap=6)


def number_blank(bound: Bound[int], name: str, low: int = 1, high: int = 99) -> QWidget:
    field = ParsedField(bound, name, number_parser(low, high), signed if low < 0 else str)
    field.setAlignment(Qt.AlignmentFlag.AlignCenter)
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("0" * 3) + 24)
    return field


def words_blank(bound: Bound[str], name: str, example: str, letters: int) -> QWidget:
    field = TextField(bound, name)
    field.setPlaceholderText(example)
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("0" * letters))
    return field
