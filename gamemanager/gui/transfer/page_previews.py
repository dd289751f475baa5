"""Shows the GM what an export of pages will hold."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.notebook import pages, player_notes
from gamemanager.app.transfer.notebook import adventure, player_pages
from gamemanager.core.combat.state import Badge
from gamemanager.core.errors import Problem
from gamemanager.core.markdown.notes import plain_text
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Page
from gamemanager.core.text import counted, dotted, name_order
from gamemanager.gui.bound import Bound
from gamemanager.gui.notebook.typeset.view import TypesetView
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.widgets.basics import hint, paragraph
from gamemanager.gui.widgets.inputs.choices import Combo
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, card, column, heading
from gamemanager.gui.widgets.lists.listing import Listing, ListingView
from gamemanager.gui.widgets.progress import ProgressPanel

_GAPS = (
    f"{player_notes.GAP} stands for the name of a private page. To keep the words, "
    "make that page public or give the link words of its own."
)


def _note(text: str, tone: str = "good") -> QWidget:
    return card((paragraph(text), 1), tone=tone, pad=(12, 8, 8, 8))


def for_players(campaign: Campaign, ids: Sequence[str] | None) -> QWidget:
    public, kept_back = player_pages.public_among(campaign, ids)
    title = heading("What the player gets")
    if not public:
        told = "Nothing yet. Show a handout on the players’ screen, or mark a page as public."
        return column(title, _note(told, "warning"), STRETCH)

    def build(chosen: Bound[str]) -> QWidget:
        try:
            page = campaign.read(chosen.value)
            blocks = player_notes.for_a_file(campaign, page) if isinstance(page, Page) else ()
        except Problem as problem:
            return column(_note(str(problem), "bad"), STRETCH)
        view = TypesetView(campaign.picture, 0.9)
        view.setAccessibleName("The player’s copy")
        view.show_blocks(blocks)
        return column((view, 1), hint(_GAPS) if player_notes.GAP in plain_text(blocks) else None)

    chosen, names = Bound.draft(public[0]), {key: campaign.index[key].name for key in public}
    told = (
        f"{counted(len(public), 'page')}. {player_pages.left_out(kept_back) if kept_back else ''}"
    )
    return column(
        title,
        _note(told.strip()),
        Combo(chosen, names, "Page to look at"),
        (Rebuilt(chosen, build), 1),
    )


def of_adventure(window: BaseWindow, ids: Sequence[str]) -> QWidget:
    title, asked = heading("What the other GM gets"), set(ids)
    try:
        with ProgressPanel(window, "Following links…", "") as progress:
            records = adventure.gather(window.context.campaign, ids, progress.step).records
    except Problem as problem:
        return column(title, _note(str(problem), "bad"), STRETCH)
    # Pages from elsewhere come first, since they are what the GM may not expect.
    records.sort(key=lambda r: (r.id in asked, r.kind != "page", r.kind, name_order(r.title)))

    def describe(number: int) -> Listing:
        record = records[number]
        folder = record.folder if isinstance(record, Page) else ""
        badge = Badge("Linked", "warning" if record.kind == "page" else "muted")
        line = dotted(KINDS[record.kind].title, folder)
        return Listing(record.title, line, () if record.id in asked else (badge,))

    view = ListingView("In the adventure", describe)
    view.show_items(list(range(len(records))), [])
    told = f"{adventure.in_words(records)}. Clues are unticked, and no handout has been shown."
    return column(title, _note(told), (view, 1))


def of_folder(campaign: Campaign, ids: Sequence[str]) -> QWidget:
    asked = set(ids)
    listed = [page for page in pages.listed_pages(campaign) if page.id in asked]
    listed.sort(key=lambda page: name_order(page.listing.folder))

    def describe(number: int) -> Listing:
        return Listing(listed[number].name, listed[number].listing.folder)

    view = ListingView("In the folder", describe)
    view.show_items(list(range(len(listed))), [])
    told = "Each page with its pictures, and a stat block for each record that a page links to."
    return column(heading("What goes into the folder"), _note(told), (view, 1))
