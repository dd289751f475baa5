"""200 kills at random moments, while editing, fighting and importing. It has no scale."""

from random import Random

from gamemanager.cli.main import opener
from tests.storage.kills import kill_once

A_CAMPAIGN = 20  # kills, so that it does not grow without end


def run(folder, scale):
    chance, results = Random(1), []
    for number in range(200):
        path = folder / f"{number // A_CAMPAIGN}.campaign"
        opener().open_or_create(path, example=True).close()
        results.append(kill_once(path, number, chance))
    acknowledged, mid_write = map(sum, zip(*results, strict=True))
    print(
        f"{len(results)} kills, {mid_write} of them in mid-write: none of {acknowledged:,} "
        "acknowledged changes was lost, and every file passed integrity_check"
    )
