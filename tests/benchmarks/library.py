"""Times starting, searching, sorting and fetching with 10,000 records; --scale 10 has 100,000."""

import os
import sqlite3
import subprocess
import sys
import time
import zlib
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import msgspec
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

from gamemanager.app.library import record_edits
from gamemanager.cli.main import opener
from tests.benchmarks.measure import open_desk, report, timed

REPEATS = 41
COLUMNS = "SELECT id, kind, name, tags FROM record WHERE kind = 'agent' AND NOT trashed"
SORTS = {"Z to A": "folded DESC", "Last changed": "changed DESC", "A to Z": "folded"}


class Fetched(QAbstractTableModel):
    rows = ()

    def rowCount(self, parent=None):
        return len(self.rows)

    def columnCount(self, parent=None):
        return 4

    def data(self, index, role=0):
        return self.rows[index.row()][index.column()] if role == Qt.DisplayRole else None


def start(folder, *arguments):
    # Both start from cached bytecode, as an installed program does.
    cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    script = Path(__file__).with_name("first_paint.py")
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-P", script, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | cached,
    ) as process:
        marks = [(int(line), (time.perf_counter() - began) * 1000) for line in process.stdout]
    return marks[0][1], marks[1][1], marks[1][0] / 1024


def run(folder, scale):
    path, count = folder / "Large.campaign", 10_000 * scale
    with closing(opener().create(path)) as campaign:
        record_edits.roll_agents(campaign, count, Random(1))
    print(f"Library of {count:,} rolled agents")
    pairs = [(start(folder, path), start(folder)) for _ in range(max(5, REPEATS // scale) + 1)][1:]
    figures = (
        ("Start to first paint", "ms", 2.5 if scale == 1 else 3),
        ("Start to the first sheet and the spare", "ms", None),
        ("Peak memory", "MB", 3),
    )
    for index, (what, unit, target) in enumerate(figures):
        report(what, [p[0][index] for p in pairs], [p[1][index] for p in pairs], unit, target)
    lists(folder, path)


def lists(folder, path):
    app, workspace = open_desk(folder, path)
    records, database = workspace.window.records, sqlite3.connect(path)
    model, view = Fetched(), QTableView()
    view.setModel(model)
    view.resize(records.view.size())
    view.show()

    def painted(callback, *arguments):
        callback(*arguments)
        app.processEvents()

    def fetch(query, *parameters):
        model.beginResetModel()
        model.rows = database.execute(query, parameters).fetchall()
        model.endResetModel()

    ours, bare = [], []
    for word in ("marsh", "fbi", "driving") * 3:
        records.filter.clear()
        app.processEvents()
        for letter in word:
            ours.append(timed(partial(painted, QTest.keyClick, records.filter, letter)))
            query = f"{COLUMNS} AND instr(words, ?) ORDER BY folded"
            bare.append(timed(partial(painted, fetch, query, records.filter.text())))
            assert len(model.rows) == len(records.view.listings.items)
    report("A search keystroke", ours, bare, "ms", 2)
    records.filter.clear()
    ours, bare = [], []
    for order, clause in list(SORTS.items()) * 3:
        ours.append(timed(partial(painted, records.sort, order)))
        bare.append(timed(partial(painted, fetch, f"{COLUMNS} ORDER BY {clause}")))
    report("A sort", ours, bare, "ms", 2)
    fetching(workspace.window.campaign, database)
    database.close()
    view.close()
    workspace.window.close()


def fetching(campaign, database):
    """The baseline reads the same records in one query, and decodes them without types."""
    ids = [entry.id for entry in campaign.index.of_kinds(["agent"])]

    def read_plainly():
        found = database.execute("SELECT packed FROM record WHERE kind = 'agent'")
        return [msgspec.json.decode(zlib.decompress(packed)) for (packed,) in found]

    pairs = [(timed(partial(campaign.read_many, ids)), timed(read_plainly)) for _ in range(3)]
    report("Fetching every agent by id", *zip(*pairs, strict=True), "ms", None)
