"""The one table of the main window's sections, in the sidebar's order.

A section is one entry in `SECTIONS`, and is one of three things:

- A list of some kinds of record: `_listing("npc")`. A kind that no entry names gets its list at
  the end of its group.
- A middle column of its own: an entry with a `view`, such as `RULES`.
- A page as wide as the window: an entry with a `view` and `full_width=True`.

A `view` is a function that imports and builds a `SectionView`, so nothing is loaded until it opens.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party
from gamemanager.core.records.kinds import KINDS, SidebarGroup, kinds_where
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.section_view import SectionView

SectionGroup = Literal[SidebarGroup, "Campaign"]


class Section(NamedTuple):
    id: str  # its shortcut is saved under this, so it never changes
    name: str
    group: SectionGroup
    icon: str
    kinds: tuple[str, ...] = ()  # which are counted, and which open here
    when_empty: str = ""
    key: str = ""  # the shortcut that it is shipped with
    view: Callable[[Context], SectionView] | None = None
    full_width: bool = False
    tally: Callable[[Campaign], int] | None = None  # a figure other than the count of its kinds
    manual: str = "library"  # the page that F1 opens
    opens_on_latest: bool = False  # on the record that changed last, not where it was left


def _listing(kind: str, key: str = "", manual: str = "library") -> Section:
    part = KINDS[kind].section
    kinds = kinds_where(lambda other: other.section == part)
    icon = KINDS[kind].icon
    return Section(kind, part.title, part.group, icon, kinds, part.when_empty, key, manual=manual)


def _completed(*sections: Section) -> tuple[Section, ...]:
    """Adds a list for each kind that has no section, and sorts the sections into their groups."""
    whole = list(sections)
    for kind in KINDS:
        if not any(kind in each.kinds for each in whole if each not in MIXED):
            whole.append(_listing(kind))
    return tuple(sorted(whole, key=lambda each: get_args(SectionGroup).index(each.group)))


def _rule_list(context: Context) -> SectionView:
    from gamemanager.gui.sheets.rule_list import RuleList

    return RuleList(context)


def _notebook_list(context: Context) -> SectionView:
    from gamemanager.gui.notebook.browsing.notebook_list import NotebookList

    return NotebookList(context, _export_folder)


def _export_folder(within: QWidget, folder: str) -> None:
    from gamemanager.gui.transfer.exporting import ask_about_folder

    ask_about_folder(within, folder)


def _party_page(context: Context) -> SectionView:
    from gamemanager.gui.party.page import PartyPage

    return PartyPage(context)


def _calendar(context: Context) -> SectionView:
    from gamemanager.gui.calendar.place import CalendarPlace

    return CalendarPlace(context)


CALENDAR = _listing("event", manual="time")._replace(id="calendar", view=_calendar)
PARTY = Section(
    "party",
    "Party",
    "Play",
    "account-multiple",
    key="Ctrl+Shift+Y",
    view=_party_page,
    full_width=True,
    tally=party.size,
    manual="party",
)
AGENTS = _listing("agent", "Ctrl+1")
AILING = Section(
    "ailing",
    "Hurt and dying",
    "Campaign",
    "bandage",
    ("agent", "npc"),
    "Nobody is hurt, dying or broken down.",
    "Ctrl+8",
)
EVERYTHING = Section(
    "everything", "Everything", "Campaign", "bookshelf", tuple(KINDS), "Nothing here yet.", "Ctrl+9"
)
RULES = Section(
    "rules",
    "Rules and tables",
    "Campaign",
    "cog",
    key="Ctrl+0",
    view=_rule_list,
    manual="setting-up",
)
TRASH = Section(
    "trash",
    "Trash",
    "Campaign",
    "trash-can-outline",
    when_empty="The trash is empty. Whatever you delete waits here.",
)
MIXED = (AILING, EVERYTHING)  # their records belong to other sections
SECTIONS = _completed(
    PARTY,
    _listing("encounter", "Ctrl+7", manual="encounters"),
    _listing("evening", manual="journal")._replace(opens_on_latest=True),
    CALENDAR,
    _listing("page", manual="notebook")._replace(view=_notebook_list),
    AGENTS,
    _listing("npc", "Ctrl+2"),
    _listing("monster", "Ctrl+3"),
    _listing("table", manual="random-tables"),
    _listing("weapon", "Ctrl+4"),
    _listing("armour", "Ctrl+5"),
    _listing("gear", "Ctrl+6"),
    AILING,
    EVERYTHING,
    RULES,
    TRASH,
)


def section_of(kind: str, trashed: bool) -> Section:
    """Returns the section in which a record opens."""
    return TRASH if trashed else next(s for s in SECTIONS if kind in s.kinds and s not in MIXED)


def section_called(id_or_name: str) -> Section | None:
    """Finds a section by its id, or by its name, which is what the first release remembered."""
    return next((each for each in SECTIONS if id_or_name in (each.id, each.name)), None)
