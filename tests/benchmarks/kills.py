"""Kills workers at random moments while they play, type, migrate and merge returned sheets.

There are 1,000 kills at any scale. `python -m tests.benchmarks.kills 60` makes fewer.
"""

import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from tests.storage.kills import WORK, kill_once, opener

A_CAMPAIGN = 10  # kills, so that it does not grow without end
# A forked worker has the program loaded already, which would otherwise take most of the time.
START = "fork" if sys.platform == "linux" else "spawn"


def _in_one_campaign(folder, kind, numbers):
    with tempfile.TemporaryDirectory(dir=folder) as home:
        os.environ["GAMEMANAGER_HOME"] = home
        path = Path(shutil.copy(folder / "Example.campaign", home))
        return [kill_once(kind, path, n, Random(f"{kind} {n}"), START) for n in numbers]


def run(folder, scale, kills=1000):
    began, numbers = time.perf_counter(), range(kills // len(WORK))
    opener().create(folder / "Example.campaign", example=True).close()
    shares = [numbers[n : n + A_CAMPAIGN] for n in numbers[::A_CAMPAIGN]]
    # Workers spend some of their time waiting for the disk, so there are more of them than cores.
    with ProcessPoolExecutor(os.cpu_count() + 1, multiprocessing.get_context("spawn")) as pool:
        results = {kind: pool.map(partial(_in_one_campaign, folder, kind), shares) for kind in WORK}
        for kind, campaigns in results.items():
            killed = [each for campaign in campaigns for each in campaign]
            saved, mid_write = map(sum, zip(*killed, strict=True))
            print(
                f"{len(killed)} kills while {kind}, {mid_write} of them in mid-write: none of "
                f"{saved:,} saved changes was lost, and every file passed integrity_check"
            )
    print(f"It took {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        run(Path(made), 1, int(sys.argv[1]))
