"""Builds the main window, which shows the sections, a list, and the page of what is chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
)
from PySide6.QtWidgets import QLineEdit, QMenu

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign, ChangeNotice
from gamemanager.app.campaign.opener import CampaignOpener
from gamemanager.app.fight import runs
from gamemanager.app.library import search
from gamemanager.core import game_time
from gamemanager.core.combat.state import Badge
from gamemanager.core.errors import Problem
from gamemanager.core.text import shortened
from gamemanager.gui.fight.open_windows import FightWindows
from gamemanager.gui.library import recovery, selection
from gamemanager.gui.library.backups import AutoBackup
from gamemanager.gui.library.campaign_menu import CampaignMenu, pass_time
from gamemanager.gui.library.pages import Pages
from gamemanager.gui.library.record_list import RecordList
from gamemanager.gui.library.sidebar import (
    AGENTS,
    EVERYTHING,
    RULES,
    SECTIONS,
    Section,
    Sidebar,
    section_of,
)
from gamemanager.gui.library.transfer_actions import Transfers, dropped
from gamemanager.gui.sheets import rules
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.command_palette import PaletteEntry
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import (
    DELETE,
    Button,
    attempt,
    box_to_leave,
    caption,
    fill_on_show,
    finish_typing,
    label,
    menu_action,
    restyle,
    sequences,
    squeezable,
    tipped,
)
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit
from gamemanager.gui.widgets.listing import Listing, ListingView


def _describe_page(entry: rules.RulePageEntry) -> Listing:
    ruleset, page = entry
    return Listing(
        page.title,
        ruleset.name if ruleset else "Rule systems and the clock",
        (Badge("house"),) if page.house else (),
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
        self.section, self._painted = AGENTS, False
        self.sidebar = Sidebar(self.campaign, self.go)
        self.records = RecordList(context)
        self.rule_pages = ListingView("Rules and tables", _describe_page)
        self.pages = Pages(context, self.fights.open)
        self._title, self.search = squeezable(label(look="name")), LineEdit("Search everything")
        self.search.setMaximumWidth(280)
        self._resume = Button("Resume", self._resume_latest, "primary")
        self._clock = label(look="muted")
        self.place(
            "identity",
            self._title,
            self._clock,
            Button("Pass time", partial(pass_time, self)),
        )
        self.place("tools", (self.search, 1), Button("Print cards", self._print), self._resume)
        self.place("sections", self.sidebar)
        self.place("records", self.records, self.rule_pages)
        self.place("sheet", self.pages)
        self._transfers, self._auto_backup = (
            Transfers(self, self.records, self.go_to),
            AutoBackup(self, mend),
        )
        self._campaign_menu = CampaignMenu(self, opener, switch, self._transfers)
        self.setAcceptDrops(True)
        self._add_menus()
        self.records.moved.connect(self._show_page)
        self.records.made.connect(self._made)
        self.rule_pages.picked.connect(self._show_page)
        self.search.typed.connect(self._search)
        self.pages.typing.state_changed.connect(self.saved)
        self.campaign.listeners.append(self._changed)
        name, *chosen = context.preferences.get("place", [AGENTS.name]) or [""]
        self._start_in(next((s for s in SECTIONS if s.name == name), AGENTS), chosen)
        self._show_campaign()
        self.records.view.setFocus()

    def _start_in(self, section: Section, chosen: list[str]) -> None:
        if self.records.start_in(section, chosen):
            self.section = section
            self.sidebar.point_at(section, "")
            self.rule_pages.hide()
        else:
            self.go(section, "", chosen)

    def go(self, section: Section, tag: str = "", chosen: list[str] | None = None) -> None:
        self.section = section
        self.sidebar.point_at(section, tag)
        self.records.setVisible(section is not RULES)
        self.rule_pages.setVisible(section is RULES)
        self._list_rules()
        self.records.show_section(section, tag, chosen or [])
        if section is not EVERYTHING:
            self.search.clear()

    def go_to(self, ids: list[str]) -> None:
        row = self.campaign.index[ids[0]]
        self.go(section_of(row.kind, row.trashed), "", ids)

    def _add_menus(self) -> None:
        keys = QKeySequence.StandardKey
        edit = self.menu("&Edit")
        self._undo = menu_action(edit, "edit.undo", "Undo", self._step_back, keys.Undo)
        self._redo = menu_action(
            edit, "edit.redo", "Redo", partial(self._step_back, True), keys.Redo, "Ctrl+Y"
        )
        edit.aboutToShow.connect(self._name_undo)
        edit.addSeparator()
        menu_action(
            edit, "edit.filter", "Filter this list", self.records.filter.setFocus, keys.Find
        )
        menu_action(edit, "edit.search", "Search everything", self.search.setFocus, "Ctrl+Shift+F")
        record = self.menu("&Record")
        menu_action(record, "record.new", "New", self.records.add_new, keys.New)
        menu_action(record, "record.roll_agent", "Roll an agent", self.records.roll_agent, "Ctrl+R")
        record.addMenu(
            fill_on_show(QMenu("Add to encounter", record), lambda: self._chosen().encounters())
        )
        menu_action(record, "record.print", "Print…", self._print, keys.Print)
        menu_action(record, "record.export", "Export…", self._transfers.export, "Ctrl+Shift+E")
        record.addMenu(fill_on_show(QMenu("Copy as Markdown", record), self._transfers.stat_blocks))
        record.addSeparator()
        self._commands = {
            command: menu_action(record, command.id, command.title, partial(self._do, command))
            for command in selection.RecordCommand
        }
        self._commands[selection.RecordCommand.DUPLICATE].setShortcut("Ctrl+D")
        trash = self._commands[selection.RecordCommand.TRASH]
        trash.setShortcuts(sequences(*DELETE))
        trash.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.records.view.addAction(trash)
        view = self.records.view
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(partial(self._pop_up, record))
        places = self.add_common_menus()
        places.addSeparator()
        for number, section in enumerate(SECTIONS, 1):
            menu_action(
                places,
                f"section.{section.id}",
                section.name,
                partial(self.go, section),
                *([f"Ctrl+{number % 10}"] if number <= 10 else []),
            )

        self.finish_menus(edit, "library", [])

    def palette_entries(self, text: str) -> list[PaletteEntry]:
        rows = search.by_name(self.campaign.index.of_kinds(EVERYTHING.kinds), text)[:30]
        return [
            PaletteEntry(row.name, section_of(row.kind, False).name, partial(self.go_to, [row.id]))
            for row in rows
        ]

    def help(self) -> None:
        self.read_manual("encounters" if "encounter" in self.section.kinds[:1] else "library")

    def _pop_up(self, menu: QMenu, point: QPoint) -> None:
        menu.popup(self.records.view.viewport().mapToGlobal(point))

    def _chosen(self) -> selection.RecordSelection:
        ids = [each for each in self.records.chosen if each in self.campaign.index]
        return selection.RecordSelection(self, self.campaign, ids, self.go_to)

    def _do(self, command: selection.RecordCommand) -> None:
        finish_typing()
        if callback := self._chosen().callbacks()[command]:
            callback()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if box_to_leave(event):
            (self.rule_pages if self.section is RULES else self.records.view).setFocus()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            # The sheet is most of the work of starting, so the lists go up ahead of it.
            self._painted = True
            QTimer.singleShot(0, self, self._finish_starting)

    def _finish_starting(self) -> None:
        try:
            self.records.finish_starting()
        except Problem as problem:  # `attempt` would clear what the banner says at the start
            self.banner.report(problem)
        self._show_page()

    def _show_page(self) -> None:
        if not self._painted:
            return
        chosen = self._chosen()
        for command, callback in chosen.callbacks().items():
            self._commands[command].setEnabled(callback is not None)
        if self.section is RULES:
            for entry in self.rule_pages.chosen():
                self.pages.show_rules(entry)
        else:
            self.pages.show_records(chosen, self.records.view.when_empty)
        self.context.preferences.put("place", [self.section.name, *chosen.ids[:1]])

    def _print(self) -> None:
        from gamemanager.gui.printing.window import PrintWindow  # not needed to start

        PrintWindow(self, self.context, self.records.scopes())

    def _made(self, record_id: str, unnamed: bool) -> None:
        self.go_to([record_id])
        if (
            unnamed
            and self.pages.content
            and (name := self.pages.content.findChild(QLineEdit, "name"))
        ):
            name.setFocus()
            name.selectAll()

    def _search(self, text: str) -> None:
        if self.section is not EVERYTHING:
            self.go(EVERYTHING)
        self.records.filter.setText(text)

    def _step_back(self, redo: bool = False) -> None:
        finish_typing()
        if not self.pages.typing.save():
            return
        what = "Typing"
        if (notice := self.pages.typing.step(redo)) is None:
            what = self.campaign.undoable(redo)
            notice = self.campaign.undo(redo)
        changed = [each for each in notice.records if each in self.campaign.index]
        if len(changed) == 1 and changed != self.records.chosen:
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
        self.records.reload()
        # Text typed into one record changes no command, count or date.
        only_text = self.pages.typing.is_saving and len(notice.records) == 1 and not notice.settings
        if not only_text:
            self._show_page()  # other commands may apply now
        self.pages.refresh()
        if not only_text:
            self._show_campaign()

    def _show_campaign(self) -> None:
        name = self.campaign.name
        self.setWindowTitle(f"{name} – Game Manager".replace("[*]", "[*][*]"))
        tipped(self._title, str(self.campaign.file.path)).setText(shortened(name))
        self._clock.setText(game_time.date(campaign_time.now(self.campaign)))
        self.sidebar.recount()
        self._list_rules()
        unfinished = runs.unfinished(self.campaign)
        self._resume.setVisible(bool(unfinished))
        self._resume.rename(f"Resume “{shortened(unfinished[0].name, 16)}”" if unfinished else "")

    def _list_rules(self) -> None:
        """Lists the rule pages, but only while they are shown, since it loads every system."""
        if (
            self.section is RULES
            and (entries := rules.page_entries(self.context)) != self.rule_pages.listings.items
        ):
            self.rule_pages.show_items(entries, [0])

    def _resume_latest(self) -> None:
        self.fights.open(runs.unfinished(self.campaign)[0].id)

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
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, so that whatever it was dragged from is not kept waiting.
        QTimer.singleShot(0, self, lambda: attempt(self, callback))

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
        self.campaign.close()
