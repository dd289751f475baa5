"""Asks what a field is called, what it holds, which sheets have it and who may see it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library.record_edits import ReportProgress
from gamemanager.app.own_fields import field_definitions
from gamemanager.core.records.own_fields import OwnField
from gamemanager.core.records.record_types import CHARACTER_KINDS, Character, CharacterKind
from gamemanager.core.text import listed
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.bulk_progress import bulk_progress
from gamemanager.gui.widgets.basics import Button, banner_of, hint, tipped
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.layout import column, labelled

T = TypeVar("T")
Kinds = tuple[CharacterKind, ...]
SHEETS: dict[Kinds, str] = {
    CHARACTER_KINDS: "Every sheet",
    ("agent", "npc"): "Agents and NPCs",
    ("agent",): "Agents",
}
SEEN_BY = {False: "Everyone", True: "GM only"}
_ONE_SHEET: Kinds = ()
_BLANK = OwnField(id="", name="")


def on_every_sheet(
    parent: QWidget,
    campaign: Campaign,
    change: Callable[[Campaign, T, ReportProgress], object],
    subject: T,
) -> None:
    """Makes a change to the campaign's fields, and shows its progress if there are many sheets."""
    with bulk_progress(parent.window(), campaign, "Changing every sheet…") as progress:
        change(campaign, subject, progress.reach)


def ask_for_new(parent: QWidget, campaign: Campaign, sheet: Bound[Character] | None = None) -> None:
    """Adds a field to every sheet or, given a sheet, perhaps to that one alone."""
    draft, name = Bound.draft(_BLANK), LineEdit("Field’s name", placeholder="Cash, XP, Home town…")
    sheets = SHEETS
    if sheet:
        sheets = {kinds: text for kinds, text in SHEETS.items() if sheet.value.kind in kinds}
        sheets[_ONE_SHEET] = "This sheet only"

    def add() -> None:
        wanted = replace(draft.value, name=name.text())
        if sheet and wanted.kinds == _ONE_SHEET:
            sheet.set(field_definitions.on_one_sheet(campaign, sheet.value, wanted))
        else:
            on_every_sheet(panel, campaign, field_definitions.add, wanted)

    def add_set(key: str) -> None:
        on_every_sheet(
            panel, campaign, field_definitions.add_offered, campaign.rulebook.ruleset(key)
        )
        panel.accept()

    holds = segments(draft.part(lambda v: v.counter), {False: "Text", True: "A counter"})
    offers = [
        column(
            tipped(Button(f"Add the set for {ruleset.name}", partial(add_set, ruleset.key)), names),
            hint(names),
            gap=4,
            pad=(0, 8, 0, 0),
        )
        for ruleset in campaign.rulebook.shown
        if (names := listed(each.name for each in field_definitions.offered(campaign, ruleset)))
    ]
    content = column(
        labelled("Name", (name, 1)),
        labelled("Holds", (holds, 1)),
        labelled("On", (segments(draft.part(lambda v: v.kinds), sheets), 1)),
        _seen_by(draft),
        *(offers if sheet else ()),
    )
    panel = Panel(parent, "Add a field", content, {"Add": add}, (580, 0), modal=True)
    name.setFocus()


def ask_for_change(
    parent: QWidget, campaign: Campaign, field: OwnField, sheet: Bound[Character] | None = None
) -> None:
    """Changes one of the campaign's fields or, given a sheet, one that the sheet has to itself."""
    draft, name = Bound.draft(field), LineEdit("Field’s name")
    name.setText(field.name)

    def change() -> None:
        wanted = replace(draft.value, name=name.text())
        if sheet:
            sheet.set(field_definitions.on_one_sheet(campaign, sheet.value, wanted))
        else:
            on_every_sheet(name, campaign, field_definitions.change, wanted)

    sheets = None if sheet else segments(draft.part(lambda v: v.kinds), SHEETS)
    content = column(
        labelled("Name", (name, 1)),
        labelled("On", (sheets, 1)) if sheets else None,
        _seen_by(draft),
    )
    Panel(parent, f"Change {field.name}", content, {"Change": change}, (500, 0), modal=True)
    name.setFocus()
    name.selectAll()


def _seen_by(draft: Bound[OwnField]) -> QWidget:
    return labelled("Seen by", (segments(draft.part(lambda v: v.gm_only), SEEN_BY), 1))


def remove_from_every_sheet(parent: QWidget, campaign: Campaign, field: OwnField) -> None:
    banner = banner_of(parent)
    on_every_sheet(parent, campaign, field_definitions.remove, field)
    if banner:
        banner.tell(
            f"Removed {field.name} and its values from every sheet. Edit › Undo brings them back."
        )
