"""Keeps apart different weapons or armours that several Foundry actors call by one name."""

from collections.abc import Callable, Iterator, Sequence

from gamemanager.core import spreadsheet_cells
from gamemanager.core.records.record_types import Item
from gamemanager.core.spreadsheet_cells import key
from gamemanager.formats.spreadsheet.columns import KIND, NAME, NOTES, ColumnSet
from gamemanager.formats.spreadsheet.import_rows import ImportRow

FORM, GEAR = "Form", "Gear"
Figures = frozenset[tuple[str, str]]


class ActorsWeapons:
    def __init__(self, columns: ColumnSet, catalogue: Callable[[str], Item | None]) -> None:
        self._columns, self._catalogue = columns, catalogue
        self._names: dict[str, dict[Figures, str]] = {}  # given so far, by the name in the file

    def told_apart(self, lines: Sequence[ImportRow]) -> Iterator[ImportRow]:
        """Yields the lines, in which an actor's new items come just before the actor."""
        items: list[ImportRow] = []
        for line in lines:
            if line.unless_known:
                items.append(line)
            elif items:
                yield from self._of_actor(line, items)
                items = []
            else:
                yield line

    def _of_actor(self, actor: ImportRow, items: list[ImportRow]) -> Iterator[ImportRow]:
        names: dict[str, str] = {}
        for item in items:
            if (old := item.cells[NAME]) not in names:
                names[old] = self._name(item, f"{old} ({actor.cells[NAME]})")
            told = (f"Another “{old}” has other figures, so this is named for its owner.",)
            remarks = item.remarks + (told if names[old] != old else ())
            yield item._replace(cells=item.cells | {NAME: names[old]}, remarks=remarks)

        def renamed(entry: str) -> str:
            count, _, name = entry.partition(" ")
            is_counted = entry not in names and count.isdigit() and name in names
            return f"{count} {names[name]}" if is_counted else names.get(entry, entry)

        if any(old != new for old, new in names.items()):
            gear = spreadsheet_cells.join(map(renamed, spreadsheet_cells.split(actor.cells[GEAR])))
            actor = actor._replace(cells=actor.cells | {GEAR: gear})
        yield actor

    def _name(self, item: ImportRow, with_owner: str) -> str:
        name = item.cells[NAME]
        known = self._catalogue(name)
        if known and known.origin:  # it is built in, and stands for any item of its name
            return name
        given = self._names.setdefault(key(name), {})
        figures = frozenset(cell for cell in item.cells.items() if cell[0] not in (NAME, NOTES))
        if self._catalogue(with_owner):
            given[figures] = with_owner
        elif figures not in given:
            is_taken = name in given.values() or (known and not self._is_alike(known, item))
            given[figures] = with_owner if is_taken else name
        return given[figures]

    def _is_alike(self, known: Item, item: ImportRow) -> bool:
        """Compares only what sort of thing each is, since the GM may have changed the figures."""
        shown = self._columns.shown(known)
        return all(shown.get(header, "") == item.cells.get(header, "") for header in (KIND, FORM))
