"""Tells cheaply whether anything has been done to a file."""

from pathlib import Path
from typing import NamedTuple


class FileStatus(NamedTuple):
    """Holds what the system says of a file, which differs once anything has been done to it."""

    inode: tuple[int, int]
    size: int
    times: tuple[int, int]


def status_of(path: Path) -> FileStatus | None:
    try:
        found = path.stat()
    except OSError:
        return None
    times = (found.st_mtime_ns, found.st_ctime_ns)
    return FileStatus((found.st_dev, found.st_ino), found.st_size, times)
