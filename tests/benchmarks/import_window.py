"""The longest that the window goes without painting while 10,000 rows are imported."""

import csv
import time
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

LONGEST_WAIT = 200  # ms


def run(folder, scale):
    size = 10_000 * scale
    with closing(opener().create(folder / "Source.campaign")) as source:
        ids = [agent.id for agent in record_edits.roll_agents(source, size, Random(1))]
        exporting.export(source, exporting.ExportRequest(ids, "csv"), folder / "agents.csv")
    with (folder / "weapons.csv").open("w", newline="") as file:
        rows = ([f"Gun {n}", *(f"{n % 20}d{m}" for m in range(12))] for n in range(size))
        csv.writer(file).writerows([["Weapon", *(f"Figure {m}" for m in range(12))], *rows])
    for name in ("agents.csv", "weapons.csv"):
        opener().create(path := folder / f"{name}.campaign").close()
        app, workspace = open_desk(folder, path)
        for what, wait in longest_waits(app, workspace.window, folder / name, size).items():
            report(f"Longest wait, {what} {name}", [wait], [LONGEST_WAIT], "ms of CPU", 1)
        workspace.window.close()


def longest_waits(app, window, path, size):
    turns, timer = [], QTimer()
    timer.timeout.connect(lambda: turns.append(time.process_time()))
    timer.start(0)
    pulse = BulkProgressPanel.pulse

    def pulse_and_note(panel):
        """While the campaign is being written, the bar moves but no click is handled."""
        painted = panel._painted
        pulse(panel)
        turns.extend([time.process_time()] if panel._painted != painted else [])

    BulkProgressPanel.pulse = pulse_and_note

    def longest(work):
        for _ in range(5):
            app.processEvents()
        turns[:] = [time.process_time()]
        done = work()
        for _ in range(5):
            app.processEvents()
        return done, max(after - before for before, after in pairwise(turns)) * 1000

    before = len(window.context.campaign.index)
    preview, reading = longest(lambda: ImportPreview(window, [path], window.go_to))
    _, writing = longest(preview.panel.buttons[0].click)
    BulkProgressPanel.pulse = pulse
    assert len(window.context.campaign.index) == before + size
    return {"reading": reading, "importing": writing}
