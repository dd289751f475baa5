"""Lists the pages under Rules and tables."""

from collections.abc import Sequence
from functools import partial

from gamemanager.core.combat.state import Badge
from gamemanager.core.text import fold
from gamemanager.gui.sheets.rules import OWN_FIELDS_PAGE, RulePageEntry, page_entries
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.section_view import SectionPage, SectionView
from gamemanager.gui.widgets.layout import wrap
from gamemanager.gui.widgets.lists.listing import Listing, ListingView

_OF_THE_CAMPAIGN = {
    "This campaign": "Rule systems and the clock",
    OWN_FIELDS_PAGE.title: "Cash, XP and the like",
}


def _describe(entry: RulePageEntry) -> Listing:
    ruleset, page = entry
    return Listing(
        page.title,
        ruleset.name if ruleset else _OF_THE_CAMPAIGN.get(page.title, ""),
        (Badge("house"),) if page.house else (),
    )


def _key(entry: RulePageEntry) -> str:
    return f"{entry.ruleset.key if entry.ruleset else ''}/{entry.page.title}"


def matching_pages(context: Context, text: str) -> dict[str, Listing]:
    """Returns, by its bookmark, each page whose title has words that start as those of the text."""
    starts = [f" {word}" for word in fold(text).split()]
    entries = page_entries(context)
    found = (e for e in entries if all(start in f" {fold(e.page.title)}" for start in starts))
    return {_key(entry): _describe(entry) for entry in found}


class RuleList(SectionView):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.view = ListingView("Rules and tables", _describe)
        self.view.picked.connect(self.moved)
        self.setFocusProxy(self.view)
        wrap(self, self.view)

    def enter(self, bookmark: Sequence[str]) -> None:
        self._list(bookmark or self.bookmark())
        self.view.reveal(self.view.currentIndex().row())

    def reload(self) -> None:
        self._list(self.bookmark())

    def _list(self, keys: Sequence[str]) -> None:
        entries = page_entries(self._context)
        place = next((n for n, entry in enumerate(entries) if _key(entry) in keys), 0)
        self.view.show_items(entries, [place])

    def bookmark(self) -> list[str]:
        return [_key(entry) for entry in self.view.chosen()]

    def page(self) -> SectionPage:
        entry, context = (self.view.chosen() or self.view.listings.items)[0], self._context
        return SectionPage(_key(entry), entry.bound(context), partial(entry.widget, context))
