"""The tables of a campaign file. They are bound to no database: each query is handed one."""

from peewee import (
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


class Record(Model):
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

    class Meta:
        table_name = "record"


class Setting(Model):
    key = TextField(primary_key=True)
    body = BlobField()

    class Meta:
        table_name = "setting"


class Picture(Model):
    digest = TextField(primary_key=True)
    data = BlobField()

    class Meta:
        table_name = "picture"


class Change(Model):
    id = AutoField()
    label = TextField()
    undone = BooleanField()
    before = BlobField()
    after = BlobField()

    class Meta:
        table_name = "change"


class Fight(Model):
    id = TextField(primary_key=True)
    encounter = TextField()
    name = TextField()
    ruleset = TextField()
    started = FloatField()
    cursor = IntegerField()
    pending = BlobField()

    class Meta:
        table_name = "fight"


class Step(Model):
    fight = TextField()
    number = IntegerField()
    command = BlobField()
    lines = BlobField()
    pieces = BlobField()

    class Meta:
        table_name = "step"
        primary_key = CompositeKey("fight", "number")


class Piece(Model):
    """Part of a fight's state. Steps share the parts that they have in common."""

    digest = BlobField(primary_key=True)
    body = BlobField()

    class Meta:
        table_name = "piece"


class Identity(Model):
    """One row, which tells this campaign from every other wherever its file is."""

    id = TextField(primary_key=True)


class Writer(Model):
    """Each connection that has written to the file, with the number of its last write."""

    id = TextField(primary_key=True)
    last = IntegerField()


CONTENT_TABLES = (Record, Setting, Picture, Change, Fight, Step, Piece)
TABLES = (*CONTENT_TABLES, Identity, Writer)
