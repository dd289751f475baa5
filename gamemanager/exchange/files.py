"""Reading a file within a limit, and writing one whole or not at all."""

import os
import uuid
from pathlib import Path

from gamemanager.core.errors import Problem
from gamemanager.exchange.limits import MB

SQLITE = b"SQLite format 3\0"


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


def is_database(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(SQLITE)) == SQLITE
    except OSError:
        return False


def write(path: Path, data: bytes) -> None:
    if is_database(path):
        raise Problem(f"“{path.name}” is a campaign file. Choose another name.")
    draft = path.parent / f".{uuid.uuid4().hex}.new"
    try:
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Problem(f"“{path}” could not be written: {error.strerror}.") from error
