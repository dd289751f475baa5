"""Importing 1,000 and 10,000 rolled agents, from the file to the commit."""

import csv
import json
import sqlite3
import zlib
from contextlib import closing
from functools import partial
from random import Random

from gamemanager.app.library import record_edits
from gamemanager.app.transfer import exporting
from gamemanager.cli.main import opener
from tests.benchmarks.measure import report, timed
from tests.formats.transfer import bring

REPEATS = 3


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


def run(folder, scale):
    sizes = (1000 * scale, 10_000 * scale)
    with closing(opener().create(folder / "Source.campaign")) as source:
        ids = [agent.id for agent in record_edits.roll_agents(source, sizes[1], Random(1))]
        for format in ("csv", "xlsx", "json") if scale == 1 else ("csv",):
            for size in sizes:
                wanted = exporting.ExportRequest(ids[:size], format)
                exporting.export(source, wanted, folder / f"{size}.{format}")
            times = {size: [] for size in sizes}
            for size in sizes * (REPEATS if scale == 1 else 1):
                with closing(opener().create(path := folder / "Target.campaign")) as target:
                    before = len(target.index)
                    times[size].append(timed(partial(bring, target, folder / f"{size}.{format}")))
                    assert len(target.index) == before + size
                path.unlink()
            what = f"{sizes[1]:,} rows of {format.upper()}, beside {sizes[0]:,}"
            report(what, times[sizes[1]], times[sizes[0]], "ms", 12)
            if format == "csv":
                rows = folder / f"{sizes[1]}.csv"
                bare = [timed(partial(bare_loop, rows, folder / f"{n}.db")) for n in range(REPEATS)]
                report(
                    f"{sizes[1]:,} rows of CSV, beside a bare loop", times[sizes[1]], bare, "ms", 4
                )
