"""What matters most, and watching one fight."""

from functools import partial

import pytest

from gamemanager.app.rehearsal import factors, watching
from gamemanager.app.rehearsal.factors import WhatIf
from gamemanager.app.rehearsal.prepared import PreparedEncounter
from gamemanager.app.rehearsal.variations import with_foes_recounted
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.value import replace
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.violence import VIOLENCE
from tests.app.rehearsal.test_simulation import staged
from tests.rulesets.infinitas.scripted_contest import person as contender
from tests.rulesets.violence.scripted_fight import person
from tests.support import record


def test_a_change_is_measured_and_one_within_the_margin_is_left_out():
    # One point each. At even skill a side loses half; at −2, 26 of the 32 rolls that are not ties.
    base = staged(INFINITAS, [contender(0, 1)], [contender(0, 1)], fights=1000)
    listed = factors.what_ifs(base, partial(with_foes_recounted, base))
    changes = [*(c for c in listed if c.topic == "surprise"), WhatIf("idle", "Nothing", base)]
    report = factors.weigh(base, changes, "failure")
    shifts = {each.words: each.shift for each in report.factors}
    expected = {"A surprised": 26 / 32 - 0.5, "B surprised": 0.5 - 26 / 32}
    assert shifts == pytest.approx(expected, abs=0.06)


def test_a_wound_is_named_and_counts_for_what_it_adds():
    base = staged(VIOLENCE, [replace(person(hurt=1), name="Dana")], [person()], fights=600)
    listed = factors.what_ifs(base, partial(with_foes_recounted, base))
    (wound,) = (each for each in listed if each.topic == "wounds")
    assert wound.words.startswith("Dana’s ") and not wound.rehearsal.state.fighters[0].injuries
    (factor,) = factors.weigh(base, [wound], "failure").factors
    assert factor.shift > 0 and factor.effect.endswith("points more")


@pytest.mark.parametrize("name", ["Cold Storage", "The Spice Dock", "Over the Rooftops"])
def test_the_fight_that_is_watched_is_the_one_that_was_rehearsed(example, name):
    rows = dict(example.index)
    rehearsal = PreparedEncounter(example, record(example, name).id).rehearsal()
    rehearsal = rehearsal._replace(fights=20, seed="1")
    tally = rehearsal.played()
    worst, typical = watching.worst(tally), watching.typical(tally)
    assert worst.dead == max(each.dead for each in tally.results) and worst >= typical
    for result in (worst, typical, *list(tally.results)[:4]):
        watched = watching.watch(rehearsal, tally, result)
        log = [plain(line) for line in watched.lines]
        assert watched.result[:2] == result[:2] and log.count("Round 1") == 1
        assert f"Round {watched.result.rounds}" in log and "After the fight" in log
    assert dict(example.index) == rows
