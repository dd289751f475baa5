"""Rehearsing on every core."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context

from gamemanager.app.rehearsal import Batch, Tally, play_batch


class Workers:
    """One process for each core."""

    def __init__(self, count: int = 0) -> None:
        self._count = count or min(
            32, len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        )
        # Spawned, because forking a program with a window open is not safe.
        self._executor = ProcessPoolExecutor(self._count, get_context("spawn"))

    def play(self, batches: Iterable[Batch]) -> Iterator[Tally]:
        under_way: deque[Future[Tally]] = deque()
        for batch in batches:
            under_way.append(self._executor.submit(play_batch, *batch))
            if len(under_way) > 2 * self._count:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)
