"""Shows what links to a record. Markdown is loaded only if something does."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkPlace
from gamemanager.app.notebook.link_targets import backlink_stamp
from gamemanager.app.notebook.templates import TEMPLATES
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Page, Record
from gamemanager.core.text import shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, hint, label, menu_button, tipped
from gamemanager.gui.widgets.key_groups import key_group
from gamemanager.gui.widgets.layout import Rebuilt, column, flow, heading

MOST_IN_A_LINE, MOST_IN_A_PANE, LONGEST_NAME = 4, 10, 24


def icon_of(record: Record) -> str:
    return TEMPLATES[record.template].icon if isinstance(record, Page) else KINDS[record.kind].icon


def _icon_at(campaign: Campaign, place: LinkPlace) -> str:
    return icon_of(record) if (record := campaign.get(place.id)) else ""


def _buttons(context: Context, record: Record, most: int) -> list[Button]:
    if not backlink_stamp(context.campaign, record):
        return []
    from gamemanager.app.notebook import links

    found, buttons = links.backlinks(context.campaign, record), []
    for source, lines in found[:most]:
        button = Button(
            shortened(source.name, LONGEST_NAME),
            partial(context.open_record, source.id),
            "link",
            icon=_icon_at(context.campaign, source),
        )
        button.setAccessibleName(f"Linked from {source.name}")
        buttons.append(tipped(button, "\n".join((source.name, *lines[:3]))))
    if rest := [(e.source.name, partial(context.open_record, e.source.id)) for e in found[most:]]:
        buttons.append(menu_button(f"{len(rest):,} more", lambda: rest, "flat"))
    return buttons


def backlink_line(context: Context, record: Bound[Any]) -> QWidget:
    """Builds a line for the top of a record's page, which is hidden if nothing links to it."""

    def build(now: Bound[Record]) -> QWidget | None:
        buttons = _buttons(context, now.value, MOST_IN_A_LINE)
        return flow(label("Linked from", "muted"), *buttons, gap=4) if buttons else None

    return Rebuilt(record, build, partial(backlink_stamp, context.campaign), reusable=True)


def backlink_section(context: Context, record: Bound[Any]) -> QWidget:
    def build(now: Bound[Record]) -> QWidget:
        buttons = _buttons(context, now.value, MOST_IN_A_PANE)
        return key_group(column(*buttons, gap=4)) if buttons else hint("Nothing links here yet.")

    stamp = partial(backlink_stamp, context.campaign)
    return column(heading("Linked from"), Rebuilt(record, build, stamp, reusable=True))
