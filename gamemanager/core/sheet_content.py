"""Describes what a character sheet or a run sheet says, apart from how it looks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import Literal, NamedTuple

from gamemanager.core.card_content import Block, Card
from gamemanager.core.records.record_types import Carried, Character
from gamemanager.core.text import dotted

Look = Literal["plain", "strong", "muted", "prose", "label", "group"]
LONGEST_ROLL = 5  # letters in the key of a table that is rolled on


class Words(NamedTuple):
    text: str
    lead: str = ""  # in bold, before the text
    look: Look = "plain"


class WriteIn(NamedTuple):
    """Describes a shaded box to write in.

    One that changes in play has a `key`, which is the same at every printing and is unique on its
    sheet, and a `label` that explains it to someone who cannot see the page.
    """

    key: str = ""
    label: str = ""
    value: str = ""
    caption: str = ""  # printed before the box
    lines: int = 1
    grows: bool = False  # it takes whatever room is left on the last page


class Track(NamedTuple):
    """Describes a row of boxes to tick. Its key and label are as those of a `WriteIn`."""

    length: int
    filled: int = 0
    key: str = ""
    label: str = ""
    caption: str = ""


SheetCell = str | Words | WriteIn | Track
SheetRow = Sequence[SheetCell]  # if it has fewer cells than there are columns, the last one spans


class SheetColumn(NamedTuple):
    title: str = ""
    least: float = 20  # millimetres; where the columns do not fit, each row is folded
    share: float = 1  # of the width that is left over
    centred: bool = False


FROM_A_CARD = (SheetColumn(least=9, share=0), SheetColumn())


class SheetSection(NamedTuple):
    heading: str
    rows: Sequence[SheetRow]
    columns: Sequence[SheetColumn] = ()  # with none, the cells of each row share its width evenly
    aside: str = ""  # a few words of explanation, beside the heading
    figure: str | None = None  # makes the heading a coloured banner; "" leaves a box to write it in
    banner: bool = False  # a banner that has no figure
    ruled: bool = True
    kind: str = ""  # a record's kind, for a colour other than the sheet's
    spare: bool = False  # it is left out if it would need another page


class Band(NamedTuple):
    """Holds columns of sections that stand side by side. A narrow page stacks them in order."""

    columns: Sequence[Sequence[SheetSection]]
    shares: Sequence[float] = ()  # of the page's width; they are equal if none are given
    balanced: bool = False  # each section may move to whichever column is then the shortest


class SystemSheet(NamedTuple):
    """Holds the part of a character's sheet that one rule system supplies."""

    subtitle: str
    vitals: SheetSection  # beside the portrait
    bands: Sequence[Band]
    reminders: Sequence[Words]
    house: str = ""  # says, in the footer, what is not the author's


class RunTracks(NamedTuple):
    """Holds what a GM ticks off for one combatant. Each track's caption says what it counts."""

    each_round: str  # what to write in the grid of rounds
    harm: Sequence[Track]
    ammunition: Sequence[Track] = ()
    initiative: str = ""  # where it is not rolled
    pools: Sequence[WriteIn] = ()  # what the GM counts for the whole fight


class SheetContent(NamedTuple):
    title: str  # a sheet with none has a box to write the name in
    subtitle: str
    vitals: Sequence[SheetSection]
    bands: Sequence[Band]
    kind: str  # a record's kind, which picks the colour
    footer: str
    date: str = ""
    reminders: Sequence[Words] = ()
    portrait: str | None = None  # None leaves no room for one, and "" an empty frame

    def sections(self) -> Iterator[SheetSection]:
        yield from self.vitals
        yield from (each for band in self.bands for column in band.columns for each in column)

    def cells(self) -> Iterator[SheetCell]:
        return (cell for section in self.sections() for row in section.rows for cell in row)

    def changing(self) -> dict[str, WriteIn | Track]:
        """Returns, by key, every box that changes in play."""
        return {c.key: c for c in self.cells() if isinstance(c, WriteIn | Track) and c.key}

    def words(self) -> Iterator[str]:
        yield from (self.title, self.subtitle, self.footer, self.date)
        for section in self.sections():
            yield from (section.heading, section.aside, section.figure or "")
            yield from (column.title for column in section.columns)
        for cell in (*self.cells(), *self.reminders):
            if isinstance(cell, str):
                yield cell
            elif isinstance(cell, Words):
                yield from (cell.lead, cell.text)
            else:
                yield from (cell.caption, cell.value if isinstance(cell, WriteIn) else "")


Printout = Card | SheetContent


def strong(text: str) -> Words:
    return Words(text, look="strong")


def muted(text: str) -> Words:
    return Words(text, look="muted")


def led(lead: str, text: str) -> Words:
    """Makes a sentence that begins with a few words in bold."""
    return Words(text, f"{lead}." if text else lead)


def paragraphs(text: str) -> list[SheetRow]:
    return [[Words(line, look="prose")] for line in text.splitlines() if line.strip()]


def new_rows(key: str, name: str, count: int, parts: Sequence[str] = ("",)) -> list[SheetRow]:
    """Makes empty rows, keyed as "key/1/part" and labelled as "Name 1: part"."""
    return [
        [
            WriteIn(f"{key}/{n}/{part.lower()}".rstrip("/"), f"{name} {n}: {part}".rstrip(": "))
            for part in parts
        ]
        for n in range(1, count + 1)
    ]


def across(*sections: SheetSection) -> Band:
    """Makes a band in which each section has the page's whole width."""
    return Band([sections])


def in_rows(cells: Iterable[SheetCell], width: int) -> list[SheetRow]:
    """Deals the cells into rows of that many, and pads the last."""
    every = list(cells)
    every += [""] * (-len(every) % width)
    return [every[start : start + width] for start in range(0, len(every), width)]


def carried_name(copy: Carried) -> str:
    return copy.item.title + (f" ×{copy.count}" if copy.count != 1 else "")


def gear_section(
    owner: Character, described: Iterable[tuple[Carried, str]], room: int
) -> SheetSection:
    """Lists gear and the everyday carry, with that many rows in which to write more."""
    every = [(carried_name(copy), line) for copy, line in described]
    rows: list[SheetRow] = [[led(name, line)] for name, line in every if line]
    rows += [[plain]] if (plain := " · ".join(name for name, line in every if not line)) else []
    rows += [[led("Everyday carry", ", ".join(owner.carry))]] if owner.carry else []
    return SheetSection("Gear", [*rows, *new_rows("new gear", "New gear", room)])


def rows_from(blocks: Sequence[Block]) -> list[SheetRow]:
    """Puts a card's text and tables into rows for `FROM_A_CARD`. A heading runs into its text."""
    rows: list[SheetRow] = []
    titles: list[str] = []
    for before, block in pairwise((Block("blank"), *blocks)):
        heading, parts = before.text if before.kind == "heading" else "", block.text.split("\t")
        if block.kind in ("heading", "blank", "boxes"):
            titles = []
        elif heading and block.kind in ("text", "note") and not block.lead:
            rows.append([led(heading, block.text)])
        else:
            rows += [[Words(heading, look="label")]] if heading else []
            if block.kind == "cells" and not block.lead:
                titles = parts
                continue
            told = _in_one_line(parts, titles)
            if block.kind == "row" and len(block.lead) <= LONGEST_ROLL and block.lead[:1].isdigit():
                rows.append([strong(block.lead), told])
            else:
                rows.append(
                    [led(block.lead, told) if block.kind == "row" else Words(told, block.lead)]
                )
    return rows


def _in_one_line(parts: Sequence[str], titles: Sequence[str]) -> str:
    """Joins the cells of a table's row, each after its column's title."""
    pairs = zip_longest(titles, parts, fillvalue="")
    first, *rest = [f"{title}: {part}" if title else part for title, part in pairs if part] or [""]
    return f"{first} ({dotted(*rest)})" if rest and first.endswith(".") else dotted(first, *rest)
