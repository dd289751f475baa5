"""Bringing an older campaign file up to this release's format.

A migration takes the file from one version to the next in plain SQL, or with playhouse.migrate. It
never uses the models in `tables`, which describe only the newest format.
"""

from collections.abc import Callable, Sequence

import peewee

from gamemanager.core.errors import Problem

Migration = Callable[[peewee.SqliteDatabase], None]
MIGRATIONS: tuple[Migration, ...] = ()  # the first goes from format 1 to 2


def newest(migrations: Sequence[Migration] = MIGRATIONS) -> int:
    return 1 + len(migrations)


def migrate(db: peewee.SqliteDatabase, migrations: Sequence[Migration]) -> None:
    """All the steps or none. Foreign keys stay off, or a rebuilt table loses its children."""
    with db.atomic("IMMEDIATE"):
        for migration in migrations[db.pragma("user_version") - 1 :]:
            migration(db)
        if db.execute_sql("PRAGMA foreign_key_check").fetchall():
            raise Problem("some rows would have lost what they refer to")
        db.pragma("user_version", newest(migrations))
