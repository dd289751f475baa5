"""Shows what an import would do, for the GM to look through and choose from."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.transfer import differences, exporting, import_plan, importing
from gamemanager.app.transfer.import_plan import STATUSES, ImportChoice, ImportStatus
from gamemanager.app.transfer.merging.characters import MergeSide
from gamemanager.app.transfer.merging.merge_base import PartPath
from gamemanager.core.combat.state import Badge
from gamemanager.core.records.record_types import Named, Page
from gamemanager.core.text import counted, dotted, listed, shortened
from gamemanager.gui.bound import Bound
from gamemanager.gui.pictures.storing import converted
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.record_links import RecordLink, openers
from gamemanager.gui.transfer import clashes
from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.dialogs import Panel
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
from gamemanager.gui.widgets.progress import ProgressPanel

KINDS = (
    "Records, sheets and pages "
    "(*.json *.gmsheet *.pdf *.csv *.tsv *.txt *.xlsx *.db *.md *.markdown)"
)
UNDONE = "Nothing has been imported."
TONES: dict[ImportStatus, str] = {
    "conflict": "bad",
    "changed": "warning",
    "new": "good",
    "same": "muted",
}
MOST_REMARKS, LONGEST_SHOWN = 4, 600
EVERYTHING, REMARKED = "all", "remarked"
MakePlan = Callable[[Campaign, Sequence[Path], importing.ProgressCallback], import_plan.ImportPlan]


def _plan(
    campaign: Campaign, paths: Sequence[Path], progress: importing.ProgressCallback
) -> import_plan.ImportPlan:
    return importing.plan(campaign, paths, progress, converted)


class ImportPreview:
    def __init__(
        self,
        window: BaseWindow,
        paths: Sequence[Path],
        go_to: Callable[[list[str]], None],
        make_plan: MakePlan = _plan,
    ) -> None:
        self._window, self._paths, self._go_to, self._make_plan = window, paths, go_to, make_plan
        self._campaign: Campaign = window.context.campaign
        with ProgressPanel(window, "Reading…", UNDONE) as progress:
            self._plan = plan = make_plan(self._campaign, paths, progress.reach)
        self._columns = exporting.columns(self._campaign.rulebook)
        self._choices: dict[int, ImportChoice] = {n: c.safest for n, c in enumerate(plan.changes)}
        self._sides: dict[
            int, dict[PartPath, MergeSide]
        ] = {}  # what is chosen in each change's clashes
        self._view, self._detail = ListingView("In the file", self._describe), WidgetSlot()
        self._view.setSelectionMode(self._view.SelectionMode.ExtendedSelection)
        self._view.when_empty = "There is nothing in it."
        self._view.picked.connect(self._show_detail)
        self._outcome = hint()
        shown = Bound.draft(EVERYTHING)
        shown.watch(self._list)
        remarks = [hint(shortened(remark, 600)) for remark in plan.remarks]
        content = column(
            segments(shown, self._filters()),
            *(
                remarks
                if len(remarks) <= MOST_REMARKS
                else [scrolled(*remarks, gap=2, pad=(0,) * 4)]
            ),
            (row((self._view, 2), (self._detail, 3), gap=16), 3),
            self._outcome,
        )
        title = f"Import {listed(plan.files) if len(paths) < 4 else counted(len(paths), 'file')}"
        idle = all(change.status == "same" for change in plan.changes)
        callbacks = {} if idle else {"Import": self._import}
        self.panel = Panel(
            window, title, content, callbacks, (980, 640), "Close" if idle else "Cancel", True
        )
        self._count()
        self._view.setFocus()

    def _filters(self) -> dict[str, str]:
        everything = self._plan.changes
        counts = Counter(change.status for change in everything)
        remarked = sum(bool(change.remarks) for change in everything)
        return (
            {EVERYTHING: f"All {len(everything):,}"}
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
        self._view.show_items(numbers, [0] if numbers else [])
        self._view.scrollToTop()
        self._show_detail()

    def _describe(self, number: int) -> Listing:
        change, choice = self._plan.changes[number], self._choices[number]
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
        numbers = self._view.chosen()
        chosen = [self._plan.changes[number] for number in numbers]
        made = {self._choices[n] for n in numbers if self._plan.changes[n].status != "same"}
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
                self._choices[number] = choice.value
        self._view.listings.redescribe()
        self._count()

    def _count(self) -> None:
        taken = sum(choice != "leave" for choice in self._choices.values())
        for button in self.panel.buttons:
            button.setEnabled(bool(taken))
        self._outcome.setText(
            f"{taken:,} of {len(self._choices):,} will be imported. One Undo takes them all back."
            if taken
            else "Nothing will change."
        )

    def _particulars(self, number: int, choice: Bound[ImportChoice | None]) -> QWidget:
        change = self._plan.changes[number]
        told = ([(change.why, "bad")] if change.why else []) + [
            (r, "warning") for r in change.remarks
        ]
        cards = [
            card((paragraph(text), 1), tone=tone, pad=(12, 8, 8, 8)) for text, tone in told[:20]
        ]
        if change.merged:
            chooser = clashes.chooser(change.merged.clashes, self._sides.setdefault(number, {}))
            cards.insert(1, shown_when(choice, lambda now: now == "merge", chooser))
        found = differences.of(change, self._columns, campaign_time.calendar(self._campaign))
        if change.status == "same":
            table: QWidget = hint("The campaign has this just as the file does.")
        elif found:
            table = _table(found, change.mine is not None)
        else:
            table = hint("It differs in details that are not listed here." if change.mine else "")
        return scrolled(*cards, table, STRETCH, gap=8, pad=(0, 4, 4, 0))

    def _import(self) -> None:
        plan, window = self._plan, self._window
        taken = [plan.changes[n] for n, choice in self._choices.items() if choice != "leave"]
        try:
            with ProgressPanel(self.panel, "Importing…", UNDONE, len(taken)) as progress:
                warning = import_plan.carry_out(
                    self._campaign, plan, self._choices, progress.step, self._sides
                )
        except import_plan.Outdated as problem:
            self.panel.hide()
            again = ImportPreview(window, self._paths, self._go_to, self._make_plan)
            again.panel.banner.report(problem)
            return
        kinds = Counter(
            "record" if isinstance(c.theirs, Named) and not c.source else c.what.lower()
            for c in taken
        )
        what = listed(counted(number, kind) for kind, number in kinds.most_common())
        arrived = [c.theirs for c in taken if isinstance(c.theirs, Named) and not c.theirs.trashed]
        if first := next(
            (each.id for each in reversed(arrived) if each.id in self._campaign.index), ""
        ):
            QTimer.singleShot(
                0, window, lambda: self._go_to([first])
            )  # once the banner has its room
        told = f"Imported {what}. Undo takes it back." if taken else UNDONE
        window.banner.tell(
            f"{told} {warning}".strip(),
            "bad" if warning else "good",
            openers(window.context, *(each.id for each in arrived if 1 < len(arrived) < 4)),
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
