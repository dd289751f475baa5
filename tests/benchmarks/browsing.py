"""Times the arrow key that goes to the next agent, on each rule system's tab."""

from contextlib import closing
from functools import partial
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMainWindow

from gamemanager.app.library import record_edits
from gamemanager.cli.main import opener
from tests.benchmarks.fight import bare_press
from tests.benchmarks.measure import open_desk, report, timed
from tests.gui.window_driver import WindowDriver, settle

PRESSES = 30
TABS = ("Violence", "1001 Nights", "Infinitas")


def next_agent(window):
    """Until the page has been repainted and what it replaced has been deleted."""
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Down)
    settle()


def run(folder, scale):
    path = folder / "Agents.campaign"
    with closing(opener().create(path)) as campaign:
        record_edits.roll_agents(campaign, 200 * scale, Random(1))
    _, workspace = open_desk(folder, path)
    window, plain = workspace.window, QMainWindow()
    for each in (window, plain):
        each.resize(1366, 768)
        each.show()
    settle()
    hands = WindowDriver(window)
    hands.open("Agents")
    for tab in TABS:
        hands.cell("Records", 0, 0)
        hands.tab(tab)
        ours, bare = [], []
        for _ in range(PRESSES):
            (before,) = window.records.chosen
            ours.append(timed(partial(next_agent, window)))
            (now,) = window.records.chosen  # among thousands, two may have the same name
            assert now != before and hands.value("Name") == window.campaign.index[now].name
            bare.append(timed(partial(bare_press, plain)))
        report(f"The next agent, under {tab}", ours, bare, "ms", 2.5)
        report("  the first, which is built afresh", ours[:1], bare, "ms", None)
    plain.close()
    window.close()
