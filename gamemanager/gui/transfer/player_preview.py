"""Shows the GM what a player would get of the records that are about to be exported."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.transfer import exporting, player_preview
from gamemanager.core.records.kinds import CARD_KINDS, prints_as_card
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, card, column, heading, row, scrolled
from gamemanager.gui.widgets.read_only_text import read_only_text


def pane(campaign: Campaign, ids: Sequence[str], as_cards: bool) -> QWidget:
    columns = exporting.columns(campaign.rulebook)
    rows = (campaign.index[each] for each in ids if each in campaign.index)
    names = {each.id: each.name for each in rows if each.kind in CARD_KINDS and not each.trashed}
    chosen = Bound.draft(next(iter(names), ""))

    def build(now: Bound[str]) -> QWidget:
        record = campaign.get(now.value)
        if not prints_as_card(record):
            return hint("There is nothing here that can be exported.")
        parts, left_out = player_preview.of(record, columns, as_cards)
        told = f"Left out: {left_out}." if left_out else "There is nothing to leave out."
        lines = (named_line(name, text) for name, text in parts.items())
        return column(
            card((paragraph(told), 1), tone="good", pad=(12, 8, 8, 8)),
            (scrolled(*lines, STRETCH, gap=4, pad=(0, 0, 4, 0)), 1),
        )

    several = Combo(chosen, names, "Record to look at") if len(names) > 1 else None
    return column(heading("What the player gets"), several, (Rebuilt(chosen, build), 1))


def named_line(name: str, text: str) -> QWidget:
    title = paragraph(name, "muted")
    title.setAlignment(Qt.AlignmentFlag.AlignTop)
    return row((title, 1), (read_only_text(text, name), 2))
