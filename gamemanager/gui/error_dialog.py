"""Logs and shows an unexpected exception, so that the program can carry on."""

import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import Qt, QThread
from PySide6.QtWidgets import QApplication, QMessageBox

from gamemanager import paths

TITLE = "Something went wrong"


class ErrorDialog:
    """Serves as `sys.excepthook`. It shows one dialog at a time, as a painting fault repeats."""

    def __init__(self) -> None:
        self.box: QMessageBox | None = None

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if issubclass(kind, KeyboardInterrupt):
            QApplication.quit()
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        if self.box and self.box.isVisible() and self.box.detailedText() == details:
            return
        log, kept = paths.user_folder() / "errors.log", ""
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="replace") as file:
                file.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S}\n{details}\n")
            kept = f" The details are also in “{log}”."
        if QThread.isMainThread() and not (self.box and self.box.isVisible()):
            told = f"The program met a fault. Check that your last change was made.{kept}"
            self.box = QMessageBox(QMessageBox.Icon.Warning, TITLE, told)
            self.box.setTextFormat(Qt.TextFormat.PlainText)
            self.box.setDetailedText(details)
            self.box.show()
