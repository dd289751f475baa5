"""Shows the main window's sidebar, which lists the sections and the tags."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.records.kinds import KINDS, KindSection, kinds_where
from gamemanager.core.text import fold, name_order
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.inputs.choices import toggle
from gamemanager.gui.widgets.layout import FLUSH, Rebuilt, column, flow, scrolled, section, wrap
from gamemanager.gui.widgets.listing import Listing, ListingView

MOST_TAGS = 60


class Section(NamedTuple):
    id: str  # part of the id under which its shortcut is saved, so it never changes
    name: str
    kinds: tuple[str, ...]
    when_empty: str = ""


def _listing(part: KindSection) -> Section:
    kinds = kinds_where(lambda kind: kind.section == part)
    return Section(kinds[0], part.title, kinds, part.when_empty)


_OF_KINDS = {kind.section: _listing(kind.section) for kind in KINDS.values()}
AGENTS = _OF_KINDS[KINDS["agent"].section]
EVERYTHING = Section("everything", "Everything", tuple(KINDS), "Nothing here yet.")
RULES = Section("rules", "Rules and tables", ())
AILING = Section(
    "ailing", "Hurt and dying", ("agent", "npc"), "Nobody is hurt, dying or broken down."
)
TRASH = Section("trash", "Trash", (), "The trash is empty. Whatever you delete waits here.")
SECTIONS = (
    *_OF_KINDS.values(),
    AILING,
    EVERYTHING,
    RULES,
    TRASH,
)


def section_of(kind: str, trashed: bool) -> Section:
    return TRASH if trashed else next(s for s in SECTIONS if kind in s.kinds)


class Sidebar(QWidget):
    def __init__(self, campaign: Campaign, go: Callable[[Section, str], None]) -> None:
        super().__init__()
        self._campaign, self._go = campaign, go
        self._counts: Counter[str] = Counter()
        self._tags = Bound.draft(tuple[str, ...]())
        self._section, self._tag = AGENTS, ""
        self.view = ListingView("Sections", self._describe, tall=False)
        self.view.picked.connect(lambda: go(next(iter(self.view.chosen()), self._section), ""))
        self.view.setFixedHeight(self.view.verticalHeader().defaultSectionSize() * len(SECTIONS))
        tags = Rebuilt(self._tags, self._build_tags)
        wrap(self, scrolled(self.view, column(tags), gap=8, pad=FLUSH))

    def point_at(self, section: Section, tag: str) -> None:
        self._section, self._tag = section, tag
        self.view.show_items(SECTIONS, [SECTIONS.index(section)])
        self._tags.refresh()

    def recount(self) -> None:
        before, self._counts, tags = self._counts, Counter(), Counter[str]()
        for (kind, trashed, ailing, tagged), count in self._campaign.index.counts().items():
            self._counts["trash" if trashed else kind] += count
            if not trashed:
                self._counts["ailing"] += count * (ailing and kind in AILING.kinds)
                tags.update(dict.fromkeys(tagged, count))
        names = {fold(tag): tag for tag, _ in reversed(tags.most_common(MOST_TAGS))}
        self._tags.set(tuple(names[key] for key in sorted(names, key=name_order)))
        if self._counts != before:
            self.point_at(self._section, self._tag)

    def _describe(self, section: Section) -> Listing:
        kinds = {TRASH: ("trash",), AILING: ("ailing",)}.get(section, section.kinds)
        return Listing(section.name, total=str(sum(self._counts[kind] for kind in kinds) or ""))

    def _build_tags(self, tags: Bound[tuple[str, ...]]) -> QWidget | None:
        def chosen(tag: str, _: object) -> bool:
            return tag == self._tag

        def choose(tag: str, all_tags: tuple[str, ...], on: bool) -> tuple[str, ...]:
            self._go(EVERYTHING, tag if on else "")
            return all_tags

        chips = [toggle(tags.via(partial(chosen, t), partial(choose, t)), t) for t in tags.value]
        return section("Tags", flow(*chips)) if chips else None
