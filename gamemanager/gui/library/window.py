"""Builds the main window, which shows the sections, a list, and the page of what is chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
)
from PySide6.QtWidgets import QPushButton, QWidget

from gamemanager.app.campaign.campaign import Campaign, ChangeNotice
from gamemanager.app.campaign.opener import CampaignOpener
from gamemanager.app.campaign.picture_space import reclaim_pictures
from gamemanager.app.library import search, undone_records
from gamemanager.core.errors import Problem
from gamemanager.core.text import dotted
from gamemanager.gui.fight.open_windows import FightWindows
from gamemanager.gui.journal.roll_box import RollBox
from gamemanager.gui.library import recovery
from gamemanager.gui.library.backups import AutoBackup
from gamemanager.gui.library.campaign_menu import CampaignMenu, pass_time
from gamemanager.gui.library.navigation.menus import RecordMenu, fill_go_menu
from gamemanager.gui.library.navigation.navigator import Navigator
from gamemanager.gui.library.navigation.record_drags import RecordDrags
from gamemanager.gui.library.navigation.side_buttons import SideButtons
from gamemanager.gui.library.navigation.top_bar import TopBar
from gamemanager.gui.library.sections import EVERYTHING, RULES, section_called, section_of
from gamemanager.gui.library.sidebar import Sidebar
from gamemanager.gui.library.transfer_actions import Transfers, dropped
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.bulk_progress import bulk_progress
from gamemanager.gui.shell.command_palette import PaletteEntry
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.term_tips import TermTips
from gamemanager.gui.widgets.basics import (
    attempt,
    box_to_leave,
    caption,
    finish_typing,
    menu_action,
    restyle,
)


class LibraryWindow(BaseWindow):
    def __init__(
        self,
        context: Context,
        opener: CampaignOpener,
        switch: Callable[[Campaign], object],
        mend: Callable[[Path, Problem], None],
    ) -> None:
        super().__init__(context, "library", [196, 310, 858], grows=2)
        self.campaign = context.campaign
        self.fights = FightWindows(context)
        self._painted = False
        self.navigator = navigator = Navigator(self, self.fights.open)
        self.records, self.pages, self.go_to = navigator.records, navigator.pages, navigator.go_to
        self.sidebar = Sidebar(self.campaign, navigator.go)
        self._top_bar = TopBar(self, navigator, partial(pass_time, self), self._print)
        self.place("sections", self.sidebar)
        self._transfers = Transfers(self, navigator, self.go_to)
        self._auto_backup = AutoBackup(self, mend)
        self._campaign_menu = CampaignMenu(self, opener, switch, self._transfers)
        self.setAcceptDrops(True)
        self._roll_box = RollBox(context)
        self.statusBar().addPermanentWidget(self._roll_box, 1)
        self._add_menus()
        navigator.entered.connect(lambda: self.sidebar.point_at(navigator.section, navigator.tag))
        self.pages.typing.state_changed.connect(self.saved)
        self.campaign.listeners.append(self._changed)
        navigator.start()
        self._show_campaign()
        context.players.attach(self)

    def open_record(self, record_id: str) -> None:
        self.go_to([record_id])
        self._come_forward()

    def open_section(self, section_id: str) -> None:
        section = section_called(section_id)
        assert section, section_id
        self.navigator.go(section)
        self._come_forward()

    def _come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()

    def _add_menus(self) -> None:
        keys = QKeySequence.StandardKey
        edit = self.menu("&Edit")
        self._undo = menu_action(edit, "edit.undo", "Undo", self._step_back, keys.Undo)
        self._redo = menu_action(
            edit, "edit.redo", "Redo", partial(self._step_back, True), keys.Redo, "Ctrl+Y"
        )
        edit.aboutToShow.connect(self._name_undo)
        edit.addSeparator()
        search_box, transfers = self._top_bar.search, self._transfers
        menu_action(edit, "edit.paste_table", "Import a copied table…", transfers.paste_table)
        menu_action(
            edit,
            "edit.filter",
            "Filter this list",
            lambda: self.navigator.start_filtering() or search_box.setFocus(),
            keys.Find,
        )
        menu_action(edit, "edit.search", "Search everything", search_box.setFocus, "Ctrl+Shift+F")
        menu_action(
            edit, "edit.roll_or_note", "Roll or note", self._roll_box.line.setFocus, "Ctrl+J"
        )
        record = self.menu("&Record")
        self._record_menu = RecordMenu(
            record, self.navigator, self._print, transfers.export, transfers.stat_blocks
        )
        fill_go_menu(self.menu("&Go"), self.navigator)
        view = self.add_common_menus()
        view.addSeparator()
        table = menu_action(
            view, "view.table", "List or table", self.records.toggle_table, "Ctrl+Shift+T"
        )
        menu_action(view, "view.read_or_edit", "Read or edit the page", self._turn_over, "Ctrl+E")
        navigator = self.navigator
        navigator.entered.connect(lambda: table.setEnabled(not navigator.view))
        players = self.context.players
        menu_action(view, "players.open", "Players’ screen", players.open, "Ctrl+Shift+P")
        self.add_players_actions(view)
        self.finish_menus(edit, "library", [])

    def _turn_over(self) -> None:
        """Presses whichever of a notebook page's Read and Edit buttons is not down."""
        page = self.pages.content
        buttons = page.findChildren(QPushButton, "read or edit") if page else []
        if other := next((each for each in buttons if not each.isChecked()), None):
            other.click()

    def palette_entries(self, text: str) -> list[PaletteEntry]:
        from gamemanager.gui.sheets.rule_list import matching_pages  # not needed to start

        rows = search.by_name(self.campaign.index.of_kinds(EVERYTHING.kinds), text)[:30]
        rules = [
            PaletteEntry(
                page.title,
                dotted(RULES.name, page.line),
                partial(self.navigator.go, RULES, "", [key]),
            )
            for key, page in matching_pages(self.context, text).items()
        ]
        return [
            PaletteEntry(row.name, section_of(row.kind, False).name, partial(self.go_to, [row.id]))
            for row in rows
        ] + rules

    def help(self) -> None:
        self.read_manual(self.navigator.section.manual)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if box_to_leave(event):
            self.navigator.focus_list()
        elif event.matches(QKeySequence.StandardKey.Paste):  # which nothing else has taken
            attempt(self, self._transfers.paste_table)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            # The sheet is most of the work of starting, so the lists go up ahead of it.
            self._painted = True
            QTimer.singleShot(0, self, self._finish_starting)

    def _finish_starting(self) -> None:
        self.navigator.finish_starting()
        self._drags = RecordDrags(self, self.navigator, self.sidebar.view)
        SideButtons(self, self.navigator.step)
        rulebook = self.campaign.rulebook
        for part in (self.records.view.viewport(), self.part(QWidget, "page")):
            TermTips(part, lambda _: rulebook.terms())

    def _print(self) -> None:
        from gamemanager.gui.printing.window import PrintWindow  # not needed to start

        view = self.navigator.view
        PrintWindow(self, self.context, (view and view.print_scopes()) or self.navigator.scopes())

    def _step_back(self, redo: bool = False) -> None:
        finish_typing()
        if not self.pages.typing.save():
            return
        what = "Typing"
        if (notice := self.pages.typing.step(redo)) is None:
            what = self.campaign.undoable(redo)
            doing = "Redoing…" if redo else "Undoing…"
            with bulk_progress(self, self.campaign, doing) as progress:
                notice = self.campaign.undo(redo, progress.reach)
        changed = undone_records.edited(self.campaign, notice, redo)
        if (
            len(changed) == 1
            and changed not in (self.navigator.chosen, [self.pages.record_id])
            and not self.navigator.is_wide
        ):
            self.go_to(changed)
        word = "Redo" if redo else "Undo"
        self.saved(f"{word}ne: {what}" if what else f"Nothing to {word.lower()}")

    def saved(self, remark: str = "") -> None:
        super().saved(remark)
        if self.pages.typing.was_refused:
            restyle(self._saved, tone="bad").setText("Not saved")
        elif self.pages.typing.is_waiting and not self.campaign.file.unsaved:
            self._saved.setText("Saving…")

    def _name_undo(self) -> None:
        self._undo.setText(caption(f"Undo {self.campaign.undoable()}"))
        self._redo.setText(caption(f"Redo {self.campaign.undoable(redo=True)}"))

    def _changed(self, notice: ChangeNotice) -> None:
        self.saved()
        # Text typed into one record changes no command, count or date.
        only_text = self.pages.typing.is_saving and len(notice.records) == 1 and not notice.settings
        self.navigator.reload(only_text)
        if not only_text:
            self._show_campaign()

    def _show_campaign(self) -> None:
        name = self.campaign.name
        self.setWindowTitle(f"{name} – Game Manager".replace("[*]", "[*][*]"))
        self._top_bar.refresh()
        self.sidebar.recount()

    def bring_in(self, paths: list[Path]) -> None:
        self._transfers.bring_in(paths)

    def reopen_fights(self) -> None:
        attempt(self, self.fights.reopen)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = dropped(event.mimeData())
        callback = partial(self._transfers.bring_in, paths)
        if len(paths) == 1 and paths[0].suffix == file_dialogs.CAMPAIGN:
            callback = partial(self.context.open_campaign, paths[0])
        elif len(paths) == 1:
            callback = partial(self._open_dropped, paths[0])
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, so that whatever it was dragged from is not kept waiting.
        QTimer.singleShot(0, self, lambda: attempt(self, callback))

    def _open_dropped(self, path: Path) -> None:
        from gamemanager.app.transfer.sheet_files import reading  # not needed to start
        from gamemanager.formats.sheet_file import SheetForPlayer

        if reading.is_sheet_file(path) and isinstance(reading.read(path), SheetForPlayer):
            self.context.become_a_player(path)
        else:
            self.bring_in([path])

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()
        if not self.pages.typing.save():
            self.pages.typing.save_or_give_up()  # which says where the text is
            event.ignore()
            return
        if self.isVisible() and not recovery.may_close(self):
            event.ignore()
            return
        super().closeEvent(event)
        self._auto_backup.finish()
        self.fights.close_all()
        self.campaign.listeners.clear()
        reclaim_pictures(self.campaign.file)
        self.campaign.close()
