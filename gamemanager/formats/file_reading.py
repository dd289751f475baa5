"""Reads a file, and refuses one that is too large."""

import os
from pathlib import Path

from gamemanager.core import output_files
from gamemanager.core.errors import Problem
from gamemanager.formats.limits import MB

SQLITE = output_files.SQLITE_HEADER
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how XLSX or ODS begins, and XLS


def read(path: Path, most: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Problem("It is not a file.")
        with path.open("rb") as file:
            check_size(size := os.fstat(file.fileno()).st_size, most)
            return file.read(size)
    except OSError as error:
        raise Problem(f"It could not be opened: {error.strerror}.") from error


def check_size(size: int, most: int) -> None:
    if size > most:
        raise Problem(f"It is over the limit of {most // MB} MB. Split it into smaller files.")
