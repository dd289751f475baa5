"""Starts the program (given a campaign) or a bare window, and exits once it has been painted."""

import os
import sys

if len(sys.argv) > 1:
    # Before Qt, as in the program: PySide reads the source of every module imported after it.
    from gamemanager.__main__ import load

    main = load()

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def mark():
    with open("/proc/self/status") as status:  # noqa: PTH123  pathlib would weigh on the baseline
        print(next(line.split()[1] for line in status if line.startswith("VmHWM")), flush=True)


def finish():
    QApplication.processEvents()
    mark()
    os._exit(0)


def watch(window_class):
    """Marks once the window and its children are painted, and again once it has settled.

    By then the program has built the first sheet, read its whole index and made its spare.
    """
    painted, seen = window_class.paintEvent, []

    def paint(self, event):
        # Left in place: PySide remembers an override without keeping it alive.
        if seen:
            painted(self, event)
            return
        seen.append(True)
        if len(sys.argv) > 1 and not self.records.view.listings.items:
            os._exit(1)  # a window with an empty list does not count as painted
        QTimer.singleShot(0, mark)
        painted(self, event)
        QTimer.singleShot(0, finish)

    window_class.paintEvent = paint


if len(sys.argv) > 1:
    from gamemanager.gui import preflight

    def check_and_watch(check=preflight.check):
        """The windows are imported after the checks, as they are by the program."""
        check()
        from gamemanager.gui.library.window import LibraryWindow

        watch(LibraryWindow)

    preflight.check = check_and_watch
    main(["--db", sys.argv[1]])
else:

    class Bare(QMainWindow):
        pass

    watch(Bare)
    app, window = QApplication([]), Bare()
    window.resize(1366, 768)
    window.statusBar().showMessage("Saved")
    window.show()
    app.exec()
