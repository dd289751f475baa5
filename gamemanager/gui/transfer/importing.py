"""Shows what an import would do, for the GM to look through and choose from."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QTabWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.transfer import exporting, import_plan, importing
from gamemanager.app.transfer.spreadsheets.corrections import Corrections
from gamemanager.core.errors import Problem
from gamemanager.core.garbage import no_full_collections
from gamemanager.core.records.record_types import Named
from gamemanager.core.text import counted, listed, shortened
from gamemanager.formats.spreadsheet.guessing.planned_sheet import PlannedSheet
from gamemanager.formats.spreadsheet.guessing.remembered import RememberedSheets
from gamemanager.formats.spreadsheet.sheet_layout import SheetChoices
from gamemanager.gui.pictures.storing import converted
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.bulk_progress import bulk_progress
from gamemanager.gui.shell.record_links import openers
from gamemanager.gui.transfer.import_list import FAULTY, ImportList
from gamemanager.gui.transfer.sheet_layouts import SheetLayouts, encoding_chooser
from gamemanager.gui.widgets.basics import Button, paragraph, set_shown
from gamemanager.gui.widgets.dialogs import Panel, with_text
from gamemanager.gui.widgets.layout import (
    WidgetSlot,
    column,
    row,
    scrolled,
)
from gamemanager.gui.widgets.progress import ProgressPanel

KINDS = (
    "Records, sheets and pages "
    "(*.json *.gmsheet *.pdf *.csv *.tsv *.txt *.xlsx *.xls *.ods *.db *.md *.markdown)"
)
READING, UNDONE = "Reading…", "Nothing has been imported."
REMEMBERED = "import_layouts"  # the preference that holds the GM's corrections
MOST_REMARKS = 4
MANY = 1000  # records, which take long enough to show progress from the start
MakePlan = Callable[[Campaign, Sequence[Path], importing.ProgressCallback], import_plan.ImportPlan]
K = TypeVar("K")
V = TypeVar("V")


class ImportPreview:
    @no_full_collections()
    def __init__(
        self,
        window: BaseWindow,
        paths: Sequence[Path],
        go_to: Callable[[list[str]], None],
        make_plan: MakePlan | None = None,
        corrections: Corrections | None = None,
    ) -> None:
        self._window, self._paths, self._go_to, self._make_plan = window, paths, go_to, make_plan
        self._campaign: Campaign = window.context.campaign
        self._corrections = corrections = corrections or Corrections()
        stored = window.context.preferences.get(REMEMBERED, dict[str, object]())
        corrections.in_window, corrections.remembered = True, RememberedSheets(stored)
        with ProgressPanel(window, READING, UNDONE) as progress:
            self._plan = plan = self._planned(progress)
            self._columns = exporting.columns(self._campaign.rulebook)
            progress.breathe()
            self._list = ImportList(self._campaign, self._columns, plan, self._count, self._correct)
            progress.breathe()
        systems = exporting.headers_in_use(self._campaign.rulebook)
        self._layouts = SheetLayouts(self._columns, systems, self._correct)
        self._laid_out: import_plan.ImportPlan | None = None
        self._notices, self._changes, self._outcome = WidgetSlot(), WidgetSlot(), paragraph()
        self._faults = Button("", self._show_faults, icon="alert-outline")
        self._tabs = tabs = QTabWidget()
        tabs.setDocumentMode(not (plan.sheets or plan.encodings))
        tabs.addTab(column(self._layouts, pad=(0, 12, 0, 0)), "Rows and columns")
        tabs.addTab(column(self._changes, pad=(0, 12 if plan.sheets else 0, 0, 0)), "What comes in")
        content = column(self._notices, (tabs, 1), row(self._faults, (self._outcome, 1)))
        title = f"Import {listed(plan.files) if len(paths) < 4 else counted(len(paths), 'file')}"
        is_guessed = any(sheet.is_guessed for sheet in plan.sheets)
        is_asking = any(sheet.needs_kind for sheet in plan.sheets)
        has_only_errors = bool(plan.faults) and not (plan.changes or is_asking)
        tabs.setCurrentIndex(0 if is_guessed and not has_only_errors else 1)
        size = (1120, 640) if is_guessed else (980, 640)
        self.panel = Panel(window, title, content, {"Import": self._import}, size, modal=True)
        self._show_plan()
        tabs.currentChanged.connect(self._lay_out)
        if tabs.currentIndex() == 0:
            tabs.setFocus()
        else:
            self._list.take_focus()
        if not make_plan and len(plan.changes) > MANY:
            self._spare_from_collector()

    def _spare_from_collector(self) -> None:
        """Lets go of a large plan once the panel has gone. Collecting it would stall the window."""
        held = ExitStack()
        held.enter_context(no_full_collections())
        held.callback(lambda: self._plan.changes.clear())
        self.panel.destroyed.connect(lambda: QTimer.singleShot(0, held.close))

    def _planned(self, progress: ProgressPanel) -> import_plan.ImportPlan:
        campaign, paths = self._campaign, self._paths
        if self._make_plan:
            return self._make_plan(campaign, paths, progress.reach)
        return importing.plan(campaign, paths, progress.reach, converted, self._corrections)

    def _show_plan(self) -> None:
        plan = self._plan
        choosers = [
            encoding_chooser(each, len(self._paths) > 1, partial(self._read_as, each.path))
            for each in plan.encodings
        ]
        notices = [*choosers, *(paragraph(shortened(remark, 600)) for remark in plan.remarks)]
        if len(notices) > MOST_REMARKS:
            notices = [scrolled(*notices, gap=4, pad=(0,) * 4)]
            notices[0].setMaximumHeight(with_text(120))
        self._notices.hold(column(*notices) if notices else None)
        self._changes.hold(self._list.widget)
        self._tabs.tabBar().setVisible(bool(plan.sheets))
        if not plan.sheets:
            self._tabs.setCurrentIndex(1)
        self._lay_out(self._tabs.currentIndex())
        self._count()

    def _lay_out(self, tab: int) -> None:
        """Builds the rows and columns only once they are looked at, as a wide sheet's are slow."""
        if tab == 0 and self._laid_out is not self._plan:
            self._laid_out = self._plan
            self._layouts.show_sheets(self._plan.sheets)

    def _correct(self, sheet: PlannedSheet, choices: SheetChoices) -> None:
        self._plan_again(self._corrections.sheets, sheet.key, choices)

    def _read_as(self, path: Path, encoding: str) -> None:
        focused = self.panel.focusWidget()
        name = focused.accessibleName() if focused else ""
        self._plan_again(self._corrections.encodings, path, encoding)
        for box in self._notices.findChildren(QComboBox):
            if box.accessibleName() == name:
                box.setFocus()

    def _plan_again(self, said: dict[K, V], key: K, value: V) -> None:
        """Applies one correction, or takes it back if the files cannot be read with it."""
        before = dict(said)
        said[key] = value
        try:
            with ProgressPanel(self.panel, READING, UNDONE) as progress:
                self._plan = self._planned(progress)
        except Problem:
            said.clear()
            said.update(before)
            raise
        earlier = self._list
        self._list = ImportList(
            self._campaign, self._columns, self._plan, self._count, self._correct
        )
        self._list.keep_choices(earlier)
        self._show_plan()

    def _remember(self) -> None:
        if self._corrections.remember(self._plan.sheets):
            self._window.context.preferences.put(REMEMBERED, self._corrections.remembered.stored)

    def _show_faults(self) -> None:
        self._tabs.setCurrentIndex(1)
        self._list.shown.set(FAULTY)

    def _count(self) -> None:
        plan, choices = self._plan, self._list.choices
        taken = [plan.changes[n] for n, choice in choices.items() if choice != "leave"]
        is_idle = bool(choices) and all(change.status == "same" for change in plan.changes)
        self.panel.buttons[0].setEnabled(bool(taken))
        set_shown(self.panel.buttons[0], not is_idle)
        self.panel.leave.rename("Close" if is_idle else "Cancel")
        self._faults.rename(f"{counted(len(plan.faults), 'row')} with errors will be left out")
        set_shown(self._faults, plan.faults)
        total = len(choices) + len(plan.faults)
        replacing = sum(change.status == "changed" for change in taken)
        changing = f", changing {replacing:,} of yours" if replacing else ""
        self._outcome.setText(
            f"{len(taken):,} of {total:,} will be imported{changing}. One Undo takes them all back."
            if taken
            else "Nothing will change."
        )

    def _load_sheets(self, progress: ProgressPanel) -> None:
        """Loads the code that shows a record, which would otherwise hold up the write's end."""
        progress.show_now()
        self._window.context.load_systems()
        progress.breathe()
        import_module("gamemanager.gui.sheets.character")
        progress.breathe()

    def _import(self) -> None:
        plan, window = self._plan, self._window
        taken = [plan.changes[n] for n, choice in self._list.choices.items() if choice != "leave"]
        try:
            with bulk_progress(self.panel, self._campaign, "Importing…", len(taken)) as progress:
                if len(taken) > MANY:
                    self._load_sheets(progress)
                warning = import_plan.carry_out(
                    self._campaign, plan, self._list.choices, progress.step, self._list.sides
                )
        except import_plan.Outdated as problem:
            self.panel.hide()
            again = ImportPreview(
                window, self._paths, self._go_to, self._make_plan, self._corrections
            )
            again.panel.banner.report(problem)
            return
        self._remember()
        kinds = Counter(
            "record" if isinstance(c.theirs, Named) and not c.source else c.what.lower()
            for c in taken
        )
        what = listed(counted(number, kind) for kind, number in kinds.most_common())
        arrived = [c.theirs for c in taken if isinstance(c.theirs, Named) and not c.theirs.trashed]
        # A character comes after its gear, but notes begin with their first page.
        likeliest = arrived if all(each.kind == "page" for each in arrived) else arrived[::-1]
        if first := next((each.id for each in likeliest if each.id in self._campaign.index), ""):
            QTimer.singleShot(
                0, window, lambda: self._go_to([first])
            )  # once the banner has its room
        told = f"Imported {what}. Undo takes it back." if taken else UNDONE
        told += f" Left out {counted(len(plan.faults), 'row')} with errors." if plan.faults else ""
        window.banner.tell(
            f"{told} {warning}".strip(),
            "bad" if warning else "good",
            openers(window.context, *(each.id for each in arrived if 1 < len(arrived) < 4)),
        )
