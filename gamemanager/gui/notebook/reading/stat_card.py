"""Shows the current figures of a character, a monster or an item, small enough for a page."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gamemanager.core.card_content import Block, CardFigures
from gamemanager.gui.widgets.basics import hint, label, paragraph
from gamemanager.gui.widgets.layout import column, flow


def _words(block: Block) -> str:
    ticks = "●" * block.filled + "○" * (block.boxes - block.filled)
    lead = f"<b>{escape(block.lead)}</b> " if block.lead else ""
    return lead + (ticks if block.kind == "boxes" else escape(block.text))


def _html(blocks: Iterable[Block]) -> Iterator[str]:
    shown = (each for each in blocks if each.kind != "blank")
    for is_table, run in groupby(shown, lambda block: block.kind in ("row", "cells")):
        if is_table:
            rows = ((f"<b>{escape(e.lead)}</b>", *escape(e.text).split("\t")) for e in run)
            cell = '<td style="padding-right: 12px">{}</td>'.format
            lines = (f"<tr>{''.join(map(cell, cells))}</tr>" for cells in rows)
            yield f'<table cellspacing="0">{"".join(lines)}</table>'
            continue
        for block in run:
            if block.kind == "heading":
                title = escape(block.text.upper())
                yield f'<div style="margin-top: 6px"><small>{title}</small></div>'
            else:
                yield f"<div>{_words(block)}</div>"


def figures_view(figures: CardFigures) -> QWidget:
    tiles = [
        column(label(stat.value, "formula"), label(stat.label, "hint"), gap=0, pad=(0, 0, 12, 0))
        for stat in figures.stats
    ]
    text = "".join(_html((*figures.blocks, *figures.foot)))
    if not (tiles or text):
        return hint("It has no figures yet.")
    words = paragraph(text)
    words.setTextFormat(Qt.TextFormat.RichText)  # all of the user's text has been escaped
    return column(flow(*tiles) if tiles else None, words if text else None, gap=4)
