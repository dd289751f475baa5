"""Builds the one window in which a player plays a character."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QTabWidget, QWidget

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import ChangeNotice
from gamemanager.app.campaign.picture_space import reclaim_pictures
from gamemanager.app.library import party, search, variants
from gamemanager.app.player import characters
from gamemanager.app.player.own_roll import OwnRoll
from gamemanager.app.transfer.sheet_files import player_copy
from gamemanager.core import output_files
from gamemanager.core.combat.state import Command
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import ITEM_KINDS, Character, Page
from gamemanager.core.text import dotted, shortened
from gamemanager.formats import sheet_file
from gamemanager.gui.actions import prompt_pages
from gamemanager.gui.bound import Bound
from gamemanager.gui.library import recovery
from gamemanager.gui.library.backups import AutoBackup
from gamemanager.gui.library.pages import stored
from gamemanager.gui.library.pass_time import PassTime
from gamemanager.gui.player import pages, parts
from gamemanager.gui.player.result_strip import ResultStrip
from gamemanager.gui.player.ways_in import SheetDrops, WaysIn, add_character_menu
from gamemanager.gui.sheets import character as character_sheet
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.action_page import ActionPage
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.command_palette import PaletteEntry
from gamemanager.gui.shell.context import Context, PlaySheet
from gamemanager.gui.shell.portraits import PortraitButton
from gamemanager.gui.shell.term_tips import TermTips
from gamemanager.gui.shell.typing_saver import TypingSaver
from gamemanager.gui.widgets.basics import (
    Button,
    MenuChoice,
    caption,
    fill_on_show,
    finish_typing,
    label,
    menu_action,
    squeezable,
    tipped,
)
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    WidgetSlot,
    column,
    row,
    scrolled,
    shown_when,
)

SHEET, HANDOUTS, GEAR, LOG = range(4)
REAL_DICE = "player rolls real dice"
SEND = "Send to my GM"


class _Shape(NamedTuple):
    """Holds what the sheet's page is built afresh for."""

    is_editing: bool
    ruleset: str
    rules: object
    fields: object
    variants: frozenset[str]


class PlayerWindow(BaseWindow):
    usual_size = (680, 768)
    first_steps = ("A guide for players", "playing")

    def __init__(
        self, context: Context, ways: WaysIn, mend: Callable[[Path, Problem], None]
    ) -> None:
        self.campaign = campaign = context.campaign
        who = characters.own_character(campaign)
        super().__init__(context, "player", [683], grows=0)
        self.typing = TypingSaver(self, campaign)
        self.character: Bound[Character] = stored(campaign, who.id).fork(self.typing)[0]
        self._is_editing = Bound.draft(False)
        self._question, self._strip_slot = WidgetSlot(), WidgetSlot()
        self._question.hide()
        self._asked: object = None  # what the question's page was built for
        self._gear: pages.GearList | None = None
        self._take_up_rules()
        self._add_header()
        self._add_tabs()
        self._add_menus(ways)
        self.place("sheet", (self._tabs, 1), (self._question, 1), self._strip_slot)
        self._auto_backup = AutoBackup(self, mend)
        SheetDrops(self, ways.open_file)
        TermTips(self._tabs, lambda _: pages.terms(campaign))
        self._is_editing.on_refresh(self._turn_over)
        self.typing.state_changed.connect(self.saved)
        campaign.listeners.append(self._changed)
        self._refresh()
        self._slots[SHEET].setFocus()

    def _take_up_rules(self) -> None:
        campaign, context = self.campaign, self.context
        self._system = context.system(party.rules_in_use(campaign).key)
        key, own = self._system.ruleset.key, self._system.player.rules
        self.play = OwnRoll(campaign, key, self.character.value, own, context.chance)
        self.play.listeners.append(self._refresh)
        self.strip = ResultStrip(self.play, self._step_back)
        self._strip_slot.hold(self.strip)

    def _add_header(self) -> None:
        self._portrait = PortraitButton(self.campaign, self.character)
        self._name, self._under = squeezable(label(look="title")), squeezable(label(look="muted"))
        modes = segments(self._is_editing, {False: "Play", True: "Edit"})
        for button in modes.findChildren(Button):
            button.set_icon_name("pencil" if button.text() == "Edit" else "")
        modes.setFixedWidth(sum(b.sizeHint().width() + 4 for b in modes.findChildren(Button)))
        send = Button(SEND, self._send, "primary", icon="send")
        words = column(STRETCH, self._name, self._under, STRETCH, gap=0)
        self.place("bar", self._portrait, (words, 1), column(STRETCH, modes, STRETCH), send)
        self._unsent = label(look="hint")
        self.statusBar().addPermanentWidget(row(self._unsent, pad=(0, 0, 12, 0)))

    def _add_tabs(self) -> None:
        self._tabs = tabs = QTabWidget()
        tabs.setObjectName("player")
        tabs.tabBar().setAccessibleName("Pages")
        self._slots = [WidgetSlot() for _ in range(4)]
        for slot, title in zip(self._slots, ("Sheet", "Handouts", "Gear list", "Log"), strict=True):
            tabs.addTab(slot, title)
        self._rest = Button("", self._pass_time, "flat", icon="bed-clock")
        tipped(self._rest, "Rest, or let time pass, so that wounds heal")
        tabs.setCornerWidget(row(self._rest, pad=(0, 0, 12, 6)))
        self._slots[SHEET].hold(Rebuilt(self.character, self._sheet, self._shape))
        tabs.currentChanged.connect(self._show_tab)

    def _show_tab(self, index: int) -> None:
        slot, campaign = self._slots[index], self.campaign
        if not slot.content and index == HANDOUTS:
            slot.hold(pages.handout_reader(campaign, self.character))
        elif not slot.content and index == GEAR:
            self._gear = pages.GearList(campaign, self.character)
            slot.hold(self._gear)
        elif not slot.content:
            slot.hold(
                pages.log(self.context, self.character, lambda: self._tabs.currentIndex() == LOG)
            )
        self._refresh()

    def _shape(self, _: Character) -> _Shape:
        ruleset, fields = self._system.ruleset, self.campaign.rulebook.own_fields
        rules, played = self.context.rules(ruleset), variants.in_campaign(self.campaign, ruleset)
        return _Shape(self._is_editing.value, ruleset.key, rules, fields, played)

    def _sheet(self, character: Bound[Character]) -> QWidget:
        if self._is_editing.value:
            editor = character_sheet.own_page(self.context, self._system, character)
            return scrolled(editor, pad=pages.PAD)
        fight = character.derived(lambda _: self.play.state)
        notes = character.beside(partial(characters.notes, self.campaign), self._keep_notes)
        sheet = PlaySheet(self.context, character, fight, self._roll)
        make = Button("Make them step by step", self.make_step_by_step, "primary")
        is_filled = self._system.ruleset.sheet.filled
        told = f"This character has no figures for {self._system.ruleset.name} yet."
        notice = parts.notice(told, make, tone="warning")
        blank = shown_when(character, lambda who: not is_filled(who), notice)
        return pages.sheet(sheet, self._system.player, notes, blank)

    def _keep_notes(self, page: Page, typing: str) -> None:
        self.campaign.commit("Edit my notes", [page], typing=typing)

    def _roll(self, title: str, command: Command) -> None:
        self.play.by_hand = self.context.preferences.get(REAL_DICE, False)
        self.play.roll(title, command)

    def make_step_by_step(self) -> None:
        from gamemanager.gui.making.window import MakingWindow  # not needed to start

        self.finish_up()
        MakingWindow(self, self.context, saved_id=self.character.value.id)

    def finish_up(self) -> None:
        """Saves any typing, and gives up a roll that is waiting for an answer."""
        finish_typing()
        self.typing.save_or_give_up()
        if self.play.action:
            self.play.cancel()

    def _turn_over(self) -> None:
        self.finish_up()
        self._tabs.setCurrentIndex(SHEET)
        self._refresh()

    def _changed(self, notice: ChangeNotice) -> None:
        if party.rules_in_use(self.campaign).key != self._system.ruleset.key:
            self._take_up_rules()
        self.saved()
        if not self.play.is_rolling:
            self.play.follow_sheet()
            self._refresh()

    def _refresh(self) -> None:
        play = self.play
        self.character.refresh()
        self.strip.refresh()
        if play.waiting is not self._asked:
            self._asked = play.waiting
            self._question.hold(prompt_pages.page_for(play, self.context) if play.waiting else None)
        page = self._question.content
        self._tabs.setVisible(not page)
        is_playing = self._tabs.currentIndex() == SHEET and not self._is_editing.value
        self._strip_slot.setVisible(is_playing and not page)
        if page:
            page.setFocus()
        self._show_header()

    def _show_header(self) -> None:
        campaign, who = self.campaign, self.character.value
        self.setWindowTitle(f"{who.title} – Game Manager".replace("[*]", "[*][*]"))
        self._name.setText(who.title)
        line = dotted(who.summary_line(), characters.game_name(campaign))
        tipped(self._under, line).setText(line or self._system.ruleset.name)
        self._portrait.set_locked(not self._is_editing.value)
        count = len(pages.handouts(campaign))
        self._tabs.setTabText(HANDOUTS, f"Handouts · {count}" if count else "Handouts")
        date = campaign_time.date_of(campaign, campaign_time.now(campaign))
        self._rest.setText(caption(f"Rest · {shortened(date, 36)}"))
        self._rest.setAccessibleName("Rest")
        is_unsent = player_copy.has_unsent_changes(campaign, who.id)
        self._unsent.setText("Your GM does not have these changes yet" if is_unsent else "")

    def _add_menus(self, ways: WaysIn) -> None:
        keys, preferences = QKeySequence.StandardKey, self.context.preferences
        own = self.menu("&Character")
        menu_action(own, "player.send", f"{SEND}…", self._send, "Ctrl+S")
        menu_action(own, "player.print", "Print my sheet…", self._print, keys.Print)
        menu_action(own, "player.phone", "Save a PDF for my phone…", self._save_for_a_phone)
        menu_action(own, "player.rest", "Rest or pass time…", self._pass_time, "Ctrl+T")
        menu_action(own, "player.make", "Make step by step…", self.make_step_by_step)
        own.addMenu(fill_on_show(QMenu("Rules", own), self._rulesets))
        dice = menu_action(
            own,
            "player.dice",
            "I roll real dice",
            lambda: preferences.put(REAL_DICE, dice.isChecked()),
        )
        dice.setCheckable(True)
        dice.setChecked(preferences.get(REAL_DICE, False))
        own.addSeparator()
        menu_action(own, "player.characters", "My characters", ways.show_characters, "Ctrl+L")
        add_character_menu(own, self, ways)
        edit = self.menu("&Edit")
        menu_action(edit, "edit.undo", "Undo", self._step_back, keys.Undo)
        menu_action(edit, "edit.redo", "Redo", partial(self._step_back, True), keys.Redo, "Ctrl+Y")
        turn = partial(self._is_editing.edit, lambda on: not on)
        menu_action(edit, "player.play_or_edit", "Play or edit the sheet", turn, "Ctrl+E")
        self.add_common_menus()
        self.finish_menus(edit, "player", [])

    def _rulesets(self) -> list[MenuChoice]:
        return [
            (
                f"✓ {each.ruleset.name}" if each is self._system else each.ruleset.name,
                partial(party.use_rules, self.campaign, each.ruleset.key),
            )
            for each in self.context.shown
        ]

    def _send(self) -> None:
        who, preferences = self.character.value, self.context.preferences
        if not (finish_typing() and self.typing.save()):
            return
        name = player_copy.file_name(who).removesuffix(sheet_file.ENDING)
        kind = "Character sheets"
        if path := file_dialogs.to_save(self, preferences, SEND, name, kind, sheet_file.ENDING):
            player_copy.write_for_gm(self.campaign, who.id, path)
            unsettled = self.play.own.before_sending if self.play.in_a_fight else ""
            self.banner.tell(
                f"Saved “{path.name}” in “{path.parent.name}”. Send it to your GM as you would a "
                f"photo. Your notes are not in it. {unsettled}".strip()
            )

    def _print(self) -> None:
        from gamemanager.gui.printing.window import PrintWindow  # not needed to start

        who = self.character.value
        self.context.preferences.put("print rules", self._system.ruleset.key)
        PrintWindow(self, self.context, {(who.id,): who.title})

    def _save_for_a_phone(self) -> None:
        from gamemanager.app.printouts.fillable_sheets import fillable_sheet  # not needed to start
        from gamemanager.printing.fillable_pdf import FOR_A_PHONE, FillablePdf

        if not (finish_typing() and self.typing.save()):
            return
        who, preferences, title = self.character.value, self.context.preferences, "Save for a phone"
        if path := file_dialogs.to_save(self, preferences, title, who.title, "PDF", ".pdf"):
            sheet = fillable_sheet(self.campaign, self._system.ruleset, who)
            form = FillablePdf(FOR_A_PHONE, self.campaign.picture)
            output_files.write(path, form.made(who.title, [sheet]))
            is_unsent = player_copy.has_unsent_changes(self.campaign, who.id)
            unsent = f" It brings only what you fill in, so press {SEND} too." if is_unsent else ""
            self.banner.tell(
                f"Saved “{path.name}” in “{path.parent.name}”. Fill it in on your phone, and send "
                f"it to your GM.{unsent}"
            )

    def _pass_time(self) -> None:
        if self.play.in_a_fight:
            if self.play.own.before_rest:
                self._is_editing.set(False)
                self._tabs.setCurrentIndex(SHEET)
                raise Problem(self.play.own.before_rest)
            self._roll("After the fight", self.play.own.ending)
        if not self.play.waiting:
            PassTime(self, self.context)

    def _step_back(self, redo: bool = False) -> None:
        finish_typing()
        if self.play.action:
            self.play.cancel()
        elif self.typing.save() and self.typing.step(redo) is None:
            what, word = self.campaign.undoable(redo), "Redo" if redo else "Undo"
            self.campaign.undo(redo)
            self.saved(f"{word}ne: {what}" if what else f"Nothing to {word.lower()}")

    def open_record(self, record_id: str) -> None:
        entry = self.campaign.index.get(record_id)
        if entry and entry.kind in ITEM_KINDS:
            self._tabs.setCurrentIndex(GEAR)
            assert self._gear
            self._gear.look_up(entry.name)
        elif entry:
            self._tabs.setCurrentIndex(HANDOUTS if entry.kind == "page" else SHEET)

    def palette_entries(self, text: str) -> list[PaletteEntry]:
        rows = search.by_name(self.campaign.index.of_kinds(ITEM_KINDS), text)[:30]
        return [PaletteEntry(row.name, "Gear", partial(self.open_record, row.id)) for row in rows]

    def help(self) -> None:
        self.read_manual("playing")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page = self._question.content
        if not (isinstance(page, ActionPage) and page.handle_key(event)):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()
        if not self.typing.save():
            self.typing.save_or_give_up()  # which says where the text is
            event.ignore()
        elif self.isVisible() and not recovery.may_close(self):
            event.ignore()
        else:
            super().closeEvent(event)
            self._auto_backup.finish()
            self.campaign.listeners.clear()
            reclaim_pictures(self.campaign.file)
            self.campaign.close()
