"""Lets the GM choose a side in each clash of a merge."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gamemanager.app.transfer.merging.characters import Clash, MergeSide
from gamemanager.app.transfer.merging.merge_base import PartPath
from gamemanager.core.text import counted, shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import paragraph
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.layout import STRETCH, card, column, row

LONGEST_SHOWN = 600
PAD = (12, 8, 8, 8)


def chooser(clashes: Sequence[Clash], sides: dict[PartPath, MergeSide]) -> QWidget:
    """Builds the choice for one clash, and writes the side that the GM picks into `sides`."""
    if not clashes:
        told = "Merging keeps your changes and the file’s. Nothing clashes."
        return card((paragraph(told), 1), tone="good", pad=PAD)
    number = counted(len(clashes), "clash", "clashes")
    told = (
        f"Merging keeps your changes and the file’s, with {number} to settle. "
        "The side that you do not choose goes into the character’s history."
    )
    return column(paragraph(told), *(_choice(clash, sides) for clash in clashes))


def _choice(clash: Clash, sides: dict[PartPath, MergeSide]) -> QWidget:
    chosen: Bound[MergeSide] = Bound.draft(sides.get(clash.path, clash.kept))
    chosen.on_refresh(lambda: sides.update({clash.path: chosen.value}))

    def option(side: MergeSide, name: str, words: str) -> tuple[QWidget, int]:
        button = toggle(chosen.via(lambda now: now == side, lambda now, on: side), name)
        button.setAccessibleName(f"{name}: {clash.what}")
        text = paragraph(shortened(words, LONGEST_SHOWN))
        return column(row(button, STRETCH), text, STRETCH, gap=4), 1

    options = row(option("mine", "Mine", clash.mine), option("theirs", "The file’s", clash.theirs))
    title = paragraph(shortened(clash.what, 120), "strong")
    return card((column(title, options, gap=4), 1), tone="warning", pad=PAD)
