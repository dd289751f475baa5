"""Lists what the players have and have not found, page by page."""

from collections.abc import Iterable, Iterator
from typing import Any

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook.clues import all_clues
from gamemanager.core.markdown import tree
from gamemanager.core.records.record_types import Record
from gamemanager.core.text import counted, dotted
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.reading.backlinks import icon_of
from gamemanager.gui.notebook.reading.live_surroundings import LiveSurroundings, readable_blocks
from gamemanager.gui.notebook.reading.live_view import LiveView
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import paragraph
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.layout import STRETCH, column, row
from gamemanager.printing.markdown.surroundings import InPlace, Surroundings

NO_CLUES = "No clues yet. Each line with a tick box, in a page or in any notes, is a clue."
_FILTERS = {"All": None, "Not found": False, "Found": True}


class _ByRecord(Surroundings):
    """Shows, in place of an embed of a record's id, those of its clues that are listed."""

    def __init__(self, campaign: Campaign, listed: dict[str, tuple[Record, set[int]]]) -> None:
        self._campaign, self._listed = campaign, listed

    def blocks(self) -> Iterator[tree.Block]:
        for key in self._listed:
            yield tree.Paragraph(0, 0, (tree.Link("", tree.PLAIN, key, embeds=True),))

    def embedded(self, link: tree.Link) -> InPlace:
        record, boxes = self._listed[link.target]
        blocks = tree.walk(readable_blocks(record))
        tasks = [b for b in blocks if isinstance(b, tree.ListItem) and b.ticked is not None]
        items = tuple(_first_line(task) for task in tasks if task.box in boxes)
        found = sum(bool(task.ticked) for task in tasks)
        return InPlace(
            dotted(record.title, f"{found} of {len(tasks)} found"),
            [tree.ItemList(0, 0, items)],
            LiveSurroundings.of(self._campaign, record),
            icon_of(record),
        )


def _first_line(task: tree.ListItem) -> tree.ListItem:
    return replace(task, blocks=tuple(b for b in task.blocks[:1] if isinstance(b, tree.Paragraph)))


def clue_page(context: Context, changes: Bound[Any]) -> QWidget:
    """Builds the page, which is listed again whenever `changes` is refreshed."""
    campaign, view, total = context.campaign, LiveView(context), paragraph(look="muted")
    view.setAccessibleName("Clues")
    wanted: Bound[bool | None] = Bound.draft(None)
    seen: set[tuple[str, int]] = set()  # so that a clue stays under the pointer once it is ticked

    def show() -> None:
        every, listed = all_clues(campaign), {}
        for record, clues in every:
            seen.update((record.id, c.box) for c in clues if wanted.value in (None, c.found))
            if boxes := {c.box for c in clues if (record.id, c.box) in seen}:
                listed[record.id] = record, boxes
        states = [clue.found for _, clues in every for clue in clues]
        told = f"The players have found {sum(states):,} of {counted(len(states), 'clue')}."
        total.setText(told if states else NO_CLUES)
        around = _ByRecord(campaign, listed)

        def source() -> tuple[Iterable[tree.Block], Surroundings]:
            return around.blocks(), around

        view.show_source(source)

    def refilter(_: object) -> None:
        seen.clear()
        view.forget()
        show()

    def chip(name: str, state: bool | None) -> QWidget:
        return toggle(wanted.via(lambda now: now == state, lambda now, on: state), name)

    wanted.watch(refilter)
    changes.on_refresh(show)
    chips = row(*(chip(*each) for each in _FILTERS.items()), STRETCH)
    return column(paragraph("Clues", "title"), total, chips, (view, 1))
