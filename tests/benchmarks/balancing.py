"""Balancing against a plain rehearsal, and a first verdict against the whole run."""

from contextlib import closing
from functools import partial
from time import perf_counter, process_time

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from gamemanager.app.rehearsal import variations
from gamemanager.app.rehearsal.balancing import Balancer
from gamemanager.app.rehearsal.risk import NAMED_RISKS, usual_risk_kind
from gamemanager.app.rehearsal.simulation import play_here
from gamemanager.cli.main import opener
from gamemanager.gui.rehearsal.job_page import PageHost
from gamemanager.gui.rehearsal.result_page import ResultPage
from gamemanager.gui.widgets.basics import Banner
from tests.benchmarks.measure import report
from tests.benchmarks.rehearsal import PARTY, staged

HALF_A_SECOND = 500  # ms


def cost(work):
    """Returns what `work` returns, the fights that it played and the CPU time that it took."""

    def play(batches):
        for tally in play_here(batches):
            fights.append(tally.fights)
            yield tally

    fights, began = [], process_time()
    return work(play), sum(fights), (process_time() - began) * 1000


def balanced(base, wanted):
    changed = partial(variations.with_foes_recounted, base)
    allowed, kind = variations.by_number(base, variations.foes_of(base)), usual_risk_kind(base)
    found, *ours = cost(lambda play: Balancer(base, changed, kind, wanted, play).proposals(allowed))
    # The baseline is a plain rehearsal of the answer, since a larger fight takes longer.
    change = min(found.proposals, key=lambda each: abs(each.risk.chance - wanted)).change
    _, *plain = cost(changed(change).played)
    what = f"Balancing for {wanted:.0%}, which gives {change[0]}"
    report(f"{what}, in fights", ours[:1], plain[:1], "fights", 5)
    report(f"{what}, in CPU time", ours[1:], plain[1:], "ms", 5)


def first_verdict(rehearsal):
    """Returns the ms until the page holds a verdict, and until the run is over."""

    def progressed():
        if page.job.result and not times:
            times.append(perf_counter())
        if not page.job.running:
            times.append(perf_counter())
            loop.quit()

    times, loop = [], QEventLoop()
    page = ResultPage(PageHost(lambda: rehearsal, None, progressed, lambda: None, Banner()))
    began = perf_counter()
    page.run()
    loop.exec()
    return [(each - began) * 1000 for each in times]


def run(folder, scale):
    _app = QApplication.instance() or QApplication([])
    with closing(opener().create(folder / "Balancing.campaign", example=True)) as campaign:
        for ruleset in campaign.rulebook.rulesets:
            print(ruleset.name)
            base = staged(campaign, ruleset.key, PARTY, "2 Black Hound")
            for wanted in NAMED_RISKS.values():
                balanced(base._replace(fights=base.fights * scale), wanted)
            even = staged(campaign, ruleset.key, PARTY, "2 Legionary, foreman, hound")
            first, whole = zip(*(first_verdict(even) for _ in range(3)), strict=True)
            allowed = [max(HALF_A_SECOND, each / 10) for each in whole]
            report("A first verdict, against a tenth of the run or 0.5 s", first, allowed, "ms", 1)
