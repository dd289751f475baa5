"""Shares a rehearsal among worker processes."""

import os
import signal
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from threading import Lock, Thread
from typing import Any

from gamemanager.app.rehearsal.simulation import Batch, RehearsalTally, play_batch


def _exit_with_parent(pipe: Any) -> None:
    """Makes a worker exit when the pipe's other end closes, even if the program was killed."""

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to act on

    def wait() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()
        os._exit(0)

    Thread(target=wait, daemon=True).start()


class Workers:
    """Plays batches of fights in one process for each core."""

    def __init__(self, count: int = 0) -> None:
        self._count = count or min(
            32, len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        )
        # Spawned, because forking a program with a window open is not safe.
        context = get_context("spawn")
        self._their_end, self._our_end = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(
            self._count, context, _exit_with_parent, (self._their_end,)
        )
        self._closing = Lock()

    def play(self, batches: Iterable[Batch]) -> Iterator[RehearsalTally]:
        under_way: deque[Future[RehearsalTally]] = deque()
        for batch in batches:
            under_way.append(self._executor.submit(play_batch, *batch))
            if len(under_way) > 2 * self._count:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()

    def abandon(self) -> None:
        """Ends the processes in mid-batch, which makes `play` raise. Any thread may call it."""
        with self._closing:
            self._our_end.close()

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)
        self.abandon()
        self._their_end.close()
