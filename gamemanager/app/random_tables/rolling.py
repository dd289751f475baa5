"""Rolls a random table, with the dice and the other tables in its rows."""

from itertools import groupby
from random import Random
from typing import NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing.link_resolver import LinkResolver, place_of
from gamemanager.app.journal import evenings
from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.markdown import tree
from gamemanager.core.markdown.inlines import read_inlines
from gamemanager.core.random_tables import chances, row_text
from gamemanager.core.records import random_rows as limits
from gamemanager.core.records.gm_only_text import MARK, marked
from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.text import shortened, whole_number
from gamemanager.core.value import put_at, replace


class UsedUp(Problem):
    """Says that every row of a table has been drawn. `put_back` is the way forward."""

    def __init__(self, table: RandomTable) -> None:
        super().__init__(f"“{table.title}” is used up: every row has been drawn.")
        self.table_id = table.id


class ResultPart(NamedTuple):
    text: str
    record: str = ""  # the id of the record that it links to, if any
    gm_only: bool = False  # it was between %% marks


class TableResult(NamedTuple):
    table: RandomTable  # as it was before the roll
    total: int
    row: int
    parts: tuple[ResultPart, ...]
    working: tuple[str, ...]  # each further roll, as in “1d4: 3”
    changed: tuple[RandomTable, ...]  # the tables that have had a row drawn, as they now are

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)

    @property
    def line(self) -> str:
        return f"{self.table.title}, {self.total}: {self.text}"

    @property
    def marked_line(self) -> str:
        """The line with its GM-only marks, in case its entry in the journal is made public."""
        runs = groupby(self.parts, lambda part: part.gm_only)
        texts = ((is_hidden, "".join(part.text for part in run)) for is_hidden, run in runs)
        text = "".join(marked(words) if is_hidden else words for is_hidden, words in texts)
        return f"{self.table.title}, {self.total}: {text}"


def _thrown(table: RandomTable, allowed: list[chances.RollSpan], chance: Random) -> tuple[int, int]:
    """Rolls the table's own dice, and returns the total and its row."""
    if table.dice:
        total = dice.parse(table.dice).roll(chance)
    else:
        total = chance.randint(1, sum(row.weight for row in table.rows))
    for each in allowed:
        if each.low <= total <= each.high:
            return total, each.row
    # One pick among the totals that are left has the same odds as rolling until one comes up.
    pick = chance.randint(1, sum(each.all_ways for each in allowed)) - 1
    for each in allowed:
        if pick < each.all_ways:
            break
        pick -= each.all_ways
    return each.low + pick // each.ways, each.row


def _row_for(table: RandomTable, total: int) -> int:
    found = next((each for each in chances.spans(table) if each.low <= total <= each.high), None)
    if not found and table.dice and total in chances.totals(table.dice):
        raise Problem(f"No row of “{table.title}” covers {total}. Roll again.")
    if not found:
        raise Problem(f"{chances.die_name(table)} cannot give {total}.")
    if table.no_repeats and table.rows[found.row].drawn:
        raise Problem(f"{total} has been drawn already. Roll again.")
    return found.row


class _Roller:
    def __init__(self, campaign: Campaign, chance: Random) -> None:
        self._campaign, self._chance = campaign, chance
        self._resolver, self._rolls = LinkResolver(campaign.file), 0
        self.changed: dict[str, RandomTable] = {}
        self.working: list[str] = []

    def roll(
        self, table: RandomTable, inside: tuple[str, ...], total: int | None = None
    ) -> tuple[int, int, list[ResultPart]]:
        allowed = self._allowed(table, inside)
        total, index = (
            _thrown(table, allowed, self._chance)
            if total is None
            else (total, _row_for(table, total))
        )
        row = table.rows[index]
        if table.no_repeats:
            rows = put_at(table.rows, index, replace(row, drawn=True))
            self.changed[table.id] = replace(table, rows=rows)
        if inside:
            self.working.append(f"{table.title}: {total}")
        inlines = read_inlines(
            row.text, lambda at: at, lambda at: row.text.count(MARK, 0, at) % 2 == 1
        )
        parts = [
            part._replace(gm_only=part.gm_only or each.style.gm_only)
            for each in inlines
            for part in self._parts(each, table, inside)
        ]
        return total, index, parts

    def _allowed(self, table: RandomTable, inside: tuple[str, ...]) -> list[chances.RollSpan]:
        """Returns the totals that this roll may keep, or raises the reason against it."""
        self._rolls += 1
        if table.id in inside:
            raise Problem(f"“{table.title}” rolls itself, so the roll stops here.")
        if len(inside) >= limits.DEEPEST:
            raise Problem(f"Tables can roll other tables at most {limits.DEEPEST} deep.")
        if self._rolls > limits.MOST_ROLLS:
            raise Problem(f"One result can take at most {limits.MOST_ROLLS} rolls on tables.")
        if allowed := chances.open_spans(table):
            return allowed
        if chances.is_used_up(table):
            raise UsedUp(table)
        raise Problem(f"“{table.title}” has no row that can be rolled. Add one first.")

    def _parts(
        self, inline: tree.Inline, table: RandomTable, inside: tuple[str, ...]
    ) -> list[ResultPart]:
        if isinstance(inline, tree.InlineDice):
            total = dice.parse(inline.text).roll(self._chance)
            self.working.append(f"{inline.text}: {total}")
            return [ResultPart(str(total))]
        if not (isinstance(inline, tree.Link) and inline.target):
            return [ResultPart(inline.text)]
        place = self._resolver.resolve(inline.target, place_of(table))
        if place and place.kind == "table":
            other = self.changed.get(place.id) or self._campaign.read(place.id)
            if isinstance(other, RandomTable):
                return self.roll(other, (*inside, table.id))[2]
        return [ResultPart(inline.text, place.id if place else "")]


def draw(
    campaign: Campaign, table: RandomTable, chance: Random, total: int | None = None
) -> TableResult:
    """Rolls the table with those dice, or looks up the GM's own `total`. Nothing is written.

    Whoever keeps the result must commit its `changed` tables.
    """
    roller = _Roller(campaign, chance)
    total, row, parts = roller.roll(table, (), total)
    changed = tuple(roller.changed.values())
    return TableResult(table, total, row, tuple(parts), tuple(roller.working), changed)


def _stored(campaign: Campaign, table_id: str) -> RandomTable:
    campaign.refresh()
    table = campaign.read(table_id)
    if not isinstance(table, RandomTable):
        raise Problem(f"“{table.title}” is not a table.")
    return table


def roll_table(
    campaign: Campaign, table_id: str, chance: Random, total: int | None = None
) -> TableResult:
    """Rolls the table, and writes the journal and the drawn rows as one undo step."""
    result = draw(campaign, _stored(campaign, table_id), chance, total)
    linked = dict.fromkeys((table_id, *(part.record for part in result.parts if part.record)))
    evening = evenings.with_entries(
        campaign, evenings.entry(campaign, "table", result.marked_line, linked)
    )
    campaign.commit(f"Roll “{shortened(result.table.title, 40)}”", [*result.changed, evening])
    return result


def put_back(campaign: Campaign, table_id: str) -> None:
    table = _stored(campaign, table_id)
    rows = tuple(replace(row, drawn=False) for row in table.rows)
    campaign.commit(f"Put back the rows of {table.title}", [replace(table, rows=rows)])


def named_roll(campaign: Campaign, text: str) -> tuple[str, int | None] | None:
    """Reads a table's name, or “name: 4” for the GM's own roll, as its id and that total."""
    name, _, typed = text.rpartition(":")
    has_total = whole_number(typed, -limits.LARGEST_ROLL, limits.LARGEST_ROLL) is not None
    for called in (text, name) if has_total else (text,):
        tables = [each for each in campaign.index.named(called) if each.kind == "table"]
        if tables and not dice.is_meant(called):
            if tables[1:]:
                raise Problem(f"{len(tables)} tables are called “{called}”. Rename one of them.")
            return tables[0].id, None if called == text else row_text.parse_total(typed)
    return None
