"""Importing 1,000 and 10,000 rolled agents, from the file to the commit."""

import csv
import json
import sqlite3
import zlib
from contextlib import closing
from functools import partial
from itertools import product
from random import Random

from gamemanager.app.library import record_edits
from gamemanager.app.transfer import exporting
from gamemanager.cli.main import opener
from tests.benchmarks.measure import report, timed
from tests.formats.transfer import bring

REPEATS, PAIRS = 3, 9


def bare_loop(source, target):
    """Reads each row and stores it as compressed JSON, in one transaction."""
    with (
        source.open(encoding="utf-8-sig", newline="") as file,
        closing(sqlite3.connect(target)) as db,
    ):
        db.execute("CREATE TABLE record (id INTEGER PRIMARY KEY, body BLOB)")
        for row in csv.DictReader(file):
            body = zlib.compress(json.dumps(row).encode())
            db.execute("INSERT INTO record (body) VALUES (?)", (body,))
        db.commit()


def imported(path, size):
    """Returns the time that it takes to bring the file into a new campaign."""
    with closing(opener().create(target := path.with_name("Target.campaign"))) as campaign:
        before = len(campaign.index)
        time = timed(partial(bring, campaign, path))
        assert len(campaign.index) == before + size
    target.unlink()
    return time


def run(folder, scale):
    tenth, size = 1000 * scale, 10_000 * scale
    formats = ("csv", "xlsx", "json") if scale == 1 else ("csv",)
    with closing(opener().create(folder / "Source.campaign")) as source:
        ids = [agent.id for agent in record_edits.roll_agents(source, size, Random(1))]
        for format, count in product(formats, (tenth, size)):
            wanted = exporting.ExportRequest(ids[:count], format)
            exporting.export(source, wanted, folder / f"{count}.{format}")
    for format in formats:
        whole, part, bare = [], [], []
        for _ in range((PAIRS if format == "csv" else REPEATS) if scale == 1 else 1):
            part.append(imported(folder / f"{tenth}.{format}", tenth))
            whole.append(imported(rows := folder / f"{size}.{format}", size))
            if format == "csv":  # straight afterwards, so that a busy moment slows both
                bare.append(timed(partial(bare_loop, rows, folder / "bare.db")))
                (folder / "bare.db").unlink()
        report(f"{size:,} rows of {format.upper()}, beside {tenth:,}", whole, part, "ms", 12)
        if bare:
            report(f"{size:,} rows of CSV, beside a bare loop", whole, bare, "ms", 4)
