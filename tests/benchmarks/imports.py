"""Importing 1,000 and 10,000 rolled agents, from the file to the commit."""

from contextlib import closing
from functools import partial
from random import Random

from gamemanager.app.library import record_edits
from gamemanager.app.transfer import exporting
from gamemanager.cli.main import opener
from tests.benchmarks.measure import report, timed
from tests.formats.transfer import bring

REPEATS = 3


def run(folder, scale):
    sizes = (1000 * scale, 10_000 * scale)
    with closing(opener().create(folder / "Source.campaign")) as source:
        ids = [agent.id for agent in record_edits.roll_agents(source, sizes[1], Random(1))]
        for format in ("csv", "xlsx", "json") if scale == 1 else ("csv",):
            for size in sizes:
                wanted = exporting.ExportRequest(ids[:size], format)
                exporting.export(source, wanted, folder / f"{size}.{format}")
            times = {size: [] for size in sizes}
            for size in sizes * (REPEATS if scale == 1 else 1):
                with closing(opener().create(path := folder / "Target.campaign")) as target:
                    before = len(target.index)
                    times[size].append(timed(partial(bring, target, folder / f"{size}.{format}")))
                    assert len(target.index) == before + size
                path.unlink()
            what = f"{sizes[1]:,} rows of {format.upper()}, beside {sizes[0]:,}"
            report(what, times[sizes[1]], times[sizes[0]], "ms", 12)
