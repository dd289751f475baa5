"""Keeps Python's collector from walking through a large result that is still in use."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEVER = 2**30
_USUAL = gc.get_threshold()
_holders = 0


@contextmanager
def no_full_collections() -> Iterator[None]:
    """Collects only young garbage meanwhile. Uses may overlap, and may end in any order."""
    global _holders
    _holders += 1
    gc.set_threshold(*_USUAL[:2], NEVER)
    try:
        yield
    finally:
        _holders -= 1
        if not _holders:
            gc.set_threshold(*_USUAL)
