"""Builds the page that lists the fields that a GM has put on every sheet."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.own_fields import field_definitions
from gamemanager.core.records.own_fields import OwnField
from gamemanager.core.text import listed
from gamemanager.gui.bound import Bound
from gamemanager.gui.own_fields import field_form
from gamemanager.gui.widgets.basics import Button, hint, label, paragraph, remover, tipped
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.inputs.fields import ParsedField
from gamemanager.gui.widgets.layout import FLUSH, STRETCH, Rebuilt, card, column, row, scrolled


def page(subject: Bound[Campaign]) -> QWidget:
    campaign = subject.value

    def fields(now: Campaign) -> list[str]:
        return [each.id for each in now.rulebook.own_fields]

    def cards(now: Bound[Campaign]) -> QWidget:
        found = [_card(now, field) for field in campaign.rulebook.own_fields]
        nothing = "None yet. A field for one sheet alone is added on that sheet, beside its notes."
        return column(*found, gap=4) if found else hint(nothing)

    def offers(now: Campaign) -> list[tuple[str, str]]:
        offered = ((r, field_definitions.offered(now, r)) for r in now.rulebook.shown)
        return [(r.key, listed(each.name for each in some)) for r, some in offered if some]

    def offer(key: str, names: str) -> QWidget:
        ruleset = campaign.rulebook.ruleset(key)
        add = partial(
            field_form.on_every_sheet, adding, campaign, field_definitions.add_offered, ruleset
        )
        button = Button(f"Add the set for {ruleset.name}", add)
        return card((paragraph(f"{names}.", "muted"), 1), button, pad=(12, 8, 8, 8))

    adding: Button = Button(
        "Add a field", lambda: field_form.ask_for_new(adding, campaign), "primary", icon="plus"
    )
    return scrolled(
        Rebuilt(subject, cards, fields),
        row(adding, STRETCH),
        Rebuilt(subject, lambda now: column(*(offer(*each) for each in offers(campaign))), offers),
        pad=FLUSH,
    )


def _card(subject: Bound[Campaign], field: OwnField) -> QWidget:
    campaign = subject.value

    def read(now: Campaign) -> OwnField:
        return next((each for each in now.rulebook.own_fields if each.id == field.id), field)

    def write(now: Campaign, wanted: OwnField) -> Campaign:
        field_form.on_every_sheet(name, now, field_definitions.change, wanted)
        return now

    def mover(word: str, by: int, end: int) -> Button:
        move = partial(field_definitions.move, campaign, field.id, by)
        button = tipped(Button("", move, "flat", icon=f"arrow-{word}"), f"Move {word}")
        button.setEnabled(campaign.rulebook.own_fields[end].id != field.id)
        return button

    bound = subject.via(read, write)
    name = ParsedField(bound.part(lambda v: v.name), "Field’s name", str, look="strong")
    holds = label("Counter" if field.counter else "Text", "muted")
    holds.setMinimumWidth(holds.fontMetrics().horizontalAdvance("Counter") + 8)
    sheets = Combo(bound.part(lambda v: v.kinds), field_form.SHEETS, "Sheets")
    sheets.setMinimumContentsLength(15)
    seen_by = Combo(bound.part(lambda v: v.gm_only), {False: "Public", True: "GM only"}, "Seen by")
    seen_by.setMinimumContentsLength(8)
    up, down = mover("up", -1, 0), mover("down", 1, -1)
    remove = remover(
        "this field", lambda: field_form.remove_from_every_sheet(name, campaign, bound.value)
    )

    def name_controls(called: str) -> None:
        sheets.setAccessibleName(f"Sheets with {called}")
        seen_by.setAccessibleName(f"Who sees {called}")
        up.setAccessibleName(f"Move {called} up")
        down.setAccessibleName(f"Move {called} down")
        remove.setAccessibleName(f"Remove {called}")

    bound.part(lambda v: v.name).watch(name_controls)
    return card((name, 1), holds, sheets, seen_by, row(up, down, remove, gap=0), pad=(8, 4, 4, 4))
