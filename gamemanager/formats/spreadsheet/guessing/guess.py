"""Works out a sheet's layout from its cells, its name, and whatever the GM has said of it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import PurePath

from gamemanager.core import dice, spreadsheet_cells
from gamemanager.core.columns.spreadsheet_columns import PEOPLE
from gamemanager.core.random_tables import row_text
from gamemanager.core.records.kinds import SPREADSHEET_KINDS
from gamemanager.core.records.record_types import CHARACTER_KINDS
from gamemanager.core.text import as_it_looks, shortened
from gamemanager.formats.spreadsheet import secret_headers
from gamemanager.formats.spreadsheet.columns import KIND, NAME, NOTES, SECRET, STAMP, ColumnSet
from gamemanager.formats.spreadsheet.grid import Grid
from gamemanager.formats.spreadsheet.guessing import column_fit, header_row, vocabulary
from gamemanager.formats.spreadsheet.row_kinds import LIKELIEST, kind_called, kinds_with_columns
from gamemanager.formats.spreadsheet.sheet_layout import (
    EACH_ROW,
    GM_NOTES,
    IN_TABLE,
    LEFT_OUT,
    NEW_FIELD,
    NEW_GM_FIELD,
    PAGES,
    SHARED_TARGETS,
    TABLE,
    UNKNOWN,
    SheetChoices,
    SheetColumn,
    SheetLayout,
)

SAMPLED_ROWS = 500
PAGE_TARGETS = (NAME, NOTES, GM_NOTES, "Tags", LEFT_OUT)
TABLE_TARGETS = (IN_TABLE, LEFT_OUT)


def targets_for(kind: str, columns: ColumnSet) -> list[str]:
    """Returns everywhere that a column can go, in a sheet of that kind."""
    if kind in (PAGES, TABLE):
        return [*(PAGE_TARGETS if kind == PAGES else TABLE_TARGETS)]
    kinds = [kind] if kind in SPREADSHEET_KINDS else SPREADSHEET_KINDS
    fields = (NEW_FIELD, NEW_GM_FIELD) if {*kinds} & {*CHARACTER_KINDS} else ()
    return [*columns.headers(kinds), GM_NOTES, *fields, LEFT_OUT]


class SheetGuesser:
    def __init__(
        self, grid: Grid, file: str, columns: ColumnSet, is_known: Callable[[str], bool]
    ) -> None:
        """`is_known` says whether the campaign has a record with a name."""
        self._grid, self._file, self._columns, self._is_known = grid, file, columns, is_known
        self.top = header_row.top_rows(grid.rows)

    def layout(self, choices: SheetChoices) -> SheetLayout:
        number = choices.header_row
        number = header_row.guess(self.top, self._columns) if number is None else number
        below = islice(header_row.filled_rows(self._grid.rows, number), SAMPLED_ROWS)
        header = dict(self.top).get(number, [])
        self._sample = [row for _, row in below if row != header]
        self._above = [" ".join(row) for n, row in self.top if n < number]
        self._labels, self._is_foreign = self._labelled(header), False
        self._header = {p: label for p, label in self._labels.items() if any(header[p : p + 1])}
        unaided = self._layout(number, choices.targets, "")
        guessed = LEFT_OUT if self._grid.is_hidden else unaided.kind
        kind = choices.kind or guessed
        if kind == LEFT_OUT:
            return unaided._replace(kind=kind, reason="", guessed_kind=guessed)
        layout = self._layout(number, choices.targets, kind) if choices.kind else unaided
        return layout._replace(guessed_kind=guessed)

    def _labelled(self, header: list[str]) -> dict[int, str]:
        labels: dict[int, str] = {}
        for place in range(max(map(len, (header, *self._sample)))):
            typed = as_it_looks(header[place]) if place < len(header) else ""
            if spreadsheet_cells.key(typed):
                is_taken = typed in labels.values()
                labels[place] = f"{typed} (column {place + 1})" if is_taken else typed
            elif any(self._values(place)):
                labels[place] = f"Column {place + 1}"
        return labels

    def _values(self, place: int) -> Iterator[str]:
        return (row[place] for row in self._sample if place < len(row) and row[place])

    def _layout(self, number: int, chosen: dict[str, str], kind: str) -> SheetLayout:
        reason = ""
        if not kind and self._is_random_table():
            kind, reason = TABLE, "from its column of rolls"
        is_mixed = kind in SPREADSHEET_KINDS and KIND in (*self._header.values(), *chosen.values())
        allowed = targets_for(EACH_ROW if is_mixed else kind, self._columns)
        said = {
            p: chosen[label] for p, label in self._labels.items() if chosen.get(label) in allowed
        }
        if kind == TABLE:
            listed = (SheetColumn(p, t, said.get(p, IN_TABLE)) for p, t in self._labels.items())
            return SheetLayout(number, (*listed,), kind, reason, is_foreign=True)
        found, fault = self._by_header(said)
        if kind == PAGES:
            paged = (c if c.place in said else _on_a_page(c) for c in found)
            return SheetLayout(number, (*paged,), kind, is_firm=True, is_foreign=True)
        is_stamped = any(column.target == STAMP for column in found)
        self._is_foreign = not is_stamped and not all(
            column.is_ours or column.target == SECRET for column in found
        )
        found = [c if c.place in said else self._if_it_names_kinds(c, kind) for c in found]
        kind, reason, is_firm = (kind, "", True) if kind else self._named_kind(found)
        if not is_stamped:
            found = [c if c.place in said else self._if_it_fits(c, found, kind) for c in found]
        if not kind or (not is_firm and any(column.target == KIND for column in found)):
            kind, reason = self._kind_of_rows(found, kind, reason)
        return SheetLayout(number, (*found,), kind, reason, is_firm, "", self._is_foreign, fault)

    def _is_random_table(self) -> bool:
        first = self._header.get(0, "")
        is_headed = first.lower() in ("roll", "die", "dice") or dice.is_meant(first)
        is_headed = is_headed or bool(first.lower().startswith("roll") and "d" in first)
        has_names = any(NAME in self._called(label) for label in self._header.values())
        rolls = list(self._values(0))
        is_rolled = bool(rolls) and all(map(row_text.is_roll, rolls))
        return is_headed and is_rolled and len(self._labels) > 1 and not has_names

    def _called(self, label: str) -> list[str]:
        return [column.header for column in self._columns.called(label)]

    def _by_header(self, said: dict[int, str]) -> tuple[list[SheetColumn], str]:
        """Returns the columns as their headers and the GM's choices say, and any fault."""
        targets, ours, doubts = dict(said), set[int](), dict[int, str]()
        typed = {p: t.removesuffix(f" (column {p + 1})") for p, t in self._header.items()}
        known = {p: called[0] for p, text in typed.items() if (called := self._called(text))}

        def is_free(target: str) -> bool:
            return target in SHARED_TARGETS or target not in targets.values()

        if is_free(NAME) and (place := self._name_place(known, said)) is not None:
            targets[place] = NAME
        for place, header in known.items():
            earlier = [p for p in ours if known[p] == header != SECRET]
            if earlier and place not in said:
                targets[place] = GM_NOTES
                doubts[place] = f"Two columns are both “{header}”."
            elif is_free(header):
                targets.setdefault(place, header)
            ours |= {place} if targets.get(place) == header else set()
        for place, text in typed.items():
            header = SECRET if secret_headers.is_secret(text) else vocabulary.synonym(text)
            if header and is_free(header) and not (header == NOTES and NOTES in known.values()):
                targets.setdefault(place, header)
        found = [
            SheetColumn(p, label, targets.get(p, GM_NOTES), p in ours, doubts.get(p, ""))
            for p, label in self._labels.items()
        ]
        return found, next((f"{each} Remove or rename one." for each in doubts.values()), "")

    def _name_place(self, known: dict[int, str], said: dict[int, str]) -> int | None:
        """Returns the column headed Name, or else the likeliest one of distinct text."""
        free = [place for place in self._labels if place not in said]
        if exact := [place for place in free if known.get(place) == NAME]:
            return exact[0]
        ranks: dict[int, int] = {}
        headers = {*known.values(), *map(vocabulary.synonym, self._header.values())}
        titles = map(vocabulary.kind_in, (self._grid.title, PurePath(self._file).stem))
        is_of_people = bool(headers & {"Age", "Role", "Agency"} or {*titles} & {*CHARACTER_KINDS})
        for place in free:
            header, values = self._header.get(place, ""), list(self._values(place))
            rank = vocabulary.name_rank(header)
            words = {v for v in values if len(v) <= 80 and not vocabulary.is_amount(v)}
            is_distinct = len(words) >= 0.7 * len(values) and 2 * len(values) >= len(self._sample)
            is_other = place in known or vocabulary.synonym(header)
            if secret_headers.is_secret(header) or not (rank or values):
                continue
            if rank == 3 or (is_distinct and (rank or not is_other)):
                is_key = vocabulary.words_of(header)[-1:] in (["id"], ["key"], ["slug"], ["code"])
                # “Weapon” may be what somebody carries, if names come before it.
                is_late = rank < 3 and any(each >= (not is_of_people) for each in ranks.values())
                ranks[place] = -1 if is_key else 0 if is_late else rank
            elif rank == 2 and words and not ranks:
                ranks[place] = -1
        return max(ranks, key=ranks.__getitem__, default=None)

    def _if_it_names_kinds(self, column: SheetColumn, kind: str) -> SheetColumn:
        """Keeps as text a Kind or Type column that holds other words, such as “undead”."""
        if column.target != KIND or (column.is_ours and not (self._is_foreign or kind)):
            return column
        values = list(self._values(column.place))
        named = sum(bool(kind_called(value)) for value in values)
        if column.is_ours and (named or not values):
            return column
        if column.is_ours:
            doubt = f"“{shortened(values[0])}” is not a kind of record here."
            return column._replace(target=GM_NOTES, is_ours=False, doubt=doubt)
        return column if named and 2 * named >= len(values) else column._replace(target=GM_NOTES)

    def _named_kind(self, found: Sequence[SheetColumn]) -> tuple[str, str, bool]:
        """Returns the kind that a name or title speaks of, which did, and whether it is sure."""
        if kind := kind_called(self._grid.title):
            return kind, "from the sheet’s name", True
        label = next((c.label for c in found if c.target == NAME), "")
        hints = (
            (label, f"from the heading “{shortened(label)}”"),
            (self._grid.title, "from the sheet’s name"),
            (PurePath(self._file).stem, "from the file’s name"),
            *((text, "from the title above the header") for text in self._above[:1]),
        )
        fitting = kinds_with_columns(self._columns, (c.target for c in found if c.is_ours))
        kinds = [(kind, why) for text, why in hints if (kind := vocabulary.kind_in(text))]
        # “Item” heads lists of all sorts, so any other word is better.
        for kind, why in sorted(kinds, key=lambda each: each[0] == "gear"):
            if self._is_foreign or kind in fitting:
                return kind, why, False
        return "", "", False

    def _if_it_fits(
        self, column: SheetColumn, found: Sequence[SheetColumn], kind: str
    ) -> SheetColumn:
        ours = self._columns.called(column.target)
        if not ours or column.target in (NAME, KIND, NOTES):
            return column
        at = next((c.place for c in found if c.target == KIND), None)
        usual = (kind,) if kind else SPREADSHEET_KINDS

        def kinds(row: list[str]) -> Sequence[str]:
            own = kind_called(row[at]) if at is not None and at < len(row) else ""
            return (own,) if own else usual

        cells = [(kinds(row), row[column.place]) for row in self._sample if row[column.place :]]
        possible = {each for some, _ in cells for each in some} or {*usual}
        as_text = column._replace(target=GM_NOTES, is_ours=False)
        has_our_kinds = any(c.target == KIND and c.is_ours for c in found)
        if (
            self._is_foreign
            and not has_our_kinds
            and not any(possible & {*each.kinds} for each in ours)
        ):
            return as_text
        if value := column_fit.misfit(column.label, ours, cells, self._is_foreign):
            doubt = f"“{shortened(value)}” does not fit our {column.target}."
            return as_text._replace(doubt=doubt if column.is_ours else "")
        return column

    def _kind_of_rows(self, found: Sequence[SheetColumn], hint: str, why: str) -> tuple[str, str]:
        """Returns the kind as the cells show it, or UNKNOWN if the GM must say."""
        if any(column.target == KIND for column in found):
            return (hint, why) if hint else (EACH_ROW, "")
        fitting = kinds_with_columns(self._columns, (column.target for column in found))
        names = [v for c in found if c.target == NAME for v in self._values(c.place)]
        if not fitting or not self._sample or 2 * sum(map(self._is_known, names)) > len(names):
            return EACH_ROW, ""
        if len(fitting) == 1:
            return fitting[0], "from its columns"
        has_other_words = any(c.target in (NAME, "Role") and not c.is_ours for c in found)
        if fitting == PEOPLE and has_other_words:
            return "npc", "from its columns"
        return (LIKELIEST[fitting], "from its columns") if fitting in LIKELIEST else (UNKNOWN, "")


def _on_a_page(column: SheetColumn) -> SheetColumn:
    if column.target in (NAME, "Tags"):
        return column
    target = GM_NOTES if column.target == SECRET else LEFT_OUT if column.target == STAMP else NOTES
    return SheetColumn(column.place, column.label, target)
