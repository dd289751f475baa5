"""Carries out a click on a link, dice, a clue or a read-aloud box."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.journal.free_rolls import roll_or_note
from gamemanager.app.notebook import links
from gamemanager.app.notebook.exhibits import PassageExhibit
from gamemanager.app.notebook.found_clues import toggle_clue
from gamemanager.app.notebook.link_targets import create_target, kind_in_path
from gamemanager.app.notebook.templates import TEMPLATES
from gamemanager.core.markdown.link_names import target_parts
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import PageTemplate
from gamemanager.core.text import shortened
from gamemanager.gui.random_tables.results import ResultView, roll_in_window
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Callback, paragraph
from gamemanager.gui.widgets.layout import column
from gamemanager.printing.markdown.pieces import ClickTarget


def _told(text: str) -> QWidget:
    told = paragraph(text, "strong")
    told.setAccessibleName(text)
    return told


def _roll_table(view: QWidget, context: Context, table_id: str) -> QWidget | None:
    if not (result := roll_in_window(view, context, table_id)):
        return None
    shown = ResultView(context, "", "reading")
    shown.show_result(result)
    return column(shown)


# For the kinds whose links do something other than open them. Each is given the record's id, and
# returns the result to show beside the link.
LINK_ACTIONS: dict[str, Callable[[QWidget, Context, str], QWidget | None]] = {"table": _roll_table}


def destination(context: Context, spot: ClickTarget) -> str:
    """Returns the id of the record that a link leads to, or an empty text if there is none."""
    campaign = context.campaign
    if spot.kind == "record":
        return spot.owner
    source = campaign.get(spot.owner) if spot.kind == "link" else None
    place = links.follow(campaign, source, spot.text) if source else None
    return place.id if place else ""


def creators(context: Context, spot: ClickTarget) -> list[tuple[str, Callback, str]]:
    """Returns the names, functions and icons of what a link to nothing can become, best first."""

    def create(kind: str, template: PageTemplate = "plain") -> None:
        source = context.campaign.read(spot.owner)
        context.open_record(create_target(context.campaign, source, spot.text, kind, template).id)

    def record(kind: str) -> tuple[str, Callback, str]:
        return KINDS[kind].title, partial(create, kind), KINDS[kind].icon

    if kind := kind_in_path(spot.text):
        return [record(kind)]
    page, *others = (
        (spec.name.capitalize(), partial(create, "page", key), spec.icon)
        for key, spec in TEMPLATES.items()
    )
    if target_parts(spot.text).folder:  # only a page can be in a folder of the GM's own
        return [page, *others]
    kinds = (kind for kind in KINDS if kind not in ("page", "npc", "evening", "shield"))
    return [page, record("npc"), *others, *map(record, kinds)]


def carry_out(
    view: QWidget, context: Context, spot: ClickTarget, go_to: Callable[[str, str], None]
) -> QWidget | None:
    """Returns any result to show. `go_to` opens a record, by its id, at an anchor."""
    campaign = context.campaign
    if spot.kind == "dice":
        return _told(roll_or_note(campaign, spot.text, context.chance).text)
    if spot.kind == "clue":
        toggle_clue(campaign, spot.owner, spot.start)
    elif spot.kind == "read":
        context.players.show(PassageExhibit(spot.owner, spot.start, spot.end))
    elif spot.kind == "web":
        QApplication.clipboard().setText(spot.text)
        return _told(f"Copied, to paste into a browser: {shortened(spot.text, 80)}")
    elif not (found := destination(context, spot)):
        creators(context, spot)[0][1]()
    elif spot.kind == "link" and (act := LINK_ACTIONS.get(campaign.index[found].kind)):
        return act(view, context, found)
    else:
        go_to(found, spot.anchor)
    return None
