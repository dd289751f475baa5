"""Builds the steps and controls that more than one rule system uses."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from gamemanager.app.making.drafts import CharacterDraft, rolled_name
from gamemanager.core.records import inventory
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import ITEM_KINDS, OLDEST, Character, Item
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import dotted, name_order
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.making_plan import MakingStep
from gamemanager.gui.widgets.basics import MenuChoice, hint, menu_button
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.inputs.fields import ParsedField, number_parser
from gamemanager.gui.widgets.inputs.text_boxes import NotesField, TextField
from gamemanager.gui.widgets.layout import STRETCH, column, flow, row, section


def character_of(draft: Bound[CharacterDraft]) -> Bound[Character]:
    return draft.part(lambda v: v.character)


def on_character(
    change: Callable[[Character], Character],
) -> Callable[[CharacterDraft], CharacterDraft]:
    return lambda draft: replace(draft, character=change(draft.character))


def prompted_field(text: Bound[str], name: str, prompt: str) -> QWidget:
    field = TextField(text, name)
    field.setPlaceholderText(prompt)
    return field


def age_field(character: Bound[Character]) -> QWidget:
    def parse(text: str) -> int | None:
        return number_parser(0, OLDEST)(text) if text.strip() else None

    age = character.part(lambda v: v.age)
    field = ParsedField(age, "Age", parse, lambda n: "" if n is None else str(n), "", "Years")
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("0") * 10)
    return field


def suggestion_chips(chosen: Bound[tuple[str, ...]], offered: Iterable[str]) -> QWidget:
    return flow(*(toggle(chosen.has(each), each) for each in dict.fromkeys(offered)), gap=4)


def gear_summary(who: Character) -> str:
    return ", ".join(inventory.titled(copy) for copy in who.inventory)


def catalogue_button(
    context: Context, ruleset: Ruleset[Any], character: Bound[Character]
) -> QWidget:
    """Builds a menu of the campaign's gear, for someone who does not know what to ask for."""
    campaign = context.campaign

    def offer(item: Item) -> MenuChoice:
        line = campaign.rulebook.summary_under(ruleset, item).line
        return dotted(item.title, line), partial(character.edit, partial(inventory.give, item=item))

    def choices() -> Iterator[MenuChoice]:
        for kind in ITEM_KINDS:
            found = campaign.readable(campaign.index.of_kinds([kind]))
            items = sorted(
                (each for each in found if isinstance(each, Item)),
                key=lambda each: name_order(each.title),
            )
            yield KINDS[kind].title, [offer(each) for each in items] or None

    return row(menu_button("Choose from the catalogue", choices), STRETCH)


def identity_step(context: Context, examples: str, role_hint: str) -> MakingStep:
    """Returns a first step for a system that has no tables of its own for who someone is."""

    def build(draft: Bound[CharacterDraft]) -> QWidget:
        who = character_of(draft)
        notes = NotesField(who.part(lambda v: v.notes), "Description", 5)
        notes.setPlaceholderText("How they look, where they come from and what they want")
        role = prompted_field(who.part(lambda v: v.role), "Role", f"Such as {examples}")
        return column(
            section("Name", prompted_field(who.part(lambda v: v.name), "Name", "Type or roll one")),
            section("Role", role, hint(role_hint)),
            section("Age", age_field(who)),
            section("Description", notes),
            gap=16,
        )

    return MakingStep(
        "Who they are",
        "Only the name is needed. A few details give you something to play from, and the rest "
        "can come out at the table.",
        build,
        on_character(lambda who: replace(who, name=rolled_name(context.campaign, context.chance))),
        lambda who: dotted(who.name.strip(), who.role) if who.name.strip() else "",
        names=True,
    )
