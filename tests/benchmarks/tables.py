"""Times a table of 10,000 records, and how long work on all of them holds up the window."""

import sqlite3
import time
import zlib
from contextlib import closing
from functools import partial
from itertools import pairwise
from random import Random
from statistics import median

import msgspec
from PySide6.QtCore import QAbstractEventDispatcher, QAbstractTableModel, QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QTableView

from gamemanager.app.library import record_edits
from gamemanager.cli.main import opener
from gamemanager.gui.library.sections import AGENTS, TRASH
from gamemanager.gui.library.selection import RecordCommand
from tests.benchmarks.measure import open_desk, report, timed

FRAME, PATIENCE = 1000 / 60, 200  # ms


class Bare(QAbstractTableModel):
    rows, width = (), 1

    def rowCount(self, parent=None):
        return len(self.rows)

    def columnCount(self, parent=None):
        return self.width

    def data(self, index, role=0):
        return self.rows[index.row()][index.column()] if role == Qt.DisplayRole else None


class ProgressWatch(QObject):
    """Notes when a progress bar is painted and, once one has been, each turn of the event loop."""

    def __init__(self):
        super().__init__()
        self.times = []
        QAbstractEventDispatcher.instance().awake.connect(self._turned)

    def _turned(self):
        if self.times:
            self.times.append(time.perf_counter())

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and isinstance(watched, QProgressBar):
            self.times.append(time.perf_counter())
        return False


def run(folder, scale):
    path, count = folder / "Large.campaign", 10_000 * scale
    with closing(opener().create(path)) as campaign:
        record_edits.roll_agents(campaign, count, Random(1))
    print(f"A table of {count:,} rolled agents")
    app, workspace = open_desk(folder, path)
    window = workspace.window
    window.navigator.go(AGENTS)
    window.campaign.file.watch()  # which makes the spare, as a window soon does
    window.records.toggle_table()
    app.processEvents()
    with closing(sqlite3.connect(path)) as database:
        scrolling_and_sorting(window.records.table, database)
        in_bulk(window, database)
    window.close()


def painted(callback, *arguments):
    callback(*arguments)
    QApplication.processEvents()


def verdict(ours, most):
    return f"target {most:.0f} ms, {'met' if ours <= most else 'MISSED'}"


def scrolling_and_sorting(table, database):
    """The baselines are a stock table whose cells are in memory, and one query with no types."""
    model, bare = Bare(), QTableView()
    model.width, count = len(table.model.columns), len(table.model.rows)
    model.rows = [[table.model.text(n, c) for c in range(model.width)] for n in range(100)]
    model.rows *= count // 100
    bare.setModel(model)
    bare.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    bare.resize(table.view.size())
    painted(bare.show)
    height = table.view.rowHeight(0)
    for what, rows in (("A turn of the wheel", 3), ("A jump to rows not yet fetched", 137)):
        places = [(n * rows + 200) % count * height for n in range(1, 62)]
        ours, theirs = (
            [timed(partial(painted, view.verticalScrollBar().setValue, at)) for at in places]
            for view in (table.view, bare)
        )
        report(f"{what} ({verdict(median(ours), FRAME)})", ours, theirs, "ms", None)
    bare.close()

    def fetch():
        found = database.execute("SELECT id, packed FROM record WHERE kind = 'agent'")
        ages = [(msgspec.json.decode(zlib.decompress(body))["age"], key) for key, body in found]
        return sorted(ages)

    power = next(each for each in table.model.columns if each.title == "Power")
    pairs = [(timed(partial(painted, table.sort_by, power, n % 2)), timed(fetch)) for n in range(5)]
    report("A sort by a figure", *zip(*pairs, strict=True), "ms", 2)


def in_bulk(window, database):
    """Prints how long the window is held before progress shows, and the longest pause after."""
    app, watch, navigator = QApplication.instance(), ProgressWatch(), window.navigator
    app.installEventFilter(watch)

    def rewrite():
        with closing(sqlite3.connect(":memory:")) as copy:
            database.backup(copy)
            for key, body in copy.execute("SELECT id, packed FROM record").fetchall():
                packed = zlib.compress(zlib.decompress(body))
                copy.execute("UPDATE record SET packed = ? WHERE id = ?", (packed, key))

    def measure(what, callback):
        watch.times, began = [], time.perf_counter()
        painted(callback)
        times = [began, *watch.times, time.perf_counter()]
        first, *rest = ((b - a) * 1000 for a, b in pairwise(times))
        whole = (times[-1] - began) * 1000
        more = f"; then a longest pause of {max(rest):.0f} ms, in {whole:.0f} ms" if rest else ""
        print(f"{what}: {first:.0f} ms without progress ({verdict(first, PATIENCE)}){more}")

    def command(which):
        return navigator.selection().callbacks()[which]

    print(f"Repacking every record in memory, for comparison: {timed(rewrite):.0f} ms")
    measure("Selecting all in the table", window.records.table.view.selectAll)
    painted(window.records.toggle_table)
    painted(window.records.view.clearSelection)
    measure("Selecting all in the list", window.records.view.selectAll)
    assert len(navigator.chosen) == len(window.records.view.listings.items)
    measure("Trashing all", command(RecordCommand.TRASH))
    assert not window.records.view.listings.items
    for action in ("edit.undo", "edit.redo"):
        measure(action[5:].title(), window.findChild(QObject, action).trigger)
    painted(navigator.go, TRASH)
    measure("Selecting all in the trash", window.records.view.selectAll)
    measure("Restoring all", command(RecordCommand.RESTORE))
    assert not window.campaign.index.in_trash()
    app.removeEventFilter(watch)
