"""Starts importing and exporting from the main window, loading their code on first use."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from gamemanager.app.library.party import LARGEST_PARTY
from gamemanager.core.errors import Problem
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import shortened
from gamemanager.gui.library.navigation.navigator import Navigator
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.widgets.basics import Callback, attempt, finish_typing

WHOLE = "The whole campaign"


def dropped(data: QMimeData) -> list[Path]:
    """Returns the dropped files that are on this computer. A link is never fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile() and not url.host()]


class Transfers:
    def __init__(
        self, window: BaseWindow, records: Navigator, go_to: Callable[[list[str]], None]
    ) -> None:
        self._window, self._records, self._go_to = window, records, go_to

    def choose_imports(self) -> None:
        from gamemanager.gui.transfer.importing import KINDS

        window = self._window
        if paths := file_dialogs.to_open(window, window.context.preferences, "Import", KINDS):
            self.bring_in(paths)

    def choose_folder(self) -> None:
        window, title = self._window, "Import a folder of Markdown"
        if path := file_dialogs.folder(window, window.context.preferences, title):
            self.bring_in([path])

    def bring_in(self, paths: Sequence[Path]) -> None:
        from gamemanager.app.transfer.sheet_files import review
        from gamemanager.gui.transfer.sheet_review import SheetReviewPanel

        finish_typing()
        sheets: dict[Path, review.Returned] = {}
        unread: dict[Path, Problem] = {}
        for path in paths:
            try:
                sheets |= review.returned_among([path])
            except Problem as problem:
                unread[path] = problem
        if not sheets and unread:
            raise next(iter(unread.values()))
        if not sheets:
            self._import(paths)
            return
        window = self._window
        panel = SheetReviewPanel(window, partial(review.of_sheets, window.context.campaign, sheets))
        if unread:
            panel.panel.banner.tell(shortened(" ".join(map(str, unread.values())), 600), "bad")
        if others := [path for path in paths if path not in sheets and path not in unread]:
            panel.panel.finished.connect(lambda: attempt(window, partial(self._import, others)))

    def paste_table(self) -> None:
        from gamemanager.app.transfer.spreadsheets.corrections import Corrections
        from gamemanager.gui.transfer.importing import ImportPreview

        finish_typing()
        corrections = Corrections()
        pasted = corrections.paste(QApplication.clipboard().text())
        ImportPreview(self._window, [pasted], self._go_to, corrections=corrections)

    def send_sheets(self) -> None:
        from gamemanager.gui.transfer import sheet_sending

        sheet_sending.ask(self._window, also=self._records.chosen[:LARGEST_PARTY])

    def _import(self, paths: Sequence[Path]) -> None:
        from gamemanager.gui.transfer.importing import ImportPreview

        if len(paths) == 1 and paths[0].suffix.lower() == file_dialogs.CAMPAIGN:
            self.bring_from_campaign(paths[0])
        else:
            ImportPreview(self._window, paths, self._go_to)

    def bring_from_campaign(self, path: Path) -> None:
        from gamemanager.gui.transfer.from_campaign import RecordPicker

        finish_typing()
        RecordPicker(self._window, path, self._go_to)

    def export(self, whole: bool = False) -> None:
        from gamemanager.gui.transfer import exporting

        finish_typing()
        scopes: dict[exporting.Ids, str] = {None: WHOLE} if whole else {}
        scopes |= {ids: name for ids, name in self._records.scopes().items() if ids}
        exporting.ask(self._window, scopes | {None: WHOLE})

    def export_notebook(self) -> None:
        from gamemanager.gui.transfer import exporting

        exporting.ask_about_folder(self._window, "")

    def save_template(self) -> None:
        from gamemanager.gui.transfer import exporting

        exporting.save_template(self._window)

    def stat_blocks(self) -> list[tuple[str, Callback | None]]:
        shown = self._window.context.campaign.rulebook.shown
        return [(f"Under {ruleset.name}", partial(self._copy, ruleset)) for ruleset in shown]

    def _copy(self, ruleset: Ruleset[Any]) -> None:
        from gamemanager.gui.transfer import exporting

        finish_typing()
        exporting.copy_as_markdown(self._window, self._records.chosen, ruleset)
