"""Makes the terminal, and a file or a pipe in its place, behave alike on every system."""

import glob
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from errno import EINVAL
from pathlib import Path

from gamemanager.core.errors import Problem


def prepare_streams() -> None:
    """Provides the streams that a windowed program lacks, and gives a file or a pipe UTF-8."""
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


@contextmanager
def until_the_reader_leaves() -> Iterator[None]:
    """Ends quietly when a reader of the output, such as `head`, has had enough."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Windows calls a closed pipe an invalid argument, as it does much else.
        if not isinstance(error, BrokenPipeError) and (error.errno != EINVAL or _is_being_read()):
            raise
        # Keep Python from flushing again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_being_read() -> bool:
    try:
        print(flush=True)
    except OSError:
        return False
    return True


def expanded(paths: Iterable[Path]) -> Iterator[Path]:
    """Expands * and ?, which Windows' terminals leave to the program."""
    for path in paths:
        if os.path.lexists(path) or not {"*", "?"} & set(str(path).removeprefix(path.anchor)):
            yield path
        elif found := glob.glob(str(path).replace("[", "[[]")):  # noqa: PTH207  it may be absolute
            yield from map(Path, sorted(found))
        else:
            raise Problem(f"No file matches “{path}”.")
