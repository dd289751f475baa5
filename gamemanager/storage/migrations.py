"""Brings an older campaign file up to this release's format.

A migration takes the file from one version to the next in plain SQL, or with playhouse.migrate. It
never uses the models in `tables`, which describe only the newest format.
"""

import os
from collections.abc import Callable, Sequence

import peewee

from gamemanager.core.errors import Problem
from gamemanager.core.text import fold, name_order

Migration = Callable[[peewee.SqliteDatabase], None]


def _add_identity_and_writers(db: peewee.SqliteDatabase) -> None:
    db.execute_sql('CREATE TABLE "identity" ("id" TEXT NOT NULL PRIMARY KEY)')
    db.execute_sql(
        'CREATE TABLE "writer" ("id" TEXT NOT NULL PRIMARY KEY, "last" INTEGER NOT NULL)'
    )
    db.execute_sql("INSERT INTO identity VALUES (?)", (os.urandom(8).hex(),))
    db.execute_sql("INSERT INTO writer VALUES (?, 1)", (os.urandom(8).hex(),))


def _add_sort_keys_and_refold(db: peewee.SqliteDatabase) -> None:
    """Adds the order of names, and refolds the text that format 1 folded by an older rule."""
    db.execute_sql("""ALTER TABLE record ADD COLUMN "sort_key" TEXT NOT NULL DEFAULT ''""")
    db.execute_sql('ALTER TABLE record ADD COLUMN "search_rule" INTEGER NOT NULL DEFAULT 0')
    # Text is passed as bytes, so that one garbled name does not stop the migration.
    connection = db.connection()
    connection.create_function("fold", 1, lambda text: fold(_decoded(text)))
    connection.create_function("name_order", 1, lambda text: name_order(_decoded(text)))
    db.execute_sql(
        "UPDATE record SET folded = fold(CAST(name AS BLOB)), words = fold(CAST(words AS BLOB)), "
        "sort_key = name_order(CAST(name AS BLOB))"
    )
    db.execute_sql("CREATE INDEX record_order ON record (kind, trashed, sort_key)")
    db.execute_sql(
        "CREATE INDEX record_groups ON record (search_rule, kind, trashed, ailing, tags)"
    )


_NEW_KEYS = "SELECT key FROM json_each(iif(json_valid(new.mentions), new.mentions, '{}'))"
_MENTIONS = (
    """ALTER TABLE record ADD COLUMN "listing" TEXT NOT NULL DEFAULT ''""",
    """ALTER TABLE record ADD COLUMN "mentions" TEXT NOT NULL DEFAULT '{}'""",
    'CREATE TABLE "mention" ("key" TEXT NOT NULL, "record" TEXT NOT NULL, '
    'PRIMARY KEY ("key", "record")) WITHOUT ROWID',
    "CREATE INDEX mention_record ON mention (record, key)",
    *(
        f"CREATE TRIGGER mentions_{name} AFTER {event} ON record BEGIN "
        f"DELETE FROM mention WHERE record = new.id AND key NOT IN ({_NEW_KEYS}); "
        f"INSERT INTO mention SELECT key, new.id FROM ({_NEW_KEYS}) "
        "WHERE key NOT NULL ON CONFLICT DO NOTHING; END"
        for name, event in (("put", "INSERT"), ("rebuilt", "UPDATE OF mentions"))
    ),
    "CREATE TRIGGER mentions_deleted AFTER DELETE ON record BEGIN "
    "DELETE FROM mention WHERE record = old.id; END",
)


def _add_mentions(db: peewee.SqliteDatabase) -> None:
    """Adds the index of names and links, which is filled when the search columns are rebuilt."""
    for statement in _MENTIONS:
        db.execute_sql(statement)


def _decoded(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")


def _to_format_2(db: peewee.SqliteDatabase) -> None:
    """Makes the tables of format 2, whose JSON may also have fields that format 1 cannot read."""
    _add_identity_and_writers(db)
    _add_sort_keys_and_refold(db)
    _add_mentions(db)


MIGRATIONS: tuple[Migration, ...] = (_to_format_2,)  # the first is from 1 to 2


def newest(migrations: Sequence[Migration] = MIGRATIONS) -> int:
    return 1 + len(migrations)


def migrate(db: peewee.SqliteDatabase, migrations: Sequence[Migration]) -> None:
    """Runs all the migrations or none. Foreign keys stay off, or a rebuilt table loses rows."""
    with db.atomic("IMMEDIATE"):
        version = db.pragma("user_version")
        if version >= newest(migrations):  # another program has just done it
            return
        for migration in migrations[version - 1 :]:
            migration(db)
        if db.execute_sql("PRAGMA foreign_key_check").fetchall():
            raise Problem("some rows would have lost what they refer to")
        db.pragma("user_version", newest(migrations))
