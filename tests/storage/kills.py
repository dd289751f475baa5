"""A process that edits, fights and imports until it is killed, and the check of what it left."""

import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import replace

from gamemanager.app.fight import runs
from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.transfer import import_plan, importing
from gamemanager.cli.main import opener
from gamemanager.core.combat.commands import Remark
from gamemanager.core.combat.logs.log import plain
from tests.support import record

BATCH = 12


def work(path, run):
    campaign, sheet = opener().open(path), path.with_suffix(".csv")
    fight = LiveFight(campaign, start(campaign, record(campaign, "Cold Storage")), Random(1))
    for number in count():
        mark = f"<{run}/{number}>"
        if number % 8 == 0:
            rows = "".join(f"{mark}{n},NPC,{mark}\n" for n in range(BATCH))
            sheet.write_text(f"Name,Kind,Tags\n{rows}")
            import_plan.carry_out(campaign, importing.plan(campaign, [sheet]), {})
        elif number % 2:
            dana = record(campaign, "Dana Okafor")
            campaign.commit("Edit", [replace(dana, notes=dana.notes + mark)])
        else:
            fight.do(Remark(f"Note {mark}"))
        print(mark, flush=True)


def kill_once(path, run, chance):
    """Returns how many changes were acknowledged, and whether the kill came in mid-write."""
    command = [sys.executable, "-m", __name__, str(path), str(run)]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root) as process:
        first = process.stdout.readline()
        time.sleep(chance.uniform(0, 0.15))
        assert process.poll() is None, "it stopped by itself"
        process.kill()
        acknowledged = (first + process.stdout.read()).split()
    mid_write = path.with_name(f"{path.name}-journal").exists()
    with closing(opener().open(path)) as campaign:
        batches = Counter(
            tag for row in campaign.index.values() for tag in row.tags if tag[0] == "<"
        )
        fight = LiveFight(campaign, runs.every(campaign)[0].id, chance)
        log = [plain(line) for step in fight.log(0, fight.row.cursor) for line in step]
        kept = " ".join((record(campaign, "Dana Okafor").notes, *batches, *log))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert acknowledged and [mark for mark in acknowledged if mark not in kept] == []
    assert set(batches.values()) == {BATCH}, "an import was left half done"
    return len(acknowledged), mid_write


if __name__ == "__main__":
    work(Path(sys.argv[1]), sys.argv[2])
