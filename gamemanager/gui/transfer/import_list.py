"""Lists what an import would do to each thing, for the GM to look through and choose from."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.transfer import differences, import_plan
from gamemanager.app.transfer.import_plan import STATUSES, ImportChoice, ImportStatus
from gamemanager.app.transfer.merging.characters import MergeSide
from gamemanager.app.transfer.merging.merge_base import PartPath
from gamemanager.core.combat.state import Badge
from gamemanager.core.records.record_types import Named, Page
from gamemanager.core.text import counted, dotted, shortened
from gamemanager.core.value import replace
from gamemanager.formats.spreadsheet.columns import ColumnSet
from gamemanager.formats.spreadsheet.guessing.planned_sheet import PlannedSheet, column_at_fault
from gamemanager.formats.spreadsheet.import_rows import RowFault
from gamemanager.formats.spreadsheet.sheet_layout import GM_NOTES, SheetChoices
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.transfer import clashes
from gamemanager.gui.widgets.basics import Button, hint, paragraph
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.layout import (
    STRETCH,
    WidgetSlot,
    card,
    column,
    heading,
    row,
    scrolled,
    shown_when,
)
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

TONES: dict[ImportStatus, str] = {
    "conflict": "bad",
    "changed": "warning",
    "new": "good",
    "same": "muted",
}
LONGEST_SHOWN = 600
EVERYTHING, REMARKED, FAULTY = "all", "remarked", "faulty"


class ImportList:
    """Numbers the plan's changes from 0 up, and its rows with errors from -1 down."""

    def __init__(
        self,
        campaign: Campaign,
        columns: ColumnSet,
        plan: import_plan.ImportPlan,
        changed: Callable[[], None],
        correct: Callable[[PlannedSheet, SheetChoices], None],
    ) -> None:
        self._correct = correct
        self._campaign, self._columns, self._plan, self._changed = campaign, columns, plan, changed
        self.choices: dict[int, ImportChoice] = {n: c.safest for n, c in enumerate(plan.changes)}
        self.sides: dict[int, dict[PartPath, MergeSide]] = {}  # in each change's clashes
        self._view, self._detail = ListingView("In the file", self._describe), WidgetSlot()
        self._view.setSelectionMode(self._view.SelectionMode.ExtendedSelection)
        self._view.when_empty = "There is nothing to import."
        self._view.picked.connect(self._show_detail)
        self.shown = Bound.draft(EVERYTHING)
        self.shown.watch(self._list)
        self.widget = column(
            segments(self.shown, self._filters()),
            (row((self._view, 2), (self._detail, 3), gap=16), 1),
        )

    def take_focus(self) -> None:
        self._view.setFocus()

    def keep_choices(self, earlier: "ImportList") -> None:
        """Carries over what the GM chose before the plan was made again."""
        made = {
            (change.what, change.title, change.status): earlier.choices[number]
            for number, change in enumerate(earlier._plan.changes)
            if earlier.choices[number] != change.safest
        }
        for number, change in enumerate(self._plan.changes if made else ()):
            choice = made.get((change.what, change.title, change.status))
            self.choices[number] = choice if choice and choice in change.choices else change.safest
        self._show_detail()

    def _filters(self) -> dict[str, str]:
        everything, faults = self._plan.changes, len(self._plan.faults)
        counts = Counter(change.status for change in everything)
        remarked = sum(bool(change.remarks) for change in everything)
        return (
            {EVERYTHING: f"All {len(everything) + faults:,}"}
            | ({FAULTY: f"{faults:,} with errors"} if faults else {})
            | {s: f"{counts[s]:,} {words}" for s, words in STATUSES.items() if counts[s]}
            | ({REMARKED: f"{remarked:,} with remarks"} if remarked else {})
        )

    def _list(self, shown: str) -> None:
        everything, order = self._plan.changes, list(TONES)
        numbers = [
            number
            for number, change in enumerate(everything)
            if shown in (EVERYTHING, change.status) or (shown == REMARKED and change.remarks)
        ]
        numbers.sort(key=lambda number: order.index(everything[number].status))
        if shown in (EVERYTHING, FAULTY):
            numbers[:0] = (~number for number in range(len(self._plan.faults)))
        self._view.show_items(numbers, [0] if numbers else [])
        self._view.scrollToTop()
        self._show_detail()

    def _describe(self, number: int) -> Listing:
        if number < 0:
            fault = self._plan.faults[~number]
            where = dotted(fault.where[0].upper() + fault.where[1:], "Left out")
            return Listing(shortened(fault.name, 80) or "No name", where, (Badge("Error", "bad"),))
        change, choice = self._plan.changes[number], self.choices[number]
        remarks = counted(len(change.remarks), "remark") if change.remarks else ""
        badge = Badge(change.status.capitalize(), TONES[change.status])
        unsettled = len(change.merged.clashes) if change.merged and choice == "merge" else 0
        clashing = counted(unsettled, "clash", "clashes") if unsettled else ""
        folder = change.theirs.folder if isinstance(change.theirs, Page) else ""
        line = dotted(
            f"{change.what} in {folder}" if folder else change.what,
            change.choices[choice],
            clashing,
            remarks,
        )
        return Listing(change.title, line, (badge,), dim=choice == "leave")

    def _show_detail(self) -> None:
        picked = self._view.chosen()
        numbers = [number for number in picked if number >= 0]
        if picked and not numbers:
            self._detail.hold(self._fault_page(self._plan.faults[~picked[0]]))
            return
        chosen = [self._plan.changes[number] for number in numbers]
        made = {self.choices[n] for n in numbers if self._plan.changes[n].status != "same"}
        choice: Bound[Any] = Bound.draft(made.pop() if len(made) == 1 else None)
        options: dict[ImportChoice, str] = {}
        if len(chosen) == 1:
            options = chosen[0].choices if chosen[0].status != "same" else {}
            title, body = shortened(chosen[0].title, 80), self._particulars(numbers[0], choice)
        else:
            options = {"take": "Import them", "leave": "Leave them out"} if chosen else {}
            title, body = f"{len(chosen):,} selected" if chosen else "", column()
        choice.on_refresh(partial(self._choose, numbers, choice))
        buttons = segments(choice, options) if options else None
        mine = chosen[0].mine if len(chosen) == 1 else None
        name = RecordLink(
            mine.id if isinstance(mine, Named) else "", title, "title", in_panels=True
        )
        self._detail.hold(column(name, buttons, (body, 1)))

    def _choose(self, numbers: list[int], choice: Bound[ImportChoice | None]) -> None:
        for number in numbers:
            if choice.value and choice.value in self._plan.changes[number].choices:
                self.choices[number] = choice.value
        self._view.listings.redescribe()
        self._changed()

    def _particulars(self, number: int, choice: Bound[ImportChoice | None]) -> QWidget:
        change = self._plan.changes[number]
        told = ([(change.why, "bad")] if change.why else []) + [
            (r, "warning") for r in change.remarks
        ]
        cards = [
            card((paragraph(text), 1), tone=tone, pad=(12, 8, 8, 8)) for text, tone in told[:20]
        ]
        if change.merged:
            chooser = clashes.chooser(change.merged.clashes, self.sides.setdefault(number, {}))
            cards.insert(1, shown_when(choice, lambda now: now == "merge", chooser))
        found = differences.of(change, self._columns, campaign_time.calendar(self._campaign))
        if change.status == "same":
            table: QWidget = hint("The campaign has this just as the file does.")
        elif found:
            table = _table(found, change.mine is not None)
        else:
            table = hint("It differs in details that are not listed here." if change.mine else "")
        return scrolled(*cards, table, STRETCH, gap=8, pad=(0, 4, 4, 0))

    def _fault_page(self, fault: RowFault) -> QWidget:
        keep = None
        if found := column_at_fault(self._plan.sheets, fault):
            sheet, name = found[0], found[1].label
            choices = replace(sheet.choices, targets=sheet.choices.targets | {name: GM_NOTES})
            told = f"Keep all of “{shortened(name, 24)}” as text"
            keep = Button(told, partial(self._correct, sheet, choices))
        cause = paragraph(shortened(str(fault), LONGEST_SHOWN))
        return column(
            paragraph(shortened(fault.name, 80) or "No name", "title"),
            card((cause, 1), tone="bad", pad=(12, 8, 8, 8)),
            hint("This row is left out, and the rest can come in."),
            keep,
            STRETCH,
        )


def _table(found: list[differences.Difference], with_mine: bool) -> QWidget:
    frame = QWidget()
    grid = QGridLayout(frame)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(16)
    sides = ("Mine", "In the file") if with_mine else ("In the file",)
    for place, side in enumerate(sides, 1):
        grid.addWidget(heading(side), 0, place)
        grid.setColumnStretch(place, 2)
    grid.setColumnStretch(0, 1)
    for line, (what, *texts) in enumerate(found, 1):
        grid.addWidget(_cell(what, "muted"), line, 0)
        for place, text in enumerate(texts[-len(sides) :], 1):
            grid.addWidget(_cell(shortened(text, LONGEST_SHOWN) or "–"), line, place)
    return frame


def _cell(text: str, look: str = "") -> QWidget:
    cell = paragraph(text, look)
    cell.setAlignment(Qt.AlignmentFlag.AlignTop)
    return cell
