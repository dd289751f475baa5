"""Records which campaign a file is, and which writes it has had. Neither is exported or undone.

Writes are numbered, and the file keeps the number of each connection's last. A file that has some
write therefore has all those before it, and one that lacks it is another version of the campaign.
"""

import os
import re
import sqlite3
from typing import NamedTuple

COUNT_WRITE = "INSERT OR REPLACE INTO writer SELECT ?, coalesce(max(last), 0) + 1 FROM writer"


class Write(NamedTuple):
    writer: str = ""
    number: int = 0

    def __str__(self) -> str:
        return f"{self.number}-{_checked(self.writer)}"


def new_id() -> str:
    return os.urandom(8).hex()


def _checked(stored: object) -> str:
    """Returns a stored id, or nothing if it is garbled, since these ids go into file names."""
    return stored if isinstance(stored, str) and re.fullmatch("[0-9a-f]{16}", stored) else ""


def identity(file: sqlite3.Connection) -> str:
    return next(
        (_checked(each) for (each,) in file.execute("SELECT id FROM identity").fetchall()), ""
    )


def give_identity(file: sqlite3.Connection) -> None:
    file.execute("DELETE FROM identity")
    file.execute("INSERT INTO identity VALUES (?)", (new_id(),))
    file.execute(COUNT_WRITE, (new_id(),))


def last_write(file: sqlite3.Connection) -> Write:
    found = file.execute("SELECT id, last FROM writer ORDER BY last DESC LIMIT 1").fetchall()
    return Write(*found[0]) if found else Write()


def has_write(file: sqlite3.Connection, write: Write) -> bool:
    query = "SELECT 1 FROM writer WHERE id = ? AND last >= ?"
    return not write.writer or bool(file.execute(query, write).fetchall())
