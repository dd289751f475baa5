"""Names what can go wrong with a campaign file, in a GM's words."""

import sqlite3
from typing import Literal, NamedTuple

import peewee

from gamemanager.core.errors import Problem
from gamemanager.core.held_files import HELD, is_held

FAILURES = (peewee.PeeweeException, sqlite3.Error, OSError)


class Trouble(NamedTuple):
    """Says why the file cannot be written. "Replaced" means that it holds another version."""

    kind: Literal["locked", "failed", "gone", "replaced"]
    cause: str


LOCKED = Trouble("locked", "another window or program is busy with it")
GONE = Trouble("gone", "the file has been moved or deleted, or its drive removed")
RUINED = Trouble("failed", "the file is damaged")
REPLACED = Trouble("replaced", "another version has taken its place, perhaps from a sync program")
CLASHED = Trouble("replaced", "what you edited has been changed meanwhile by another program")
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_READONLY_DBMOVED: GONE.cause,
    sqlite3.SQLITE_PERM: "the file or its folder is read-only",
    sqlite3.SQLITE_IOERR: "its drive is full, faulty or has been removed",
    sqlite3.SQLITE_CANTOPEN: "its folder is read-only, or its drive has been removed",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged",
    sqlite3.SQLITE_BUSY: f"{LOCKED.cause}; try again in a moment",
}


class NotSaved(Problem):
    """A write did not reach the file."""


class Damaged(Problem):
    """The file is, or may once have been, a campaign, and cannot be trusted as one."""


class Foreign(Damaged):
    """Nothing in the file says that it is a campaign."""


class Missing(Problem):
    """There is no file where a campaign should be."""


class Displaced(OSError):
    """The file's name no longer leads to the campaign as it was last seen."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(0, trouble.cause)
        self.trouble = trouble


def _root(error: BaseException) -> BaseException:
    # A failed rollback would otherwise hide the failure that called for it.
    while isinstance(error.__context__, FAILURES) and not isinstance(error, OSError):
        error = error.__context__
    return error


def _code(error: BaseException) -> int:
    return int(getattr(_root(error), "sqlite_errorcode", 0))


def cause(error: BaseException) -> str:
    if is_held(_root(error)):
        return HELD
    known = _CAUSES.get(_code(error)) or _CAUSES.get(_code(error) & 0xFF)
    return known or getattr(_root(error), "strerror", None) or str(_root(error))


def is_damage(error: BaseException) -> bool:
    """Says whether the error shows damage. A missing table counts, since our SQL is sound."""
    return _code(error) & 0xFF in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,
    )


def trouble(error: BaseException) -> Trouble | None:
    """Returns what keeps the file out of reach, or None if the fault is not with the file."""
    if isinstance(error, Displaced):
        return error.trouble
    code = _code(error) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return LOCKED
    return Trouble("failed", cause(error)) if code in _CAUSES else None
