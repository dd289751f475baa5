"""Says what dropping records on a character or an encounter will do, and tells when it is done."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.library import drops
from gamemanager.core.text import shortened
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import openers
from gamemanager.gui.widgets.basics import banner_of
from gamemanager.gui.widgets.dragging import RECORDS, Dragged, Landing


def on_record(
    window: QWidget, context: Context, target: str, dragged: Dragged, side: str = ""
) -> Landing | None:
    campaign = context.campaign
    if dragged.what != RECORDS or not drops.can_take(campaign, target, dragged.ids):
        return None
    entry = campaign.index[target]
    verb = "Add to" if entry.kind == "encounter" else "Give to"
    drop = partial(_drop, window, context, target, dragged, side)
    return Landing(f"{verb} {shortened(side or entry.name, 32)}", drop)


def _drop(window: QWidget, context: Context, target: str, dragged: Dragged, side: str) -> None:
    campaign = context.campaign
    warnings = drops.put_into(campaign, target, dragged.ids, side)
    entry = campaign.index[target]
    verb = "Added" if entry.kind == "encounter" else "Gave"
    told = f"{verb} {drops.called(campaign, dragged.ids)} to {shortened(entry.name)}."
    if banner := banner_of(window):
        tone = "bad" if warnings else "good"
        banner.tell(" ".join((told, *warnings)), tone, openers(context, target))
