"""Bringing an older campaign file up to this release's format.

A migration takes the file from one version to the next in plain SQL, or with playhouse.migrate. It
never uses the models in `tables`, which describe only the newest format.
"""

import os
from collections.abc import Callable, Sequence

import peewee

from gamemanager.core.errors import Problem

Migration = Callable[[peewee.SqliteDatabase], None]


def _add_identity_and_writers(db: peewee.SqliteDatabase) -> None:
    """Format 2. Its records and fights may also have fields that format 1 cannot read."""
    db.execute_sql('CREATE TABLE "identity" ("id" TEXT NOT NULL PRIMARY KEY)')
    db.execute_sql(
        'CREATE TABLE "writer" ("id" TEXT NOT NULL PRIMARY KEY, "last" INTEGER NOT NULL)'
    )
    db.execute_sql("INSERT INTO identity VALUES (?)", (os.urandom(8).hex(),))
    db.execute_sql("INSERT INTO writer VALUES (?, 1)", (os.urandom(8).hex(),))


MIGRATIONS: tuple[Migration, ...] = (_add_identity_and_writers,)  # the first is from 1 to 2


def newest(migrations: Sequence[Migration] = MIGRATIONS) -> int:
    return 1 + len(migrations)


def migrate(db: peewee.SqliteDatabase, migrations: Sequence[Migration]) -> None:
    """All the steps or none. Foreign keys stay off, or a rebuilt table loses its children."""
    with db.atomic("IMMEDIATE"):
        version = db.pragma("user_version")
        if version >= newest(migrations):  # another program has just done it
            return
        for migration in migrations[version - 1 :]:
            migration(db)
        if db.execute_sql("PRAGMA foreign_key_check").fetchall():
            raise Problem("some rows would have lost what they refer to")
        db.pragma("user_version", newest(migrations))
