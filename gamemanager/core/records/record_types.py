"""Defines the records that a campaign keeps, to which each rule system adds its own profile."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

import msgspec

from gamemanager.core.records import patches
from gamemanager.core.records.goals import GoalSet
from gamemanager.core.records.portrait import Portrait
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.special_actions import SpecialAction
from gamemanager.core.text import counted, dotted
from gamemanager.core.time.game_time import real_time, span
from gamemanager.core.value import Value, new_id, replace

CharacterKind = Literal["agent", "npc", "monster"]
ItemKind = Literal["weapon", "armour", "shield", "gear"]
CHARACTER_KINDS: tuple[CharacterKind, ...] = ("agent", "npc", "monster")
ITEM_KINDS: tuple[ItemKind, ...] = ("weapon", "armour", "shield", "gear")
PageTemplate = Literal["plain", "scene", "place", "faction", "handout"]
OLDEST, MOST_OF_ONE = 9999, 999


class Profiled(Value, frozen=True, kw_only=True):
    id: str = msgspec.field(default_factory=new_id)
    profiles: dict[str, dict[str, Any]] = {}  # by rule system; read through a Slot


class Attachment(Value, frozen=True):
    """Gives a stored picture the file name by which notes embed it."""

    file: str
    digest: str


class ClueDate(Value, frozen=True):
    words: str  # of the task that was ticked
    when: int  # on the campaign's clock


class Named(Profiled, frozen=True, kw_only=True):
    """The base of every record. Its methods are all that shared code asks of a record's contents.

    How each kind of record is treated as a whole is in the table in `kinds`.
    """

    name: str
    tags: tuple[str, ...] = ()
    notes: str = ""
    portrait: str = ""  # a stored picture and its crop; read it with Portrait.parse
    origin: str = ""  # the name of the built-in record that this can be reset to
    trashed: bool = False
    # Unset, these are not written, so no fingerprint changes.
    icon: str | msgspec.UnsetType = msgspec.UNSET  # this and the colour are keys in `emblems`
    colour: str | msgspec.UnsetType = msgspec.UNSET
    markdown: bool | msgspec.UnsetType = msgspec.UNSET
    attachments: tuple[Attachment, ...] | msgspec.UnsetType = msgspec.UNSET
    found: tuple[ClueDate, ...] | msgspec.UnsetType = msgspec.UNSET

    @property
    def is_markdown(self) -> bool:
        """Whether the notes are Markdown. They are plain text until the GM first formats them."""
        return self.markdown is True

    def attached(self, file: str) -> str:
        """Returns the digest of the picture of that path, or else of that name in any folder."""
        wanted, own = file.casefold(), self.attachments or ()
        name = wanted.rpartition("/")[2]
        found = [each for each in own if each.file.casefold().rpartition("/")[2] == name]
        found.sort(key=lambda each: each.file.casefold() != wanted)
        return found[0].digest if found else ""

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"

    def markdown_lines(self) -> tuple[str, ...]:
        """Returns the lines besides its notes that may hold links."""
        return ()

    def with_markdown_lines(self, lines: Sequence[str]) -> Self:
        return self

    def references(self) -> tuple[str, ...]:
        """Returns the ids of the records that this one needs, which are exported along with it."""
        return ()

    def repointed(self, new_ids: Mapping[str, str]) -> Self:
        """Returns the record with each of its references that is in `new_ids` changed to match."""
        return self

    def pictures(self) -> set[str]:
        """Returns the digest of every stored picture that the record shows."""
        attached = (each.digest for each in self.attachments or ())
        return {Portrait.parse(self.portrait).digest, *attached} - {""}

    def searchable_text(self) -> tuple[str, ...]:
        """Returns the text that a search looks in, besides that of the record's facts."""
        return (self.name, *self.tags, self.notes)

    def facts(self) -> dict[str, object]:
        """Returns what `list --json` adds for this kind of record, whatever the rule system."""
        return {}

    def details(self) -> dict[str, str]:
        """Returns, by heading, what an import compares of a record that has no spreadsheet row."""
        return {"Name": self.title, "Notes": self.notes}

    def summary_line(self) -> str:
        """Returns the line under its name in a list, besides what the rule systems say of it."""
        return ""


class Item(Named, frozen=True, kw_only=True, tag="Item"):
    kind: ItemKind


class Carried(Profiled, frozen=True, kw_only=True):
    """A character's own copy of an item. The copy keeps its source's id."""

    item: Item
    count: int = 1
    equipped: bool = False  # in hand, or worn


class Relative(Value, frozen=True):
    relation: str
    name: str


class HistoryEntry(Value, frozen=True):
    when: int  # on the campaign's clock
    text: str


class FieldValue(Value, frozen=True):
    """Holds a character's value of a field that the GM has added. A number makes it a counter."""

    id: str  # the field's
    name: str
    value: int | str


class Character(Named, frozen=True, kw_only=True, tag="Character"):
    kind: CharacterKind
    agency: str = ""
    role: str = ""
    age: int | None = None
    family: tuple[Relative, ...] = ()
    carry: tuple[str, ...] = ()
    secret: str = ""  # the GM's alone
    inventory: tuple[Carried, ...] = ()
    dead: bool = False
    history: tuple[HistoryEntry, ...] = ()
    # Both are read through `own_fields`. Unset, they are not written, so no fingerprint changes.
    own_fields: tuple[FieldValue, ...] | msgspec.UnsetType = msgspec.UNSET
    gm_fields: tuple[FieldValue, ...] | msgspec.UnsetType = msgspec.UNSET
    special_actions: tuple[SpecialAction, ...] | msgspec.UnsetType = msgspec.UNSET  # so is this
    played_by: str | msgspec.UnsetType = msgspec.UNSET  # the player’s name; unset if empty

    def references(self) -> tuple[str, ...]:
        return tuple(key for action in self.special_actions or () for key in action.tables())

    def repointed(self, new_ids: Mapping[str, str]) -> Self:
        actions = tuple(action.repointed(new_ids) for action in self.special_actions or ())
        return replace(self, special_actions=actions) if actions else self

    def searchable_text(self) -> tuple[str, ...]:
        actions = [action.searchable_text for action in self.special_actions or ()]
        player = (self.played_by,) if self.played_by else ()
        return (*super().searchable_text(), *actions, *player)

    def pictures(self) -> set[str]:
        return super().pictures().union(*(copy.item.pictures() for copy in self.inventory))

    def facts(self) -> dict[str, object]:
        if self.kind == "monster":
            return {}
        return {"agency": self.agency, "role": self.role, "age": self.age}

    def summary_line(self) -> str:
        return dotted(self.agency, self.role)


class RosterEntry(Value, frozen=True, kw_only=True):
    """Holds one line of a prepared encounter: who, how many, and on which side."""

    id: str = msgspec.field(default_factory=new_id)
    record: str
    side: str
    count: int = 1
    grouped: bool = True
    hidden: bool = False
    arrives: int = 1  # the round
    changes: dict[str, Any] = {}  # laid over the record, for this encounter only
    # The players' name for them. Unset, it is not written, so no fingerprint changes.
    seen_as: str | msgspec.UnsetType = msgspec.UNSET

    def pictures(self) -> set[str]:
        """Returns the pictures that its changes give to the combatant, or to what they carry."""
        portraits = patches.texts_set(self.changes, "portrait")
        return {Portrait.parse(each).digest for each in portraits} - {""}


class Encounter(Named, frozen=True, kw_only=True, tag="Encounter"):
    kind: Literal["encounter"] = "encounter"
    ruleset: str
    variant: str = ""
    roster: tuple[RosterEntry, ...] = ()
    # Unset, these two are not written, so no fingerprint changes.
    goals: GoalSet | msgspec.UnsetType = msgspec.UNSET
    surprised: tuple[str, ...] | msgspec.UnsetType = msgspec.UNSET  # sides

    @property
    def size(self) -> int:
        """The number of combatants that it has."""
        return sum(entry.count for entry in self.roster)

    def references(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(entry.record for entry in self.roster))

    def repointed(self, new_ids: Mapping[str, str]) -> Self:
        roster = (
            replace(each, record=new_ids.get(each.record, each.record)) for each in self.roster
        )
        goals = self.goals.repointed(new_ids) if self.goals else self.goals
        return replace(self, roster=tuple(roster), goals=goals)

    def pictures(self) -> set[str]:
        return super().pictures().union(*(entry.pictures() for entry in self.roster))

    def searchable_text(self) -> tuple[str, ...]:
        goals = (goal.text for goal in self.goals.goals) if self.goals else ()
        aliases = (entry.seen_as or "" for entry in self.roster)
        return (*super().searchable_text(), *filter(None, (*goals, *aliases)))

    def details(self) -> dict[str, str]:
        details = {"Name": self.title, "Combatants": str(self.size), "Notes": self.notes}
        details |= {"Goals": self.goals.brief} if self.goals else {}
        return details | ({"Surprised": ", ".join(self.surprised)} if self.surprised else {})

    def summary_line(self) -> str:
        return dotted(counted(self.size, "combatant"), self.goals.brief if self.goals else "")


class JournalEntry(Value, frozen=True, kw_only=True):
    """Holds one thing that happened in play."""

    at: int  # in seconds since 1970
    when: int  # on the campaign's clock
    category: str  # such as "check", "roll" or "note"
    text: str
    records: tuple[str, ...] = ()  # the ids of those concerned, which may since have been deleted
    public: bool = False  # players may see it, but for any part that is marked as the GM's
    struck: bool = False  # out, by the GM
    fight: str = ""  # the id of the run that it tells of


class Evening(Named, frozen=True, kw_only=True, tag="Evening"):
    """Holds the journal of one evening of play. Its notes are the GM's recap."""

    kind: Literal["evening"] = "evening"
    started: int = 0  # in seconds since 1970
    entries: tuple[JournalEntry, ...] = ()

    @property
    def last_active(self) -> int:
        return max(self.started, self.entries[-1].at) if self.entries else self.started

    def repointed(self, new_ids: Mapping[str, str]) -> Self:
        entries = (
            replace(each, records=tuple(new_ids.get(key, key) for key in each.records))
            for each in self.entries
        )
        return replace(self, entries=tuple(entries))

    def searchable_text(self) -> tuple[str, ...]:
        return (*super().searchable_text(), *(each.text for each in self.entries))

    def details(self) -> dict[str, str]:
        return {"Name": self.title, "Entries": str(len(self.entries)), "Notes": self.notes}

    def summary_line(self) -> str:
        day = real_time(self.started)
        date = f"{day.day} {day:%B %Y}" if day else ""
        return dotted(date, counted(len(self.entries), "entry", "entries"))


class Page(Named, frozen=True, kw_only=True, tag="Page"):
    """Holds a page of the notebook. Its notes are all of its text, with any front matter."""

    kind: Literal["page"] = "page"
    folder: str = ""  # as in "Places/Docks"; empty at the top
    template: PageTemplate = "plain"
    aliases: tuple[str, ...] = ()  # besides those of its front matter
    public: bool = False
    shown: bool = False  # to the players, as a handout

    @property
    def is_markdown(self) -> bool:
        return True

    def searchable_text(self) -> tuple[str, ...]:
        return (*super().searchable_text(), self.folder, *self.aliases)

    def facts(self) -> dict[str, object]:
        return {"folder": self.folder}

    def details(self) -> dict[str, str]:
        seen = dotted("Public" if self.public else "", "Shown" if self.shown else "")
        return {"Name": self.title, "Folder": self.folder, "Players": seen, "Text": self.notes}

    def summary_line(self) -> str:
        return self.folder


class RandomTable(Named, frozen=True, kw_only=True, tag="RandomTable"):
    kind: Literal["table"] = "table"
    dice: str = ""  # empty for a plain list, whose rows have weights
    rows: tuple[RandomRow, ...] = ()
    no_repeats: bool = False

    def markdown_lines(self) -> tuple[str, ...]:
        return tuple(row.text for row in self.rows)

    def with_markdown_lines(self, lines: Sequence[str]) -> Self:
        rows = (replace(row, text=line) for row, line in zip(self.rows, lines, strict=True))
        return replace(self, rows=tuple(rows))

    def searchable_text(self) -> tuple[str, ...]:
        return (*super().searchable_text(), *self.markdown_lines())

    def facts(self) -> dict[str, object]:
        return {"dice": self.dice, "rows": [row.shown(bool(self.dice)) for row in self.rows]}

    def details(self) -> dict[str, str]:
        rows = (f"{row.range if self.dice else row.weight}: {row.text}" for row in self.rows)
        return super().details() | {"Table": self.summary_line(), "Rows": "\n".join(rows)}

    def summary_line(self) -> str:
        left = f"{sum(not row.drawn for row in self.rows)} left" if self.no_repeats else ""
        return dotted(self.dice, counted(len(self.rows), "row"), left)


class ProgressClock(Named, frozen=True, kw_only=True, tag="ProgressClock"):
    """Holds a named track of segments, which fills by hand or as time passes."""

    kind: Literal["clock"] = "clock"
    segments: int = 6
    filled: int = 0
    every: int = 0  # minutes for each segment, or 0 if it fills only by hand
    elapsed: int = 0  # minutes towards the next segment
    public: bool = False

    def details(self) -> dict[str, str]:
        return super().details() | {"Filled": self.summary_line()}

    def summary_line(self) -> str:
        pace = f"one every {span(self.every)}" if self.every else ""
        return dotted(f"{self.filled} of {self.segments}", pace, "public" if self.public else "")


class CalendarEvent(Named, frozen=True, kw_only=True, tag="CalendarEvent"):
    kind: Literal["event"] = "event"
    when: int = 0  # on the campaign's clock

    @property
    def is_markdown(self) -> bool:
        return True

    def details(self) -> dict[str, str]:
        return super().details() | {"After the first midnight": span(self.when)}


Record = Page | Character | Item | Encounter | Evening | RandomTable | ProgressClock | CalendarEvent
