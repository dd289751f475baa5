"""Builds the print window, with the choices on the left and a preview of the pages on the right."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from gamemanager.app.printouts import printed_marks
from gamemanager.core import output_files
from gamemanager.core.card_content import Card
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted
from gamemanager.gui.bound import Bound
from gamemanager.gui.printing import options
from gamemanager.gui.printing.preview import PagePreview
from gamemanager.gui.printing.print_request import (
    OWN,
    PrintRequest,
    by_ruleset,
    likely_ruleset,
    remember,
    remembered,
)
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import Button, banner_of, label, paragraph, restyle
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import STRETCH, column, row
from gamemanager.gui.widgets.progress import ProgressPanel
from gamemanager.printing import calibration, output
from gamemanager.printing.pages import PageBuilder, PrintedPage
from gamemanager.printing.paper_layout import PAPERS
from gamemanager.printing.typesetter import Typesetter

T = TypeVar("T")
PREVIEWED = 60
MOST_WARNINGS = 4


class PrintWindow(Panel):
    def __init__(
        self, parent: QWidget, context: Context, scopes: Mapping[tuple[str, ...], str]
    ) -> None:
        """Opens the window. `scopes` names each set of records on offer, the likeliest first."""
        self._context, self._campaign, self._typesetter = context, context.campaign, Typesetter()
        scopes = {ids: name for ids, name in scopes.items() if ids} or {(): "Nothing is selected"}
        ids, preferences = next(iter(scopes)), context.preferences
        ruleset = likely_ruleset(self._campaign, ids, preferences.get("print rules", ""))
        self._request = Bound.draft(
            PrintRequest(ids=ids, ruleset=ruleset, layout=remembered(preferences))
        )
        self._pages: list[PrintedPage] = []
        self._page_number = 0
        self._warned: list[str] = []
        self._paper, self._count, self._notice = (
            PagePreview("Preview"),
            label(look="muted"),
            paragraph(),
        )
        systems = {
            s.ruleset.key: s.ruleset.name
            for s in context.systems
            if s in context.shown or s.ruleset.key == ruleset
        }
        if any(len(by_ruleset(self._campaign, each)) > 1 for each in scopes):
            systems[OWN] = "Each encounter’s own"
        choices = options.panel(self._request, scopes, systems, self._calibrate)
        choices.setFixedWidth(self._count.fontMetrics().horizontalAdvance("0") * 54)
        self._page_buttons = [
            Button("‹ Previous", lambda: self._turn_page(-1)),
            Button("Next ›", lambda: self._turn_page(1)),
        ]
        pager = row(self._page_buttons[0], STRETCH, self._count, STRETCH, self._page_buttons[1])
        content = row(choices, (column(self._notice, (self._paper, 1), pager), 1), gap=20)
        callbacks = {
            "Save as PDF…": self._save_pdf,
            "Print…": self._print,
            "Save as pictures…": self._save_pictures,
        }
        super().__init__(parent, "Print", content, callbacks, (1020, 740), "Close", modal=True)
        self._request.watch(self._preview)

    def _page_builder(self) -> PageBuilder:
        return PageBuilder(
            self._request.value.as_laid_out, self._campaign.picture, self._typesetter
        )

    def _preview(self, request: PrintRequest) -> None:
        remember(self._context.preferences, request.layout)
        self._context.preferences.put("print rules", request.ruleset)
        self._pages, self._page_number, self._more, notices = [], 0, False, []
        try:
            cards = [card for _, card in islice(request.cards(self._campaign), PREVIEWED + 1)]
            builder = self._page_builder()
            self._pages = list(islice(builder.pages(cards[:PREVIEWED]), PREVIEWED))
            self._more = len(cards) > PREVIEWED or len(self._pages) == PREVIEWED
            self._warned = builder.warnings(cards)
            notices = _first_warnings(self._warned) if cards else [_why_nothing(request)]
        except Problem as problem:
            notices = [str(problem)]
        restyle(self._notice, tone="warning" if self._pages else "bad").setText("\n".join(notices))
        self._notice.setVisible(bool(notices))
        for button in self.buttons:
            button.setEnabled(bool(self._pages))
        self._turn_page(0)

    def _turn_page(self, by: int) -> None:
        self._page_number += by
        total = len(self._pages)
        self._paper.show_page(
            self._pages[self._page_number] if total else PrintedPage(),
            PAPERS[self._request.value.layout.paper],
        )
        shown = f"Page {self._page_number + 1} of {'the first ' if self._more else ''}{total}"
        self._count.setText(shown if total else "")
        self._page_buttons[0].setEnabled(self._page_number > 0)
        self._page_buttons[1].setEnabled(self._page_number < total - 1)

    def _progress(self, doing: str, total: int) -> ProgressPanel:
        return ProgressPanel(self, doing, "Nothing has been printed or saved.", total)

    def _print_or_save(
        self, where: Callable[[], T | None], send: Callable[[T, PageBuilder, Iterable[Card]], str]
    ) -> bool:
        request, builder = self._request.value, self._page_builder()
        with self._progress("Gathering the records…", len(request.ids)) as progress:
            keyed = list(progress.through(request.cards(self._campaign)))
        cards = [card for _, card in keyed]
        if (warnings := builder.warnings(cards)) != self._warned:
            self._warned = warnings
            raise Problem(
                " ".join(
                    (*_first_warnings(warnings), "Press the button again to go on regardless.")
                )
            )
        place = where()
        if place is None:
            return False
        with self._progress("Setting the cards…", len(cards)) as progress:
            told = send(place, builder, progress.through(cards))
        printed_marks.mark_printed(self._campaign, keyed)
        if (parent := self.parentWidget()) and (banner := banner_of(parent)):
            banner.tell(told)
        return True

    def _pdf_path(self, name: str) -> Path | None:
        return file_dialogs.to_save(
            self, self._context.preferences, "Save as PDF", name, "PDF", ".pdf"
        )

    def _save_pdf(self) -> bool:
        def send(path: Path, builder: PageBuilder, cards: Iterable[Card]) -> str:
            output.write_pdf(path, builder.layout.paper, builder.pages(cards))
            return f"Saved {path}. Print it at actual size, not scaled to fit."

        request = self._request.value
        only = self._campaign.index.get(request.ids[0]) if len(request.ids) == 1 else None
        name = (
            only.name
            if only and request.what not in ("blank", "reference")
            else self._campaign.name
        )
        return self._print_or_save(lambda: self._pdf_path(f"{name}, {request.what}"), send)

    def _save_pictures(self) -> bool:
        def where() -> Path | None:
            return file_dialogs.folder(self, self._context.preferences, "A folder for the pictures")

        def send(folder: Path, builder: PageBuilder, cards: Iterable[Card]) -> str:
            saved = output.write_pngs(folder, builder, cards)
            return f"Saved {counted(saved, 'picture')} in {folder}."

        return self._print_or_save(where, send)

    def _printer(self) -> QPrinter | None:
        layout, modes = self._request.value.as_laid_out, QPrinter.DuplexMode
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(output.PAGE_SIZES[layout.paper]))
        sides = modes.DuplexLongSide if layout.backs == "long" else modes.DuplexShortSide
        printer.setDuplex(sides if layout.duplex else modes.DuplexNone)
        dialog = QPrintDialog(printer, self)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        if not dialog.exec():
            return None
        if printer.outputFileName():  # the system's dialog can print to a file
            output_files.check(Path(printer.outputFileName()))
        if printer.pageLayout().pageSize().id() != output.PAGE_SIZES[layout.paper]:
            raise Problem(
                "The printer is set to other paper than these pages are made for. Make the two "
                "agree."
            )
        printer.setPageOrientation(QPageLayout.Orientation.Portrait)
        printer.setFullPage(True)
        return printer

    def _print(self) -> bool:
        def send(printer: QPrinter, builder: PageBuilder, cards: Iterable[Card]) -> str:
            output.paint_pages(printer, builder.pages(cards))
            return "Sent to the printer."

        return self._print_or_save(self._printer, send)

    def _calibrate(self) -> None:
        paper = self._request.value.layout.paper
        pages = calibration.pages(paper, self._typesetter)

        def save() -> bool:
            if path := self._pdf_path("Printer calibration"):
                output.write_pdf(path, paper, pages)
            return bool(path)

        def send() -> bool:
            if printer := self._printer():
                output.paint_pages(printer, pages)
            return bool(printer)

        how = column(
            paragraph(
                "Print the test page on both sides of one sheet, at actual size, flipping on the "
                "edge that you will use for cards."
            ),
            paragraph("The page says how to read it. The offset is remembered."),
        )
        Panel(
            self,
            "Find this printer’s offset",
            how,
            {"Save as PDF…": save, "Print…": send},
            (480, 0),
            modal=True,
        )


def _first_warnings(warnings: list[str]) -> list[str]:
    more = len(warnings) - MOST_WARNINGS
    return warnings[:MOST_WARNINGS] + (
        [f"The same goes for {counted(more, 'more record')}."] if more > 0 else []
    )


def _why_nothing(request: PrintRequest) -> str:
    if request.only_changed:
        return "Nothing here has changed since it was last printed."
    return {
        "run sheet": "Select an encounter first.",
        "sheets": "Select an agent or an NPC first. A monster has only the GM’s edition.",
    }.get(request.what, "Select some records, a tag or an encounter first.")
