"""The longest that the window goes without painting, and without taking a click, in an import."""

import csv
import gc
import io
import time
import zipfile
from contextlib import closing
from itertools import pairwise
from random import Random

from PySide6.QtCore import QTimer

from gamemanager.app.library import record_edits
from gamemanager.app.transfer import exporting
from gamemanager.cli.main import opener
from gamemanager.gui.shell.bulk_progress import BulkProgressPanel
from gamemanager.gui.transfer.importing import ImportPreview
from tests.benchmarks.measure import open_desk, report
from tests.formats.transfer import xlsx

LONGEST_WAIT = 200  # ms


def run(folder, scale):
    size = 10_000 * scale
    with closing(opener().create(folder / "Source.campaign")) as source:
        ids = [agent.id for agent in record_edits.roll_agents(source, size, Random(1))]
        exporting.export(source, exporting.ExportRequest(ids, "csv"), folder / "agents.csv")
    with (folder / "weapons.csv").open("w", newline="") as file:
        rows = ([f"Gun {n}", *(f"{n % 20}d{m}" for m in range(12))] for n in range(size))
        csv.writer(file).writerows([["Weapon", *(f"Figure {m}" for m in range(12))], *rows])
    write_tall_workbook(folder / "weapons.xlsx")
    for name, rows in (("agents.csv", size), ("weapons.csv", size), ("weapons.xlsx", 5)):
        opener().create(path := folder / f"{name}.campaign").close()
        app, workspace = open_desk(folder, path)
        gc.freeze()  # as the program does once it has started
        for what, wait in longest_waits(app, workspace.window, folder / name, rows).items():
            report(f"Longest wait, {what} {name}", [wait], [LONGEST_WAIT], "ms of CPU", 1)
        workspace.window.close()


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


def longest_waits(app, window, path, size):
    turns, paints, timer = [], [], QTimer()
    timer.timeout.connect(lambda: turns.append(time.process_time()))
    timer.start(0)
    pulse = BulkProgressPanel.pulse

    def pulse_and_note(panel):
        """While the campaign is being written, the bar moves but no click is handled."""
        painted = panel._painted
        pulse(panel)
        paints.extend([time.process_time()] if panel._painted != painted else [])

    BulkProgressPanel.pulse = pulse_and_note

    def longest(work):
        for _ in range(5):
            app.processEvents()
        turns[:], paints[:] = [time.process_time()], []
        done = work()
        for _ in range(5):
            app.processEvents()
        return done, longest_gap(sorted(turns + paints)), longest_gap(turns)

    before = len(window.context.campaign.index)
    preview, reading, _ = longest(lambda: ImportPreview(window, [path], window.go_to))
    _, writing, clicking = longest(preview.panel.buttons[0].click)
    BulkProgressPanel.pulse = pulse
    assert len(window.context.campaign.index) == before + size
    return {"reading": reading, "importing": writing, "for a click, importing": clicking}


def longest_gap(times):
    return max(after - before for before, after in pairwise(times)) * 1000
