"""The longest that the window goes without answering, in an import."""

import csv
import gc
import io
import json
import shutil
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import pairwise
from multiprocessing import get_context
from random import Random

from PySide6.QtCore import QAbstractEventDispatcher, qInstallMessageHandler
from PySide6.QtTest import QTest

from gamemanager.app.library import record_edits
from gamemanager.app.transfer import exporting
from gamemanager.cli.main import opener
from gamemanager.gui.transfer.importing import ImportPreview
from tests.benchmarks.measure import open_desk, report
from tests.formats.transfer import xlsx

LONGEST_WAIT, REPEATS = 200, 3  # ms; times
SETTLED = 2500  # ms, by when the window has made its first backup


def run(folder, scale):
    size = 10_000 * scale
    with closing(opener().create(folder / "Source.campaign")) as source:
        ids = [agent.id for agent in record_edits.roll_agents(source, size, Random(1))]
        for name in ("agents.csv", "agents.xlsx", "agents.json") if scale == 1 else ("agents.csv",):
            wanted = exporting.ExportRequest(ids, name.partition(".")[2])
            exporting.export(source, wanted, folder / name)
    with (folder / "agents.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    filled = [{h: cell for h, cell in zip(header, row, strict=True) if cell} for row in rows]
    (folder / "rows.json").write_text(json.dumps(filled), encoding="utf-8")
    for row in rows:
        row[header.index("Age")] = "99"
    write_csv(folder / "edited.csv", [header, *rows])
    guns = ([f"Gun {n}", *(f"{n % 20}d{m}" for m in range(12))] for n in range(size))
    write_csv(folder / "weapons.csv", [["Weapon", *(f"Figure {m}" for m in range(12))], *guns])
    write_tall_workbook(folder / "tall.xlsx")
    opener().create(folder / "Empty.campaign").close()
    cases = [("agents.csv", "Empty", size), ("weapons.csv", "Source", size)]
    cases += [("edited.csv", "Source", 0), ("tall.xlsx", "Empty", 5)]
    others = ("agents.xlsx", "rows.json", "agents.json") if scale == 1 else ()
    cases += [(name, "Empty", size) for name in others]
    # Each import has a process to itself, as the first of an evening has code to load.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        for name, into, added in cases:
            waits = [
                processes.submit(import_once, folder / name, into, added).result()
                for _ in range(REPEATS if scale == 1 else 1)
            ]
            for what, times in zip(("reading", "saving"), zip(*waits, strict=True), strict=True):
                report(f"Longest wait, {what} {name} into {into}", times, [LONGEST_WAIT], "ms", 1)


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def import_once(path, into, added):
    qInstallMessageHandler(lambda *_: None)
    target = shutil.copy(path.with_name(f"{into}.campaign"), path.with_name("Target.campaign"))
    app, workspace = open_desk(path.parent, target)
    QTest.qWait(SETTLED)
    gc.freeze()  # as the program does once it has started
    waits = longest_waits(app, workspace.window, path, added)
    workspace.window.close()
    return waits


def write_tall_workbook(path):
    """Writes five weapons, in a sheet whose row heights are set all the way to the bottom."""
    plain = xlsx(Weapons=[["Name"], *([f"Gun {n}"] for n in range(5))])
    heights = b"".join(b'<row r="%d" ht="20" customHeight="1"/>' % n for n in range(7, 2**20 + 1))
    end = b"</sheetData>"
    with (
        zipfile.ZipFile(io.BytesIO(plain)) as source,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(end, heights + end))


def longest_waits(app, window, path, added):
    """Returns the longest time between two turns of the event loop, while reading and saving."""
    turns, loop = [], QAbstractEventDispatcher.instance()
    listening = loop.awake.connect(lambda: turns.append(time.perf_counter()))

    def longest(work):
        for _ in range(5):
            app.processEvents()
        turns[:] = [time.perf_counter()]
        done = work()
        for _ in range(5):
            app.processEvents()
        return done, longest_gap(turns)

    before = len(window.context.campaign.index)
    preview, reading = longest(lambda: ImportPreview(window, [path], window.go_to))
    _, saving = longest(preview.panel.buttons[0].click)
    loop.disconnect(listening)
    assert len(window.context.campaign.index) == before + added
    assert window.context.campaign.undoable()
    return reading, saving


def longest_gap(times):
    return max(after - before for before, after in pairwise(times)) * 1000
