"""What other programs do to a campaign file."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from msgspec.structs import replace

from tests.support import record

CUT_SHORT = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA cache_size = 1")
db.execute("BEGIN")
db.execute("UPDATE record SET words = hex(randomblob(3000))")
os._exit(1)
"""


def edit(campaign, who, /, **fields):
    campaign.commit(f"Edit {who}", [replace(record(campaign, who), **fields)])


def crash_in_a_write(path):
    """Leaves the file half written, with the journal that takes the write back."""
    subprocess.run([sys.executable, "-c", CUT_SHORT, path], check=False)
    assert path.with_name(f"{path.name}-journal").stat().st_size


def _skip_on_windows():
    if sys.platform == "win32":
        pytest.skip("Windows lets nobody delete or replace an open file.")


def delete(path):
    _skip_on_windows()
    path.unlink()


def rename_over(copy, path):
    _skip_on_windows()
    copy.replace(path)


def overwrite(copy, path):
    shutil.copy2(copy, path)


@contextmanager
def locked(path, how="EXCLUSIVE"):
    """With "DEFERRED" it is only being read, which still keeps a write from being committed."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(f"BEGIN {how}")
        db.execute("SELECT count(*) FROM record").fetchall()
        yield db
