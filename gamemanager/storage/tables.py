"""Defines the tables of a campaign file. They are bound to no database: each query is given one."""

from peewee import (
    SQL,
    AutoField,
    BlobField,
    BooleanField,
    CompositeKey,
    FloatField,
    IntegerField,
    Model,
    TextField,
)

APPLICATION_ID = 0x474D4752  # "GMGR"


class RecordTable(Model):
    id = TextField(primary_key=True)
    kind = TextField()
    name = TextField()
    folded = TextField()
    words = TextField()
    tags = TextField()
    holds = TextField()
    ailing = BooleanField()
    changing = BooleanField()
    trashed = BooleanField()
    changed = FloatField()
    packed = BlobField()
    sort_key = TextField(constraints=[SQL("DEFAULT ''")])
    search_rule = IntegerField(constraints=[SQL("DEFAULT 0")])
    listing = TextField(constraints=[SQL("DEFAULT ''")])
    mentions = TextField(constraints=[SQL("DEFAULT '{}'")])

    class Meta:
        table_name = "record"


class MentionTable(Model):
    """Each row has one key of a record's `mentions`. Only triggers write to it."""

    key = TextField()
    record = TextField()

    class Meta:
        table_name = "mention"
        primary_key = CompositeKey("key", "record")
        without_rowid = True


_NEW_KEYS = "SELECT key FROM json_each(iif(json_valid(new.mentions), new.mentions, '{}'))"
# With these, a window shows its counts and the top of a list without reading every record.
RECORD_INDEXES = (
    "CREATE INDEX record_order ON record (kind, trashed, sort_key)",
    "CREATE INDEX record_groups ON record (search_rule, kind, trashed, ailing, tags)",
    # However a record's row is written, copied or rescued, its rows in `mention` follow it.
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


class SettingTable(Model):
    key = TextField(primary_key=True)
    body = BlobField()

    class Meta:
        table_name = "setting"


class PictureTable(Model):
    digest = TextField(primary_key=True)
    data = BlobField()

    class Meta:
        table_name = "picture"


class ChangeTable(Model):
    id = AutoField()
    label = TextField()
    undone = BooleanField()
    before = BlobField()
    after = BlobField()

    class Meta:
        table_name = "change"


class FightTable(Model):
    id = TextField(primary_key=True)
    encounter = TextField()
    name = TextField()
    ruleset = TextField()
    started = FloatField()
    cursor = IntegerField()
    pending = BlobField()

    class Meta:
        table_name = "fight"


class StepTable(Model):
    fight = TextField()
    number = IntegerField()
    command = BlobField()
    lines = BlobField()
    pieces = BlobField()

    class Meta:
        table_name = "step"
        primary_key = CompositeKey("fight", "number")


class PieceTable(Model):
    """Each row holds part of a fight's state. Steps share the parts that they have in common."""

    digest = BlobField(primary_key=True)
    body = BlobField()

    class Meta:
        table_name = "piece"


class IdentityTable(Model):
    """Its one row tells this campaign from every other, wherever its file is."""

    id = TextField(primary_key=True)

    class Meta:
        table_name = "identity"


class WriterTable(Model):
    """Each row names a connection that has written to the file, and numbers its last write."""

    id = TextField(primary_key=True)
    last = IntegerField()

    class Meta:
        table_name = "writer"


CONTENT_TABLES = (
    RecordTable,
    SettingTable,
    PictureTable,
    ChangeTable,
    FightTable,
    StepTable,
    PieceTable,
)
TABLES = (*CONTENT_TABLES, MentionTable, IdentityTable, WriterTable)
