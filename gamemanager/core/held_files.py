"""Deals with files that another program has open, which Windows will not rename or delete."""

import atexit
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import sleep

from gamemanager.core.errors import Problem

# Windows' numbers for the errors. It says that access is denied when a file to be replaced is open.
DENIED, SHARED, LOCKED = 5, 32, 33
# A virus scanner or a sync program looks at each new file, and lets go within a moment.
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4)  # seconds
HELD = "another program, such as a virus scanner or a sync program, is holding it; try again"


class OpenElsewhere(Problem):
    """Reports that a file cannot be replaced while it is open, and offers a name that is free."""

    def __init__(self, path: Path) -> None:
        names = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        self.other = next(each for each in names if not each.exists())
        super().__init__(
            f"“{path.name}” is open in another program. Close it there and try again, "
            f"or use another name, such as “{self.other.name}”."
        )


def is_held(error: BaseException) -> bool:
    return getattr(error, "winerror", None) in (SHARED, LOCKED)


def patiently(act: Callable[[], object]) -> None:
    """Renames or deletes, and tries again for about a second while the file may be held."""
    for pause in PAUSES:
        try:
            act()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in (DENIED, SHARED, LOCKED):
                raise
            sleep(pause)
    act()


def require_closed(path: Path) -> None:
    """Giving a file its own name changes nothing, and fails just when replacing it would."""
    try:
        patiently(lambda: path.rename(path))
    except OSError as error:
        if is_held(error):
            raise OpenElsewhere(path) from error


def discard(draft: Path) -> None:
    """Deletes a draft, if it is there. One that is still held goes when the program ends."""
    try:
        patiently(draft.unlink)
    except OSError as error:
        if is_held(error):
            atexit.register(_discard_at_last, draft)


def _discard_at_last(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
