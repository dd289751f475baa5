"""Sends the players their sheets, and first shows the GM what each will get."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from gamemanager.app.library import party
from gamemanager.app.printouts.fillable_sheets import fillable_sheet
from gamemanager.app.transfer.sheet_files import review, sending, travelling_rules
from gamemanager.core import output_files
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import counted, listed, shortened
from gamemanager.formats.pdf_form.form_contents import PDF_ENDING
from gamemanager.gui.bound import Bound
from gamemanager.gui.printing.print_request import remembered
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.transfer import page_previews, player_preview
from gamemanager.gui.transfer.gear_chooser import GearChooser
from gamemanager.gui.widgets.basics import caption, finish_typing, hint
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo, segments, tick
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    column,
    heading,
    row,
    scrolled,
    shown_when,
)
from gamemanager.printing.fillable_pdf import FOR_A_PHONE, FillablePdf

ABOUT = (
    "Each player gets a file of their own, with their character, your rules, the gear that you "
    "allow and the handouts that you have shown. None of your secrets is in it. "
    "When a sheet comes back, drop it on the main window."
)
ABOUT_A_PDF = (
    "Each player gets their own sheet, to fill in with nothing installed. It has no handouts or "
    "gear list, and none of your secrets. When it comes back, drop it on the main window."
)
ABOUT_BOTH = (
    "Each player gets a sheet for Game Manager and a PDF for a phone, and uses whichever suits "
    "them. None of your secrets is in either. When one comes back, drop it on the main window."
)
ABOUT_A_BLANK = (
    "The player makes this character step by step, under your rules, and sends them back."
)
BOTH = "both"
FILE_KINDS = {
    "": "Sheets for Game Manager",
    FOR_A_PHONE: "Fillable PDFs for a phone",
    "paper": "Fillable PDFs, paper size",
    BOTH: "Both sheets and phone PDFs",
}
ABOUT_KINDS = {"": ABOUT, BOTH: ABOUT_BOTH}  # each of which has a sheet for Game Manager
SENT_AS = "sheets sent as"
NO_HANDOUTS = "None yet. A handout goes with the sheets once you have shown it to the players."


def ask(window: BaseWindow, only: Sequence[str] = (), also: Sequence[str] = ()) -> None:
    """Offers the party, all ticked, or with `only` those ticked. Those in `also` start unticked."""
    finish_typing()
    campaign = window.context.campaign
    members = party.member_ids(campaign)
    rows = (campaign.index.get(key) for key in dict.fromkeys((*members, *only, *also)))
    offered = {row.id: row.name for row in rows if row and row.kind in party.MEMBER_KINDS}
    if not offered:
        raise Problem("Nobody is in the party yet. Add the players’ characters on the Party page.")
    _SendPanel(window, offered, [key for key in only or members or also if key in offered])


def ask_for_a_blank(window: BaseWindow) -> None:
    """Adds a blank agent to the party, and offers to send them for a player to make."""
    finish_typing()
    campaign = window.context.campaign
    names = (f"New player {number}" for number in count(1))
    agent = Character(name=next(n for n in names if not campaign.index.named(n)), kind="agent")
    party.add_new(campaign, agent)
    _SendPanel(window, {agent.id: agent.name}, [agent.id], is_blank=True)


class _SendPanel:
    def __init__(
        self, window: BaseWindow, offered: dict[str, str], ticked: list[str], is_blank: bool = False
    ) -> None:
        self._is_blank = is_blank  # which only the program can fill in
        self._window, self._campaign, self._offered = window, window.context.campaign, offered
        self._ticked: Bound[tuple[str, ...]] = Bound.draft(tuple(ticked))
        boxes = []
        for key, name in offered.items():
            boxes.append(tick(self._ticked.has(key), name))
            boxes[-1].setText(caption(name, 28))
        last = "" if is_blank else window.context.preferences.get(SENT_AS, "")
        self._as, about = Bound.draft(last if last in FILE_KINDS else ""), hint()
        self._as.watch(lambda now: about.setText(ABOUT_KINDS.get(now, ABOUT_A_PDF)))
        whose = column(
            heading("Whose sheets"),
            (scrolled(*boxes, gap=4, pad=(0, 0, 4, 0)), 1),
            hint(ABOUT_A_BLANK) if is_blank else heading("Send as"),
            None if is_blank else Combo(self._as, FILE_KINDS, "Send as"),
            about,
        )
        part = Bound.draft("sheet")
        handouts = len(sending.handout_ids(self._campaign))
        parts = {"sheet": "Sheet", "rules": "Rules", "gear": "Gear"}
        parts["handouts"] = f"Handouts {handouts:,}" if handouts else "Handouts"
        self._as.watch(lambda now: None if now in ABOUT_KINDS else part.set("sheet"))
        chooser = shown_when(self._as, ABOUT_KINDS.__contains__, segments(part, parts))
        preview = column(chooser, (Rebuilt(part, self._preview), 1), gap=12)
        self._panel = Panel(
            window,
            "Send the players their sheets",
            row((whose, 1), (preview, 2), gap=24),
            {"Save the sheets…": self._send},
            (900, 600),
            modal=True,
        )
        self._ticked.watch(lambda now: self._panel.buttons[0].setEnabled(bool(now)))
        self._panel.buttons[0].setFocus()

    def _preview(self, part: Bound[str]) -> QWidget:
        campaign = self._campaign
        if part.value == "gear":
            return GearChooser(campaign)
        if part.value == "handouts":
            ids = sending.handout_ids(campaign)
            return (
                page_previews.for_players(campaign, ids)
                if ids
                else column(hint(NO_HANDOUTS), STRETCH)
            )
        if part.value == "rules":
            told = travelling_rules.in_words(campaign).items()
            lines = (player_preview.named_line(name, text) for name, text in told)
            return column(
                heading("What the player gets"), (scrolled(*lines, gap=4, pad=(0, 0, 4, 0)), 1)
            )
        ids = sorted(self._offered, key=lambda key: key not in self._ticked.value)
        return player_preview.pane(campaign, ids, as_cards=False)

    def _require_reviewed(self, paths: Sequence[Path]) -> None:
        """Refuses to write over a player's changes, of which that file may be the only copy."""
        filled = (path for path in paths if review.has_unreviewed_changes(self._campaign, path))
        if names := listed(f"“{path.name}”" for path in filled):
            raise Problem(
                f"Nothing was saved, because it would replace {names}, with changes that you have "
                "not reviewed. Import those changes first, or choose another folder."
            )

    def _pdfs(self, people: Sequence[Character], paths: Sequence[Path]) -> None:
        campaign, ruleset = self._campaign, party.rules_in_use(self._campaign)
        paper = remembered(self._window.context.preferences).paper
        shape = paper if self._as.value == "paper" else FOR_A_PHONE
        form = FillablePdf(shape, campaign.picture)
        files = (form.made(who.title, [fillable_sheet(campaign, ruleset, who)]) for who in people)
        output_files.write_all(zip(paths, files, strict=True))

    def _send(self) -> bool:
        window, title = self._window, "Save the sheets in a folder"
        folder = file_dialogs.folder(self._panel, window.context.preferences, title)
        if not folder:
            return False
        ids = [key for key in self._offered if key in self._ticked.value]
        campaign, shape = self._campaign, self._as.value
        campaign.refresh()
        people = [each for each in campaign.read_many(ids) if isinstance(each, Character)]
        named = [folder / name for name in sending.file_names(people)]
        sheets = named if shape in ABOUT_KINDS else []
        pdfs = [path.with_suffix(PDF_ENDING) for path in named] if shape else []
        self._require_reviewed([*sheets, *pdfs])
        if sheets:
            sending.send(campaign, ids, folder)
        if pdfs:
            self._pdfs(people, pdfs)
        if not self._is_blank:
            window.context.preferences.put(SENT_AS, shape)
        window.context.preferences.put("folder", str(folder))
        names = shortened(listed(path.name for path in (*sheets, *pdfs)), 160)
        show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder))
        window.banner.tell(
            f"Saved {counted(len(ids), 'sheet')} in “{folder}”: {names}. "
            "Give each player their own, by mail or chat.",
            "good",
            {"Show the folder": show},
        )
        return True
