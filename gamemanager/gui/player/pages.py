"""Builds the pages of a player's window: the sheet, the handouts, the gear list and the log."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.record_index import IndexEntry
from gamemanager.app.journal import free_rolls
from gamemanager.app.library import new_gear, party
from gamemanager.app.notebook import player_notes
from gamemanager.app.player import characters, own_log
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records import inventory, own_fields
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import ITEM_KINDS, Character, Item, Page
from gamemanager.core.terms import terms_in
from gamemanager.core.text import dotted, name_order
from gamemanager.core.time.game_time import real_time
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.typeset.view import TypesetView
from gamemanager.gui.own_fields import on_sheet
from gamemanager.gui.player import parts
from gamemanager.gui.shell.context import Context, PlayerScreens, PlaySheet
from gamemanager.gui.widgets.basics import Button, banner_of, hint, label, paragraph, restyle
from gamemanager.gui.widgets.inputs.choices import segments
from gamemanager.gui.widgets.inputs.fields import EntryLine
from gamemanager.gui.widgets.inputs.text_boxes import LineEdit, NotesField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    ColumnLayout,
    Rebuilt,
    WidgetSlot,
    column,
    row,
    scrolled,
    section,
    wrap,
)
from gamemanager.gui.widgets.lists.listing import Listing, ListingView
from gamemanager.gui.widgets.painting.log_lines import LogLinesView

PAD = (16, 12, 16, 12)
MOST_LOGGED = 100


def sheet(play: PlaySheet, screens: PlayerScreens, notes: Bound[Page], notice: QWidget) -> QWidget:
    campaign, character = play.context.campaign, play.character

    def details(who: Character) -> str:
        fields = own_fields.on_sheet(campaign.rulebook.own_fields, who)
        texts = (each for each in fields if each.value and not each.field.counter)
        return "\n".join(f"{each.field.name}: {each.value}" for each in texts)

    left, right = screens.columns(play)
    box = NotesField(notes.part(lambda v: v.notes), "My notes", 4)
    box.setPlaceholderText("Clues, names, debts…")
    own = section("My notes · only I see these", box)
    counters = on_sheet.counters(campaign, character)
    fields = [counters, parts.live(character, details, "")]
    columns = ColumnLayout([*left[:-1], column(left[-1], *fields, gap=0)], [*right, own])
    return scrolled(notice, columns, pad=PAD)


def terms(campaign: Campaign) -> dict[str, str]:
    """Returns what each feature, talent or state means, under the rules that are being played."""
    ruleset = party.rules_in_use(campaign)
    return ruleset.terms(campaign.rulebook.rules(ruleset))


def handouts(campaign: Campaign) -> list[IndexEntry]:
    rows = (row for row in campaign.index.of_kinds(["page"]) if row.id != characters.NOTES.id)
    return sorted(rows, key=lambda row: name_order(row.name))


def handout_reader(campaign: Campaign, character: Bound[Character]) -> QWidget:
    def build(rows: Bound[list[IndexEntry]]) -> QWidget:
        def show(page_id: str) -> None:
            page = campaign.read(page_id)
            title.setText(page.title)
            view.forget()
            view.show_blocks(player_notes.for_players(campaign, page))

        if not rows.value:
            told = "Whatever your GM shows to the table comes here, with the next sheet they send."
            return column(paragraph("No handouts yet", "name"), hint(told), STRETCH)
        view, title = TypesetView(campaign.picture), paragraph(look="title")
        view.setAccessibleName("Handout")
        chosen = Bound.draft(rows.value[0].id)
        chosen.watch(show)
        names = {row.id: row.name for row in rows.value}
        choices = segments(chosen, names, "chip") if len(names) > 1 else None
        return column(choices, title, (view, 1))

    return column(Rebuilt(character.derived(lambda _: handouts(campaign)), build), pad=PAD)


class GearList(QWidget):
    """Lists the gear that the GM allows, and explains whichever is chosen."""

    def __init__(self, campaign: Campaign, character: Bound[Character]) -> None:
        super().__init__()
        self._campaign, self._character = campaign, character
        self._search, self._about = LineEdit("Search the gear"), WidgetSlot()
        self._view: ListingView[IndexEntry] = ListingView("Gear", self._describe)
        self._view.setSelectionMode(self._view.SelectionMode.SingleSelection)
        self._view.when_empty = "Your GM’s list has no such gear."
        self._view.selectionModel().selectionChanged.connect(self._explain)
        self._search.textChanged.connect(self._fill)
        listed = column(self._search, (self._view, 1))
        about = scrolled(self._about, pad=(0, 0, 4, 0))
        wrap(self, row((listed, 1), (about, 1), gap=20), PAD)
        rules = character.derived(lambda _: party.rules_in_use(campaign).key)
        rules.derived(lambda key: (key, campaign.index.of_kinds(ITEM_KINDS))).watch(self._fill)

    def _describe(self, entry: IndexEntry) -> Listing:
        item = self._campaign.get(entry.id)
        line = self._figures(item) if isinstance(item, Item) else ""
        return Listing(entry.name, line or KINDS[entry.kind].title)

    def _figures(self, item: Item) -> str:
        campaign = self._campaign
        return campaign.rulebook.summary_under(party.rules_in_use(campaign), item).line

    def _fill(self, _: object = None) -> None:
        campaign, text = self._campaign, self._search.text().strip()
        rows = sorted(campaign.index.of_kinds(ITEM_KINDS), key=lambda row: name_order(row.name))
        rows = new_gear.matches(campaign, text) if text else rows
        self._view.show_items(rows, [0] if rows else [])
        self._explain()

    def look_up(self, name: str) -> None:
        self._search.setText(name)

    def _explain(self) -> None:
        chosen = self._view.chosen()
        item = self._campaign.get(chosen[0].id) if chosen else None
        if not isinstance(item, Item):
            self._about.hold(None)
            return
        line, notes = self._figures(item), plain_notes(item)
        explained = (
            column(paragraph(name, "strong"), hint(told), gap=0)
            for name, told in terms_in(line, terms(self._campaign)).items()
        )
        take = Button("Add to my sheet", partial(self._take, item), "primary")
        self._about.hold(
            column(
                paragraph(item.title, "name"),
                paragraph(dotted(KINDS[item.kind].title, line), "muted"),
                row(take, STRETCH),
                paragraph(notes) if notes else None,
                *explained,
            )
        )

    def _take(self, item: Item) -> None:
        self._character.edit(lambda who: inventory.give(who, item))
        if banner := banner_of(self):
            banner.tell(f"{item.title} is on your sheet.")


def log(context: Context, character: Bound[Character], is_shown: Callable[[], bool]) -> QWidget:
    campaign = context.campaign

    def entry(each: own_log.LoggedEntry) -> QWidget:
        made = real_time(each.at)
        when = column(label(f"{made.day} {made:%b, %H:%M}" if made else "", "hint"), STRETCH)
        return restyle(row((LogLinesView(each.lines), 1), when, pad=(0, 6, 0, 6)), look="ruled")

    def build(_: Bound[Character]) -> QWidget:
        found = own_log.entries(campaign, MOST_LOGGED) if is_shown() else []
        return column(*map(entry, found), gap=0) if found else hint("Your rolls are listed here.")

    def roll(text: str) -> None:
        free_rolls.roll_or_note(campaign, text, context.chance)

    entries = Rebuilt(character, build, lambda _: is_shown() and campaign.revision)
    line = EntryLine("Roll any dice, such as 2d6+1, or note what happened…", roll)
    return column(line, (scrolled(entries, pad=(0, 0, 4, 0)), 1), pad=PAD)
