"""Adding an entry to the journal, at the start of an evening and when its record is nearly full."""

from contextlib import closing
from functools import partial
from random import Random

from gamemanager.app.fight.group_check import GroupCheck
from gamemanager.app.journal.evenings import MOST_ENTRIES
from gamemanager.app.library import party
from gamemanager.cli.main import opener
from tests.benchmarks.measure import report, timed

SAMPLE = 20


def run(folder, scale):
    path = folder / "journal.campaign"
    with closing(opener().create(path, example=True)) as campaign:
        check, size = GroupCheck(campaign, "violence", Random(1)), path.stat().st_size
        check.ask(party.members(campaign))
        times = []
        for number in range(MOST_ENTRIES * scale):
            check.what = f"Notice the drag marks by door {number}"
            times.append(timed(partial(check.roll, [check.rows[number % len(check.rows)]])))
        report(
            "The last checks of a full evening, against the first",
            times[-SAMPLE:],
            times[:SAMPLE],
            "ms",
            3,
        )
        print(f"{len(times)} checks added {(path.stat().st_size - size) / 1000:,.0f} KB, with undo")
