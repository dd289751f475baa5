"""Builds the print window, with the choices on the left and a preview of the pages on the right."""

from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from gamemanager.core import output_files
from gamemanager.core.errors import Problem
from gamemanager.core.text import counted
from gamemanager.gui.printing.card_choices import CardChoices
from gamemanager.gui.printing.notebook_choices import NotebookChoices, is_from_notebook
from gamemanager.gui.printing.page_viewer import PageViewer
from gamemanager.gui.printing.print_job import Counting, PrintChoices, PrintJob, uncounted
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import banner_of, paragraph, restyle
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.layout import column, row
from gamemanager.gui.widgets.progress import ProgressPanel
from gamemanager.printing import calibration, output
from gamemanager.printing.paper_layout import PAPERS
from gamemanager.printing.typesetter import Typesetter

T = TypeVar("T")
PREVIEWED = 60
MOST_WARNINGS = 4
SAVE_PDF = "Save as PDF…"


class PrintWindow(Panel):
    def __init__(
        self, parent: QWidget, context: Context, scopes: Mapping[tuple[str, ...], str]
    ) -> None:
        """Opens the window. `scopes` names each set of records on offer, the likeliest first."""
        self._context = context
        scopes = {ids: name for ids, name in scopes.items() if ids} or {(): "Nothing is selected"}
        self._choices: PrintChoices = (
            NotebookChoices(context, scopes, lambda cast: PrintWindow(self, context, cast))
            if is_from_notebook(context.campaign, next(iter(scopes)))
            else CardChoices(context, scopes, self._calibrate)
        )
        self._warned: list[str] = []
        self._viewer, self._notice = PageViewer(), paragraph()
        panel = self._choices.panel
        panel.setFixedWidth(self._notice.fontMetrics().horizontalAdvance("0") * 54)
        content = row(panel, (column(self._notice, (self._viewer, 1)), 1), gap=20)
        callbacks = {
            "Print": self._print,
            SAVE_PDF: self._save_pdf,
            "Save as pictures…": self._save_pictures,
        }
        super().__init__(parent, "Print", content, callbacks, (1020, 740), "Close", modal=True)
        self._choices.watch(self._preview)

    def _preview(self) -> None:
        pages, is_partial, form = [], False, None
        try:
            job = self._choices.job(uncounted, PREVIEWED)
            pages = list(islice(job.pages(uncounted), PREVIEWED))
            is_partial, self._warned = job.is_partial or len(pages) == PREVIEWED, job.warnings
            notices = [*_first_warnings(job.warnings), *job.notices]
            form = job.form
        except Problem as problem:
            notices = [str(problem)]
        restyle(self._notice, tone="warning" if pages else "bad").setText("\n".join(notices))
        self._notice.setVisible(bool(notices))
        for button in self.buttons:
            button.setEnabled(bool(pages) and (not form or button.text() == SAVE_PDF))
        size = form.page_size if form else PAPERS[self._choices.layout.paper]
        self._viewer.show_pages(pages, size, is_partial)

    def _progress(self, doing: str, total: int) -> ProgressPanel:
        return ProgressPanel(self, doing, "Nothing has been printed or saved.", total)

    def _print_or_save(
        self, where: Callable[[], T | None], send: Callable[[T, PrintJob, Counting], str]
    ) -> bool:
        with self._progress("Gathering the records…", self._choices.record_count) as progress:
            job = self._choices.job(progress.through)
        if job.warnings and job.warnings != self._warned:
            self._warned = job.warnings
            again = "Press the button again to go on regardless."
            raise Problem(" ".join((*_first_warnings(job.warnings), again)))
        place = where()
        if place is None:
            return False
        with self._progress("Setting the pages…", job.size) as progress:
            told = send(place, job, progress.through)
        job.mark_printed()
        if (parent := self.parentWidget()) and (banner := banner_of(parent)):
            banner.tell(told)
        return True

    def _pdf_path(self, name: str) -> Path | None:
        return file_dialogs.to_save(
            self, self._context.preferences, "Save as PDF", name, "PDF", ".pdf"
        )

    def _save_pdf(self) -> bool:
        def send(path: Path, job: PrintJob, counting: Counting) -> str:
            if job.form:
                output_files.write(path, job.form.pdf(path.stem, counting))
                return f"Saved {path}. Once it is filled in, the GM drops it on the main window."
            output.write_pdf(path, self._choices.layout.paper, job.pages(counting))
            return f"Saved {path}. Print it at actual size, not scaled to fit."

        return self._print_or_save(lambda: self._pdf_path(self._choices.file_name), send)

    def _save_pictures(self) -> bool:
        def where() -> Path | None:
            return file_dialogs.folder(self, self._context.preferences, "A folder for the pictures")

        def send(folder: Path, job: PrintJob, counting: Counting) -> str:
            return f"Saved {counted(job.save_pictures(folder, counting), 'picture')} in {folder}."

        return self._print_or_save(where, send)

    def _printer(self) -> QPrinter | None:
        layout, modes = self._choices.layout, QPrinter.DuplexMode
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
        def send(printer: QPrinter, job: PrintJob, counting: Counting) -> str:
            output.print_pages(printer, job.pages(counting))
            return "Sent to the printer."

        return self._print_or_save(self._printer, send)

    def _calibrate(self) -> None:
        paper = self._choices.layout.paper
        pages = calibration.pages(paper, Typesetter())

        def save() -> bool:
            if path := self._pdf_path("Printer calibration"):
                output.write_pdf(path, paper, pages)
            return bool(path)

        def send() -> bool:
            if printer := self._printer():
                output.print_pages(printer, pages)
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
            {"Save as PDF…": save, "Print": send},
            (480, 0),
            modal=True,
        )


def _first_warnings(warnings: list[str]) -> list[str]:
    more = len(warnings) - MOST_WARNINGS
    return warnings[:MOST_WARNINGS] + (
        [f"The same goes for {counted(more, 'more record')}."] if more > 0 else []
    )
