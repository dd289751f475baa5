"""Shows a character's values of the GM's own fields: counters by the name, the rest in a tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import LONGEST_FIELD_TEXT, OwnField, SheetField
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import counted, shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import Button, MenuChoice, label, menu_button, tipped
from gamemanager.gui.widgets.inputs.choices import uncover_button
from gamemanager.gui.widgets.inputs.counter import counter
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    FLUSH,
    STRETCH,
    Rebuilt,
    card,
    column,
    flow,
    row,
    section,
    shown_when,
)

LONGEST_CAPTION = 22


def _values(campaign: Campaign, who: Character) -> list[SheetField]:
    return own_fields.on_sheet(campaign.rulebook.own_fields, who)


def _fields(campaign: Campaign, who: Character) -> list[OwnField]:
    return [each.field for each in _values(campaign, who)]


def _caption(field: OwnField) -> QWidget:
    short = shortened(field.name, LONGEST_CAPTION)
    return tipped(label(short, "muted"), field.name if short != field.name else "")


def _editor(
    campaign: Campaign, character: Bound[Character], field: OwnField, caption: QWidget | None = None
) -> QWidget:
    def get(who: Character) -> int | str:
        return own_fields.value_of(who, field)

    def put(who: Character, value: int | str) -> Character:
        return own_fields.with_value(campaign.rulebook.own_fields, who, field, value)

    if field.counter:
        return counter(character.via(lambda who: int(get(who)), put), field.name, caption)
    box = TextField(character.via(lambda who: str(get(who)), put), field.name)
    box.setPlaceholderText("")
    box.setMaxLength(LONGEST_FIELD_TEXT)
    return box


def counters(campaign: Campaign, character: Bound[Character]) -> QWidget:
    """Builds the row of public counters, which takes no room on a sheet that has none."""

    def public(who: Character) -> list[OwnField]:
        return [each for each in _fields(campaign, who) if each.counter and not each.gm_only]

    def build(now: Bound[Character]) -> QWidget | None:
        boxes = [_editor(campaign, now, each, _caption(each)) for each in public(now.value)]
        return column(flow(*boxes), pad=(0, 8, 0, 0)) if boxes else None

    return Rebuilt(character, build, public, reusable=True)


def details(campaign: Campaign, character: Bound[Character]) -> QWidget:
    """Builds the other fields, and the way to add one. GM-only ones are covered until asked for."""
    is_uncovered = False

    def build(now: Bound[Character]) -> QWidget:
        def add() -> None:
            from gamemanager.gui.own_fields import field_form  # few sheets need it

            field_form.ask_for_new(whole, campaign, character)

        def remember(on: bool) -> None:
            nonlocal is_uncovered
            is_uncovered = on

        adding = tipped(
            Button("+ Field", add, "add"), "Add a text field or a counter, such as cash"
        )
        adding.setAccessibleName("Add a field")
        if not (fields := _fields(campaign, now.value)):
            return row(adding, STRETCH)
        editing = menu_button("Edit fields", lambda: _choices(whole, campaign, character), "flat")
        texts = [each for each in fields if not (each.counter or each.gm_only)]
        parts = [_grid(campaign, now, texts)] if texts else []
        if hidden := [each for each in fields if each.gm_only]:
            showing = Bound.draft(is_uncovered)
            showing.watch(remember)
            count = label(counted(len(hidden), "GM-only field"))
            parts.append(card(count, STRETCH, uncover_button(showing, "The GM-only fields")))
            parts.append(shown_when(showing, bool, _grid(campaign, now, hidden)))
        return section("Details", *parts, row(adding, editing, STRETCH))

    whole: QWidget = Rebuilt(character, build, partial(_fields, campaign))
    return whole


def _grid(campaign: Campaign, character: Bound[Character], fields: list[OwnField]) -> QWidget:
    frame = QWidget()
    grid = QGridLayout(frame)
    grid.setContentsMargins(*FLUSH)
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(1, 1)
    for place, field in enumerate(fields):
        grid.addWidget(_caption(field), place, 0)
        grid.addWidget(editor := _editor(campaign, character, field), place, 1)
        if field.counter:
            grid.setAlignment(editor, Qt.AlignmentFlag.AlignLeft)
    return frame


def _choices(parent: QWidget, campaign: Campaign, character: Bound[Character]) -> list[MenuChoice]:
    from gamemanager.app.own_fields import field_definitions  # few sheets need these
    from gamemanager.gui.own_fields import field_form

    values = _values(campaign, character.value)

    def move(each: SheetField, by: int) -> Callable[[], None] | None:
        """Moves a field past the next one that is shown together with it, if there is one."""
        field, shared = each.field, campaign.rulebook.own_fields
        order = [*shared] if each.shared else [v.field for v in values]
        like = [
            v.field
            for v in values
            if (v.shared, v.field.gm_only) == (each.shared, field.gm_only)
            if field.gm_only or v.field.counter == field.counter
        ]
        if not 0 <= (place := like.index(field) + by) < len(like):
            return None
        by = order.index(like[place]) - order.index(field)
        if each.shared:
            return partial(field_definitions.move, campaign, field.id, by)
        return lambda: character.edit(
            lambda who: field_definitions.moved_on_one_sheet(campaign, who, field.id, by)
        )

    def of(each: SheetField) -> list[MenuChoice]:
        field, sheet = each.field, None if each.shared else character
        found: list[MenuChoice] = [
            (
                "Rename or change…",
                lambda: field_form.ask_for_change(parent, campaign, field, sheet),
            ),
            ("Move earlier", move(each, -1)),
            ("Move later", move(each, 1)),
            ("", None),
        ]
        if each.shared:
            remove = partial(field_form.remove_from_every_sheet, parent, campaign, field)
            return [*found, ("Remove from every sheet", remove)]
        share = partial(field_form.on_every_sheet, parent, campaign, field_definitions.add, field)
        return [
            *found,
            ("Put on every sheet", share),
            (
                "Remove",
                lambda: character.edit(
                    lambda who: field_definitions.without(campaign, who, field.id)
                ),
            ),
        ]

    return [(each.field.name, of(each)) for each in values]
