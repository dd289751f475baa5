"""The one table of record kinds, which says how the rest of the program treats each.

To add a kind, write its struct in `record_types` and join it to `Record`, add an entry here, and
give it a page in `gui/library/pages`. What depends on a record's contents, such as its pictures
or the records that it needs, is a method of `Named` that the struct may override. A kind that
players may get also lists its public fields in `player_visible`.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeGuard

from gamemanager.core.records.record_types import (
    CalendarEvent,
    Character,
    CharacterKind,
    Encounter,
    Evening,
    Item,
    ItemKind,
    Page,
    ProgressClock,
    RandomTable,
    Record,
)

SidebarGroup = Literal["Play", "Prepare", "Gear"]
# "listed": commands take it unless they are told otherwise, and --kind and --name both find it.
# "by name": only --name finds it. "by kind": it is passed over unless --kind asks for it.
# "never": neither finds it. Whatever the command line offers must be kept in every later release.
CommandLineUse = Literal["listed", "by name", "by kind", "never"]


class KindSection(NamedTuple):
    """The part of the main window's sidebar that lists a kind. Several kinds may share one."""

    title: str
    group: SidebarGroup
    when_empty: str


@dataclass(frozen=True, kw_only=True)
class RecordKind:
    """One kind of record. By default it is the GM's alone, and only a JSON export holds it."""

    key: str  # stored, as each record's `kind`
    struct: type[Record]
    name: str  # as it is written in the middle of a sentence
    plural: str
    section: KindSection
    icon: str  # its name among the Material Design Icons
    make: Callable[[str, str], Record]  # a blank one, from its name and a rule system's key
    command_line: CommandLineUse = "never"
    worksheet: str = ""  # the sheet that holds it in a workbook; empty if no spreadsheet does
    prints_as_card: bool = False
    joins_fights: bool = False
    goes_to_players: bool = False

    @property
    def title(self) -> str:
        return _capitalised(self.name)

    @property
    def plural_title(self) -> str:
        return _capitalised(self.plural)

    def blank(self, ruleset: str) -> Record:
        """Returns a new record of this kind, for a campaign that plays that rule system."""
        return self.make(f"New {self.name}", ruleset)


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


def _character(
    key: CharacterKind, name: str, icon: str, worksheet: str, when_empty: str
) -> RecordKind:
    return RecordKind(
        key=key,
        struct=Character,
        name=name,
        plural=f"{name}s",
        section=KindSection(_capitalised(f"{name}s"), "Prepare", when_empty),
        icon=icon,
        make=lambda called, _: Character(name=called, kind=key),
        command_line="listed",
        worksheet=worksheet,
        prints_as_card=True,
        joins_fights=True,
        goes_to_players=True,
    )


def _item(key: ItemKind, plural: str, icon: str, section: KindSection) -> RecordKind:
    return RecordKind(
        key=key,
        struct=Item,
        name=key,
        plural=plural,
        section=section,
        icon=icon,
        make=lambda called, _: Item(name=called, kind=key),
        command_line="listed",
        worksheet="Items",
        prints_as_card=True,
        goes_to_players=True,
    )


_WEAPONS = KindSection("Weapons", "Gear", "No weapons. Press New to build one.")
_ARMOUR = KindSection("Armour and shields", "Gear", "No armour. Press New to build some.")
_OTHER_GEAR = KindSection("Other gear", "Gear", "No gear. Press New to add some.")
_CALENDAR = KindSection("Calendar", "Play", "No events or clocks yet.")

# The sidebar, exports and the command line all put the kinds in this order.
_TABLE = (
    _character(
        "agent", "agent", "account-tie", "People", "No agents yet. “Roll one” makes a whole agent."
    ),
    _character("npc", "NPC", "account-group", "People", "No NPCs yet. Press New to make one."),
    _character("monster", "monster", "spider", "Monsters", "No monsters. Press New to build one."),
    _item("weapon", "weapons", "pistol", _WEAPONS),
    _item("armour", "armour", "shield", _ARMOUR),
    _item("shield", "shields", "shield-outline", _ARMOUR),
    _item("gear", "gear", "bag-personal", _OTHER_GEAR),
    RecordKind(
        key="encounter",
        struct=Encounter,
        name="encounter",
        plural="encounters",
        section=KindSection("Encounters", "Play", "No encounters yet. Press New to prepare one."),
        icon="sword-cross",
        make=lambda called, ruleset: Encounter(name=called, ruleset=ruleset),
        command_line="by name",
    ),
    RecordKind(
        key="evening",
        struct=Evening,
        name="evening",
        plural="evenings",
        section=KindSection(
            "Journal", "Play", "The journal writes itself from your first check, roll or note."
        ),
        icon="book-open-variant",
        make=lambda called, _: Evening(name=called, started=int(time.time())),
    ),
    RecordKind(
        key="page",
        command_line="by kind",
        struct=Page,
        name="page",
        plural="pages",
        section=KindSection("Notebook", "Prepare", "No pages yet. Press New to write one."),
        icon="notebook",
        make=lambda called, _: Page(name=called),
    ),
    RecordKind(
        key="table",
        command_line="by kind",
        struct=RandomTable,
        name="table",
        plural="tables",
        section=KindSection("Tables", "Prepare", "No random tables yet. Press New to make one."),
        icon="dice-multiple",
        make=lambda called, _: RandomTable(name=called),
    ),
    RecordKind(
        key="event",
        struct=CalendarEvent,
        name="event",
        plural="events",
        section=_CALENDAR,
        icon="calendar",
        make=lambda called, _: CalendarEvent(name=called),
    ),
    RecordKind(
        key="clock",
        struct=ProgressClock,
        name="clock",
        plural="clocks",
        section=_CALENDAR,
        icon="progress-clock",
        make=lambda called, _: ProgressClock(name=called),
    ),
)
KINDS = {kind.key: kind for kind in _TABLE}


def kinds_where(test: Callable[[RecordKind], object]) -> tuple[str, ...]:
    """Returns the keys of the kinds that pass the test, in the table's order."""
    return tuple(kind.key for kind in _TABLE if test(kind))


CARD_KINDS = kinds_where(lambda kind: kind.prints_as_card)
SPREADSHEET_KINDS = kinds_where(lambda kind: kind.worksheet)
FIGHTING_KINDS = kinds_where(lambda kind: kind.joins_fights)
PLAYER_KINDS = kinds_where(lambda kind: kind.goes_to_players)


def prints_as_card(record: Record | None) -> TypeGuard[Character | Item]:
    """Says whether the record has a card. Only what a rule system gives figures to can have one."""
    return record is not None and record.kind in CARD_KINDS


def goes_in_spreadsheets(record: Record) -> TypeGuard[Character | Item]:
    """Says whether the record can be a row of a spreadsheet."""
    return record.kind in SPREADSHEET_KINDS
