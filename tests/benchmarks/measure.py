import time
from random import Random
from statistics import median

from PySide6.QtWidgets import QApplication

from gamemanager.cli.main import opener
from gamemanager.gui.launch import apply_style
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.workspace import Workspace


def timed(callback):
    began = time.perf_counter()
    callback()
    return (time.perf_counter() - began) * 1000


def report(what, ours, baseline, unit, target):
    ours, baseline = median(ours), median(baseline)
    verdict = (
        f" (target {target}x, {'met' if ours <= target * baseline else 'MISSED'})" if target else ""
    )
    print(
        f"{what}: {ours:.1f} {unit} against {baseline:.1f} {unit}, {ours / baseline:.2f}x{verdict}"
    )


def open_desk(folder, path):
    app = QApplication.instance() or QApplication([])
    preferences = Preferences(folder)
    apply_style(app, preferences)
    workspace = Workspace(opener(), preferences, Random(1))
    workspace.start(path)
    app.processEvents()
    return app, workspace
