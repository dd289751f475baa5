"""Finds the pictures that nothing in a campaign file refers to.

It looks for each digest in the stored bytes themselves. So it also heeds a record that cannot be
read, and a kind of record or setting that it has never heard of.
"""

import re
import sqlite3
import zlib
from collections.abc import Iterator

from gamemanager.storage.stores.fight_store import DIGEST as PIECE_DIGEST
from gamemanager.storage.stores.fight_store import ZLIB_MARK

# Every column of content but for the pieces of fights, and whether it is always compressed.
SEARCHED = (
    ("record", "packed", True),
    ("setting", "body", False),
    ("fight", "pending", False),
    ("step", "command", False),
    ("step", "lines", False),
    ("change", "before", True),
    ("change", "after", True),
)
_DIGEST = 64  # hexadecimal digits
_HEX_AS_ZERO = bytes(ord("0" if chr(n) in "0123456789abcdef" else " ") for n in range(256))
_RUN = re.compile(b"0" * _DIGEST + b"0*")  # far quicker than a search for any hexadecimal digits


def _digests_in(body: bytes) -> Iterator[str]:
    for run in _RUN.finditer(body.translate(_HEX_AS_ZERO)):
        for start in range(run.start(), run.end() - _DIGEST + 1):
            yield body[start : start + _DIGEST].decode()


def _contents(file: sqlite3.Connection) -> Iterator[bytes]:
    for table, column, is_packed in SEARCHED:
        for (body,) in file.execute(f"SELECT CAST({column} AS BLOB) FROM {table}"):
            yield zlib.decompress(body) if is_packed or body.startswith(ZLIB_MARK) else body
    # A deleted fight leaves its pieces behind, and undo keeps a copy of its own.
    in_steps = {
        joined[at : at + PIECE_DIGEST]
        for (joined,) in file.execute("SELECT CAST(pieces AS BLOB) FROM step")
        for at in range(0, len(joined), PIECE_DIGEST)
    }
    for digest, body in file.execute("SELECT digest, CAST(body AS BLOB) FROM piece"):
        if digest in in_steps:
            yield zlib.decompress(body)


def unused_pictures(file: sqlite3.Connection) -> set[str]:
    """Returns their digests. It returns none if anything is too damaged to be searched."""
    unused = {digest for (digest,) in file.execute("SELECT digest FROM picture")}
    try:
        for body in _contents(file) if unused else ():
            unused.difference_update(_digests_in(body))
            if not unused:
                break
    except zlib.error:
        return set()
    return unused
