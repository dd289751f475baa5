"""Another program that has files open. Off Windows, it is made to have Windows' effect."""

import errno
import sys
from pathlib import Path

from gamemanager.core import held_files


def _refusal(number, words):
    error = PermissionError(errno.EACCES, words)
    error.winerror = number
    return error


class Holder:
    """It lets go by itself once the program has paused `for_pauses` times. No pause takes time."""

    def __init__(self, monkeypatch, for_pauses=None, holds_drafts=False):
        self.open, self.waited, self.holds_drafts = {}, [], holds_drafts
        self._for_pauses = for_pauses
        monkeypatch.setattr(held_files, "sleep", self._pause)
        for name in ("rename", "replace", "unlink"):
            monkeypatch.setattr(Path, name, self._guarded(getattr(Path, name)))

    def hold(self, path):
        if path not in self.open:
            self.open[path] = path.open("rb")

    def let_go(self):
        self.holds_drafts = False
        while self.open:
            self.open.popitem()[1].close()

    def _pause(self, seconds):
        self.waited.append(seconds)
        if len(self.waited) == self._for_pauses:
            self.let_go()

    def _guarded(self, act):
        def guarded(path, *target, **options):
            if self.holds_drafts and path.suffix == ".new" and path.exists():
                self.hold(path)
            if sys.platform != "win32" and path in self.open:
                raise _refusal(32, "The process cannot access the file")
            if sys.platform != "win32" and target and target[0] in self.open:
                raise _refusal(5, "Access is denied")
            return act(path, *target, **options)

        return guarded
