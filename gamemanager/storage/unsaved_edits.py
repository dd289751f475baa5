"""Writes edits that were kept in memory to a file that may have had other edits meanwhile."""

import sqlite3
from typing import Any

from gamemanager.storage.failures import CLASHED, Displaced

SqlRows = list[tuple[Any, ...]]
# What is written as one thing: each table that has a part of it, with the column that names it.
_THINGS = (
    (("record", "id"),),
    (("setting", "key"),),
    (("fight", "id"), ("step", "fight")),
)


def write(base: sqlite3.Connection, edited: sqlite3.Connection, file: sqlite3.Connection) -> None:
    """Makes in `file` the changes that turned `base` into `edited`, in the caller's transaction.

    It raises Displaced if the file has changed one of the same things in another way.
    """
    for tables in _THINGS:
        before, after = _grouped(base, tables), _grouped(edited, tables)
        for key in before | after:
            if before.get(key) != after.get(key):
                _replace(file, tables, key, before.get(key), after.get(key))
    for table in ("picture", "piece"):  # a row is named by its contents, so none can clash
        # The file's own are compared, since another window may have reclaimed a picture meanwhile.
        had = {digest for (digest,) in file.execute(f"SELECT digest FROM {table}")}
        fresh = [row for row in edited.execute(f"SELECT * FROM {table}") if row[0] not in had]
        _insert(file, table, fresh)
    _write_history(base, edited, file)


def _grouped(
    source: sqlite3.Connection, tables: tuple[tuple[str, str], ...], only: str | None = None
) -> dict[str, dict[str, SqlRows]]:
    """Returns each thing's rows, by its key and then by their table."""
    things: dict[str, dict[str, SqlRows]] = {}
    for table, column in tables:
        where, values = ("", []) if only is None else (f"WHERE {column} = ?", [only])
        query = f"SELECT {column}, * FROM {table} {where} ORDER BY 2, 3"
        for row in source.execute(query, values):
            things.setdefault(row[0], {}).setdefault(table, []).append(row[1:])
    return things


def _replace(
    file: sqlite3.Connection,
    tables: tuple[tuple[str, str], ...],
    key: str,
    before: dict[str, SqlRows] | None,
    after: dict[str, SqlRows] | None,
) -> None:
    if _grouped(file, tables, key).get(key) not in (before, after):
        raise Displaced(CLASHED)
    for table, column in tables:
        file.execute(f"DELETE FROM {table} WHERE {column} = ?", (key,))
        _insert(file, table, (after or {}).get(table, []))


def _insert(file: sqlite3.Connection, table: str, rows: SqlRows) -> None:
    if rows:
        marks = ", ".join("?" * len(rows[0]))
        file.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)


def _write_history(
    base: sqlite3.Connection, edited: sqlite3.Connection, file: sqlite3.Connection
) -> None:
    """Writes the undo steps. If both have new ones, memory's go last and redo is given up."""
    before, after, theirs = (
        set(each.execute("SELECT id, label, undone, before, after FROM change"))
        for each in (base, edited, file)
    )
    file.executemany("DELETE FROM change WHERE id = ?", [r[:1] for r in (before - after) & theirs])
    fresh = sorted(after - before)
    if theirs == before:
        _insert(file, "change", fresh)
    elif before != after:
        file.execute("DELETE FROM change WHERE undone")
        _insert(file, "change", [(None, *row[1:]) for row in fresh if not row[2]])
