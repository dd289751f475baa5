"""Runs one long call on a thread, so that a window can go on answering."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
BETWEEN_CALLS = 0.02  # seconds


def on_a_thread(work: Callable[[], T], meanwhile: Callable[[], None]) -> T:
    """Returns what the work does. If `meanwhile` raises, that comes out once the work has ended."""
    from concurrent.futures import ThreadPoolExecutor, wait  # not needed to start

    with ThreadPoolExecutor(1) as thread:
        doing = thread.submit(work)
        while not wait([doing], BETWEEN_CALLS).done:
            meanwhile()
        return doing.result()
