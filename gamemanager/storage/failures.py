"""What can go wrong with a campaign file, in a GM's words."""

import sqlite3

import peewee

from gamemanager.core.errors import Problem

FAILURES = (peewee.PeeweeException, sqlite3.Error, OSError)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_READONLY_DBMOVED: "the file has been moved, or its drive removed",
    sqlite3.SQLITE_PERM: "the file or its folder is read-only",
    sqlite3.SQLITE_IOERR: "its drive is full, faulty or has been removed",
    sqlite3.SQLITE_CANTOPEN: "its folder is read-only, or its drive has been removed",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged",
    sqlite3.SQLITE_BUSY: "another window or program is busy with it; try again in a moment",
}


class NotSaved(Problem):
    """A write did not reach the file."""


class Damaged(Problem):
    """The file is, or may once have been, a campaign, and cannot be trusted as one."""


class Foreign(Damaged):
    """Nothing in the file says that it is a campaign."""


def _root(error: BaseException) -> BaseException:
    # A failed rollback would otherwise hide the failure that called for it.
    while isinstance(error.__context__, FAILURES) and not isinstance(error, OSError):
        error = error.__context__
    return error


def _code(error: BaseException) -> int:
    return int(getattr(_root(error), "sqlite_errorcode", 0))


def cause(error: BaseException) -> str:
    known = _CAUSES.get(_code(error)) or _CAUSES.get(_code(error) & 0xFF)
    return known or getattr(_root(error), "strerror", None) or str(_root(error))


def is_damage(error: BaseException) -> bool:
    """A plain error, such as a missing table, counts: our own statements are sound."""
    return _code(error) & 0xFF in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,
    )


def is_lasting(error: BaseException) -> bool:
    """Whether the file is out of reach until somebody does something about it."""
    return (code := _code(error) & 0xFF) in _CAUSES and code != sqlite3.SQLITE_BUSY
