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

    class Meta:
        table_name = "record"


# With these, a window shows its counts and the top of a list without reading every record.
RECORD_INDEXES = (
    "CREATE INDEX record_order ON record (kind, trashed, sort_key)",
    "CREATE INDEX record_groups ON record (search_rule, kind, trashed, ailing, tags)",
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
TABLES = (*CONTENT_TABLES, IdentityTable, WriterTable)
