"""Builds the editor for what a character carries, wears and wields."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.library import new_gear, search
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import ITEM_KINDS, MOST_OF_ONE, Carried, Character, Item
from gamemanager.core.value import drop_at
from gamemanager.gui.bound import Bound
from gamemanager.gui.sheets import item
from gamemanager.gui.sheets.new_gear import offer
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.shell.term_tips import TermTips
from gamemanager.gui.widgets.basics import (
    Button,
    MenuChoice,
    hint,
    name_remover,
    remover,
    tipped,
)
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import suggest, toggle
from gamemanager.gui.widgets.inputs.fields import EntryLine, number_parser, stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    card,
    column,
    flow,
    labelled,
    row,
    scrolled,
    section,
    shown_when,
)
from gamemanager.gui.widgets.links import with_context_menu
from gamemanager.gui.widgets.lists.card_list import CardList

NEW = "(new)"  # after a name, for gear that is not in the catalogue yet
USE = {"weapon": ("In hand", "Wield"), "armour": ("Worn", "Wear"), "shield": ("On arm", "Take up")}


class InventoryEditor:
    """Edits an inventory. A rule system supplies each item's summary `line` and `details`."""

    def __init__(
        self,
        context: Context,
        character: Bound[Character],
        line: Callable[[Carried], str],
        details: Callable[[Bound[Carried]], QWidget | None],
    ) -> None:
        self._context, self._character = context, character
        self._line, self._details = line, details

    def widget(self, title: str = "Carried") -> QWidget:
        copies = CardList(self._character.part(lambda v: v.inventory), self._card, lambda c: c.id)
        self._entry = suggest(EntryLine("Add gear…", self._add), self._names)
        TermTips(copies, lambda _: self._context.campaign.rulebook.terms())
        return section(title, copies, self._entry)

    def _names(self, text: str) -> list[str]:
        rows = self._context.campaign.index.of_kinds(ITEM_KINDS)
        count, name = _counted(rows, text)
        campaign = self._context.campaign
        found = [row.name for row in new_gear.matches(campaign, name)]
        if not found:
            found = [*(row.name for row in new_gear.near_matches(campaign, name)), f"{name} {NEW}"]
        return [f"{count} {each}".strip() for each in found]

    def _add(self, text: str) -> None:
        campaign = self._context.campaign
        count, name = _counted(campaign.index.of_kinds(ITEM_KINDS), text)
        number = number_parser(1, MOST_OF_ONE)(count or "1")

        def give(found: Item) -> None:
            self._character.set(inventory.give(self._character.value, found, number))

        if found := new_gear.find(campaign, name):
            give(found)
        else:
            offer(self._entry, campaign, name.removesuffix(NEW).strip() or name, give)

    def _card(self, copies: Bound[inventory.Inventory], index: int) -> QWidget:
        copy, unfolded = copies.at(index), Bound.draft(False)
        name, line = RecordLink(""), hint()

        def show(now: Carried) -> None:
            name.setText(now.item.title + (f" ×{now.count}" if now.count != 1 else ""))
            name.record_id = now.item.id
            more.setAccessibleName(f"More about {now.item.title}")
            name_remover(remove, now.item.title)

        def summary(now: Carried) -> str:
            return self._line(now) or plain_notes(now.item).partition("\n")[0] or "Gear"

        def switch(now: Bound[inventory.Inventory]) -> QWidget | None:
            in_use = now.via(
                lambda all_: all_[index].equipped,
                lambda all_, on: inventory.equip(all_, all_[index].id, on),
            )
            words = USE.get(now.value[index].item.kind)
            return toggle(in_use, words[0], "state", words[1]) if words else None

        more = tipped(toggle(unfolded, "▴", "flat", "▾"), "Number, ammunition and changes")
        remove = remover("", partial(copies.edit, partial(drop_at, index=index)))
        copy.watch(show)
        copy.derived(summary).watch(line.setText)  # it may depend on the bearer too
        top = row(
            (column(name, line, gap=0), 1),
            Rebuilt(copies, switch, lambda all_: all_[index].item.kind, reusable=True),
            more,
            remove,
            gap=4,
        )
        folded = Rebuilt(
            copy,
            lambda c: self._more(c) if unfolded.value else None,
            lambda _: unfolded.value,
            reusable=True,
        )
        unfolded.on_refresh(copy.refresh)
        whole = card(column(top, folded), pad=(12, 6, 4, 6))

        def choices() -> list[MenuChoice]:
            now, words = copy.value, USE.get(copy.value.item.kind)
            use = partial(inventory.equip, copy_id=now.id, equipped=not now.equipped)
            return [
                name.as_choice("Open in the library"),
                (
                    "Put away" if now.equipped else words[1] if words else "",
                    partial(copies.edit, use),
                ),
                ("Change this copy…", partial(self._change, whole, copy.part(lambda v: v.item))),
                ("Remove", partial(copies.edit, partial(drop_at, index=index))),
            ]

        return with_context_menu(whole, choices)

    def _source(self, copy: Carried) -> Item | None:
        source = self._context.campaign.get(copy.item.id)
        return source if isinstance(source, Item) and inventory.is_outdated(copy, source) else None

    def _more(self, copy: Bound[Carried]) -> QWidget:
        change = Button("Change this copy…")
        change.clicked.connect(lambda: self._change(change, copy.part(lambda v: v.item)))
        update = Button(
            "Update from the catalogue",
            lambda: copy.part(lambda v: v.item).edit(lambda own: self._source(copy.value) or own),
        )
        return column(
            labelled(
                "Number", stepper(copy.part(lambda v: v.count), "Number", 0, MOST_OF_ONE), STRETCH
            ),
            self._details(copy),
            flow(change, shown_when(copy, self._source, update)),
        )

    def _change(self, parent: QWidget, own: Bound[Item]) -> None:
        draft = Bound.draft(own.value)
        name = section("Name", TextField(draft.part(lambda v: v.name), "Name"))
        content = scrolled(name, item.body(self._context, draft), pad=(0, 0, 4, 0))
        title = f"{self._character.value.title}’s own {own.value.title}"
        Panel(
            parent, title, content, {"Apply": lambda: own.set(draft.value)}, (860, 660), modal=True
        )


def _counted(rows: list[IndexEntry], text: str) -> tuple[str, str]:
    """Splits “3 frag” into its count and its name, unless the number is part of the name."""
    first, _, rest = text.strip().partition(" ")
    is_count = first.isdecimal() and rest and not search.exactly_named(rows, text)
    return (first, rest) if is_count else ("", text.strip())
