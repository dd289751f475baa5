"""Builds the page of a weapon, armour, shield or other gear."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.indexing.record_index import a_to_z
from gamemanager.app.library import record_edits
from gamemanager.core.records.record_types import Item
from gamemanager.core.text import counted, listed, shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets.header import header, notes
from gamemanager.gui.sheets.tabs import Tab, cards_tab, tabs
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import Button, label, paragraph
from gamemanager.gui.widgets.layout import ColumnLayout, LayoutPart, Rebuilt, card, column, flow

MOST_CARRIERS = 8


def page(context: Context, item: Bound[Item]) -> QWidget:
    def holders(now: Item) -> list[str]:
        return [holder.title for holder in record_edits.outdated_holders(context.campaign, now)]

    def offer(now: Bound[Item]) -> QWidget | None:
        names = holders(now.value)
        if not names:
            return None
        who = listed(names) if len(names) < 4 else counted(len(names), "character")
        text = f"{who} {'carries' if len(names) == 1 else 'carry'} a copy that differs from this."
        update = Button(
            "Update the copies", lambda: record_edits.update_copies(context.campaign, now.value)
        )
        return card((paragraph(text), 1), update, tone="warning")

    pages = [
        Tab("figures", "Figures", partial(body, context, item)),
        Tab("card", "Card", partial(cards_tab, context, item)),
    ]
    top = header(context, item, label(item.value.kind.title(), "muted"))
    return column(
        top,
        (tabs(context, pages, "item tab"), 1),
        column(_carriers(context, item), Rebuilt(item, offer, holders), pad=(0, 0, 4, 12)),
        gap=0,
    )


def _carriers(context: Context, item: Bound[Item]) -> QWidget:
    def names(now: Item) -> list[tuple[str, str]]:
        return [(row.id, row.name) for row in a_to_z(context.campaign.index.holders_of(now.id))]

    def build(now: Bound[Item]) -> QWidget | None:
        found = names(now.value)
        links = [
            RecordLink(key, shortened(n, 32)).on_one_line() for key, n in found[:MOST_CARRIERS]
        ]
        more = len(found) - len(links)
        rest = label(f"and {more:,} more", "muted") if more else None
        line = flow(label("Carried by", "muted"), *links, rest, gap=12) if found else None
        return column(line, pad=(0, 8, 0, 0)) if line else None

    return Rebuilt(item, build, names)


def body(context: Context, item: Bound[Item]) -> QWidget:
    made = (each.item_panel(context, item) for each in context.shown if each.item_panel)
    panels: list[LayoutPart] = [panel for panel in made if panel]
    right = panels[1:2] or panels  # the second system has a column to itself
    return ColumnLayout([*(panel for panel in panels if panel not in right), notes(item)], right)
