"""Starts the program (given a campaign) or a bare window, and exits once it has been painted."""

import os
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def stop():
    with open("/proc/self/status") as status:  # noqa: PTH123  pathlib would weigh on the baseline
        print(next(line.split()[1] for line in status if line.startswith("VmHWM")), flush=True)
    os._exit(0)


def stop_after_painting(window_class):
    # The timer fires once the window's children have been painted too.
    window_class.paintEvent = lambda self, event: QTimer.singleShot(0, stop)


if len(sys.argv) > 1:
    from gamemanager.cli.main import main
    from gamemanager.gui.library.window import LibraryWindow

    stop_after_painting(LibraryWindow)
    main(["--db", sys.argv[1]])
else:

    class Bare(QMainWindow):
        pass

    stop_after_painting(Bare)
    app, window = QApplication([]), Bare()
    window.resize(1366, 768)
    window.statusBar().showMessage("Saved")
    window.show()
    app.exec()
