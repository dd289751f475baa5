"""Finds records by what they mention: their names, their links, their tags and their tasks."""

import sqlite3
from collections.abc import Iterable, Sequence

# A record's id, kind, name and listing.
PlaceColumns = tuple[str, str, str, str]


class MentionReader:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def ids(self, keys: Sequence[str]) -> set[str]:
        """Returns the records that have any of the keys, including those in the trash."""
        query = f"SELECT record FROM mention WHERE key IN ({', '.join('?' * len(keys))})"
        return {key for (key,) in self._connection.execute(query, keys)}

    def places(self, key: str) -> Iterable[PlaceColumns]:
        """Returns the records outside the trash that have the key."""
        return self._connection.execute(
            "SELECT id, kind, name, listing FROM mention CROSS JOIN record "
            "ON record.id = mention.record WHERE key = ? AND NOT trashed",
            (key,),
        ).fetchall()

    def places_like(self, prefix: str, part: str, most: int) -> Iterable[PlaceColumns]:
        """Returns records with a key of that prefix that has the part, the earlier the better."""
        return self._connection.execute(
            "SELECT id, kind, name, listing FROM mention CROSS JOIN record "
            "ON record.id = mention.record WHERE key >= ?1 AND key < ?1 || char(1114111) "
            "AND instr(substr(key, length(?1) + 1), ?2) AND NOT trashed "
            "ORDER BY instr(substr(key, length(?1) + 1), ?2) > 1, kind != 'page', key LIMIT ?3",
            (prefix, part, most),
        ).fetchall()

    def of_kind(self, kind: str) -> Iterable[PlaceColumns]:
        """Returns the records of that kind outside the trash, from A to Z."""
        return self._connection.execute(
            "SELECT id, kind, name, listing FROM record WHERE kind = ? AND trashed = 0 "
            "ORDER BY sort_key",
            (kind,),
        ).fetchall()

    def stored(self, record_id: str) -> str:
        """Returns the JSON that counts a record's keys, or nothing if there is no such record."""
        found = self._connection.execute("SELECT mentions FROM record WHERE id = ?", (record_id,))
        return next((str(text) for (text,) in found.fetchall()), "")
