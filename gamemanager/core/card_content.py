"""Describes what a card or a full page says, apart from how it looks."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from gamemanager.core.records import emblems
from gamemanager.core.records.kinds import KINDS

# The parts of a card that can be switched off. Long notes are among them, apart from short ones.
SECTIONS = {
    "skills": "Skills and talents",
    "gear": "Gear",
    "experiences": "Experiences",
    "wounds": "Wounds",
    "actions": "Special actions",
    "details": "Your own fields",
    "notes": "Notes",
    "long notes": "Long notes",
}
KIND_COLOURS = {
    "agent": "navy",
    "npc": "purple",
    "monster": "red",
    "weapon": "olive",
    "armour": "teal",
    "shield": "teal",
    "gear": "brown",
    "condition": "gold",
    "talent": "green",
    "wound": "red",
}
KIND_ICONS = {
    **{key: kind.icon for key, kind in KINDS.items()},
    "npc": "account",
    "condition": "alert-circle",
    "talent": "star-four-points",
    "wound": "bandage",
}
STATUS_KINDS = ("condition", "talent", "wound")  # of card, besides those of records and rules
LONGEST_UNBROKEN = 20  # letters


class Stat(NamedTuple):
    value: str
    label: str


class Block(NamedTuple):
    kind: Literal["heading", "text", "note", "bullet", "row", "cells", "boxes", "blank"]
    text: str = ""
    lead: str = ""  # in bold before the text; or a row's key, or the label of some boxes
    boxes: int = 0
    filled: int = 0
    pinned: bool = False  # to the foot of the first card
    section: str = ""  # a key of SECTIONS
    icon: str = ""  # drawn before a row or a bullet; beside a heading, `lead` is its key


class CardFigures(NamedTuple):
    """Holds the part of a record's card that one rule system supplies."""

    subtitle: str = ""
    stats: tuple[Stat, ...] = ()
    blocks: Sequence[Block] = ()
    foot: Sequence[Block] = ()  # wounds, and what is ticked off in play
    icon: str = ""  # that suits an item, where its name suggests none


class Card(NamedTuple):
    title: str
    subtitle: str = ""
    stats: tuple[Stat, ...] = ()
    blocks: tuple[Block, ...] = ()
    kind: str = "rules"  # a record's kind, which picks the colour
    footer: str = ""
    portrait: str = ""
    icon: str = ""  # this and the colour are keys in `emblems`; empty for those of its kind
    colour: str = ""
    deck: str = ""  # the only words on an anonymous back

    def words(self) -> Iterator[str]:
        yield from (self.title, self.subtitle, self.footer)
        for stat in self.stats:
            yield from stat
        for block in self.blocks:
            yield from (block.lead, block.text)


def colour_of_kind(kind: str) -> str:
    return emblems.COLOURS[KIND_COLOURS.get(kind, "grey")]


def colour_of(card: Card) -> str:
    return emblems.COLOURS.get(card.colour) or colour_of_kind(card.kind)


def icon_of(card: Card) -> str:
    usual = KIND_ICONS.get(card.kind, "book-open-variant")
    is_ours = card.kind in STATUS_KINDS  # and so not a name that came from somebody's file
    return card.icon if card.icon and (is_ours or card.icon in emblems.ICON_NAMES) else usual


def without(card: Card, sections: Collection[str]) -> Card:
    """Leaves some sections off a card. Long notes go wherever the short ones do."""
    gone = {*sections, "long notes"} if "notes" in sections else sections
    return card._replace(blocks=tuple(each for each in card.blocks if each.section not in gone))


def unbroken(name: str) -> str:
    """Keeps a short name, such as “Short Range”, on one line."""
    return name.replace(" ", "\xa0") if len(name) <= LONGEST_UNBROKEN else name


def text(words: str, lead: str = "") -> Block:
    return Block("text", words, f"{lead}." if lead and words else lead)


def prose(words: str) -> list[Block]:
    return [Block("note", line) for line in words.splitlines() if line.strip()]


def track(label: str, count: int, filled: int = 0, also: str = "") -> Block:
    """Makes tick boxes for the foot of a card. `also` labels one more, beside them if it fits."""
    return Block("boxes", also, label, count, filled, pinned=True)


def cells(key: str, values: Iterable[str]) -> Block:
    """Makes one row of a grid."""
    return Block("cells", "\t".join(values), key)


def table_row(key: str, *values: str, icon: str = "") -> Block:
    """Makes one row of a table. Rows that follow one another share their columns."""
    return Block(
        "row", "\t".join(each.replace("\t", " ") for each in values).rstrip(), key, icon=icon
    )


def table(rows: Iterable[Sequence[str]], columns: Sequence[str] = ()) -> list[Block]:
    """Makes a table whose first column is in bold. `columns` names those that come after it."""
    body = [table_row(*row) for row in rows]
    return [cells("", columns), *body] if columns and body else body


def without_column_names(blocks: Iterable[Block]) -> Iterator[Block]:
    """Moves the names of a table's columns into its cells, for a format that has no tables."""
    names: list[str] = []
    for block in blocks:
        if block.kind == "cells" and not block.lead:
            names = block.text.split("\t")
        elif block.kind in ("row", "cells") and names:
            named = zip_longest(names, block.text.split("\t"), fillvalue="")
            values = (f"{name}: {value}" if name else value for name, value in named if value)
            yield block._replace(text="\t".join(values))
        else:
            names = []
            yield block


def blanks(count: int) -> list[Block]:
    """Makes that many blank lines to write on."""
    return [Block("blank")] * count


def part(heading: str, *blocks: Block | Iterable[Block], section: str = "") -> list[Block]:
    """Returns a heading followed by its blocks, or nothing at all if they are empty."""
    flat = [b for each in blocks for b in ([each] if isinstance(each, Block) else each)]
    kept = [b for b in flat if b.text or b.lead or b.kind in ("boxes", "blank", "bullet")]
    found = [Block("heading", heading), *kept] if kept else []
    return in_section(section, found) if section else found


def in_section(section: str, blocks: Iterable[Block]) -> list[Block]:
    return [each._replace(section=section) for each in blocks]
