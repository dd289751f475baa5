"""The search for a roster, first on made-up risks and then on real encounters."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import asdict

from gamemanager.app.library import encounter_goals, roster
from gamemanager.app.rehearsal import variations
from gamemanager.app.rehearsal.balancing import Balancer
from gamemanager.app.rehearsal.prepared import PreparedEncounter
from gamemanager.app.rehearsal.risk import read_percentage, risk_of
from gamemanager.app.rehearsal.simulation import RehearsalTally
from gamemanager.app.rehearsal.variations import Foes, Variation
from gamemanager.core.errors import Problem
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.value import replace
from tests.app.builders import prepare
from tests.support import record

RATS = [(Foes("rat", "B", "Rat", number),) for number in range(1, 41)]


class MadeUp:
    """Stands in for a rehearsal in which someone dies with a known chance."""

    party, cast, most_beaten = "A", (), 40

    def __init__(self, curve, seed, number=0, fights=2000, log=None):
        self.curve, self.seed, self.number, self.fights = curve, seed, number, fights
        self.log = [] if log is None else log

    def changed(self, change):
        return MadeUp(self.curve, self.seed, change[0].number, log=self.log)

    def _replace(self, fights, seed):
        return MadeUp(self.curve, seed, self.number, fights, self.log)

    def played(self, play):
        self.log.append(self)
        chance, risk = Random(self.seed), self.curve(self.number)
        deaths = sum(chance.random() < risk for _ in range(self.fights))
        wins = Counter(A=self.fights if self.number <= self.most_beaten else 0)
        return RehearsalTally(self.fights, wins=wins, deaths=Counter(A=deaths))


def balancer(curve, wanted, seed="1"):
    base = MadeUp(curve, seed)
    return Balancer(base, base.changed, "death", wanted), base.log


@pytest.mark.parametrize("seed", range(40))
def test_it_finds_the_nearest_within_five_rehearsals_and_never_reuses_dice(seed):
    def curve(number):
        return 1 - (1 - slope) ** number

    chance = Random(seed)
    slope, wanted = chance.choice([0.01, 0.03, 0.1, 0.3]), chance.choice([0, 0.05, 0.2, 0.5, 1])
    search, log = balancer(curve, wanted, str(seed))
    best = search.proposals([Variation(RATS, chance.randrange(40))]).proposals[0]
    least_miss = min(abs(curve(number) - wanted) for number in range(1, 41))
    assert abs(curve(best.change[0].number) - wanted) <= least_miss + 0.03
    assert sum(each.fights for each in log) <= 5 * 2000
    assert len({each.seed for each in log}) == len(log) and best.tally.fights == 2000


def test_a_roster_that_is_clearly_off_gets_only_one_batch():
    search, log = balancer(lambda number: min(1, number / 10), 0.2)
    assert search.nearest(Variation(RATS, 30)).change[0].number == 2
    assert [each.fights for each in log if each.number > 8] == [50] * 5


@pytest.mark.parametrize(
    ("curve", "numbers"),
    [
        (lambda number: 0.02 if number < 7 else 0.6, [6, 7]),
        (lambda number: 0.5 + number / 100, [1]),
        (lambda number: number / 500, [40]),
        (lambda number: 0.13 if number == 4 else 0.001, [4]),
    ],
)
def test_a_risk_out_of_reach_gets_the_nearest_on_each_side(curve, numbers):
    proposals, *flags = balancer(curve, 0.2)[0].proposals([Variation(RATS, 0)])
    assert not any(flags) and [each.change[0].number for each in proposals] == numbers


@pytest.mark.parametrize(("most_beaten", "start"), [(0, 0), (0, 9), (5, 0), (5, 9)])
def test_no_foes_are_added_to_a_lost_fight_except_on_the_command_line(
    monkeypatch, most_beaten, start
):
    monkeypatch.setattr(MadeUp, "most_beaten", most_beaten)
    search, log = balancer(lambda number: number / 60, 0.5)
    found = search.proposals([Variation(RATS, start)])
    assert [each.change[0].number for each in found.proposals] == [max(1, most_beaten)]
    assert found.is_cut_short and max(each.number for each in log) <= 10
    assert 28 <= search.nearest(Variation(RATS, start)).change[0].number <= 32


def test_it_finds_out_which_end_is_the_safer():
    search, _ = balancer(lambda number: 0.9 - number / 10, 0.2)
    assert search.nearest(Variation(RATS[:8], 4, may_be_reversed=True)).change[0].number == 7


def rooftops(example, *foes):
    encounter = prepare(example, "Ilya Brandt", "Zoë Marsh", *foes, ruleset="infinitas")
    prepared = PreparedEncounter(example, encounter.id)
    return prepared, prepared.rehearsal()._replace(fights=600, seed="1")


def test_a_proposals_risk_holds_in_a_fresh_rehearsal_and_is_one_undo_step(example):
    prepared, base = rooftops(example, "Dock foreman")
    before, allowed = prepared.record, variations.by_number(base, variations.foes_of(base))
    found = Balancer(base, prepared.variants(base), "failure", 0.6).proposals(allowed)
    change, stated, _ = found.proposals[-1]
    prepared.apply(change, prepared.basis())
    assert prepared.record.roster[-1].count == change[0].number > 1
    fresh = prepared.rehearsal()._replace(fights=1500, seed="other").played()
    assert abs(risk_of("failure", "Agents", fresh).chance - stated.chance) < 1.5 * stated.margin
    example.undo()
    assert prepared.record == before


def test_every_roster_that_is_tried_is_the_one_that_applying_it_gives(example):
    def fight(rehearsal):
        fighters = [asdict(f) | {"name": ""} for f in rehearsal.state.fighters]
        return fighters, rehearsal.state.surprised, rehearsal.state.goals

    encounter = prepare(example, "Dana Okafor", "Black Hound", "Black Hound", "Dock foreman")
    foreman, hound = record(example, "Dock foreman"), record(example, "Black Hound")
    wanted = Goal(kind="capture", record=foreman.id, name=foreman.name)
    encounter = roster.change_one(example, encounter, 1, replace(hound, name="Alpha"))
    encounter = encounter_goals.with_surprise(encounter, "Opposition", True)
    encounter = replace(encounter, goals=GoalSet(side="Agents", goals=(wanted,)))
    example.commit("Edit", [encounter, replace(record(example, "Mi-Go"), tags=("alien",))])
    prepared = PreparedEncounter(example, encounter.id)
    base = prepared.rehearsal()
    foes, aliens = variations.foes_of(base), prepared.tagged_foes(base, "alien", "Opposition")
    assert [str(each) for each in foes] == ["2 × Black Hound", "1 × Dock foreman"]
    changed, swaps = prepared.variants(base, aliens), variations.by_swapping(base, foes, aliens)
    assert variations.roster_in_words(foes, swaps[0].rosters[2]) == "1 × Dock foreman and 3 × Mi-Go"
    for variation in (*variations.by_number(base, foes), *variations.by_arrival(foes), *swaps):
        for change in (variation.rosters[0], variation.rosters[4]):
            prepared.apply(change, prepared.basis())
            assert fight(changed(change)) == fight(prepared.rehearsal())
            assert foreman.id in prepared.record.references()
            example.commit("Put it back", [encounter])


def test_a_proposal_for_an_encounter_that_has_changed_is_refused(example):
    prepared, base = rooftops(example, "Dock foreman")
    basis, (foes,) = prepared.basis(), variations.foes_of(base)
    example.commit("Edit", [roster.add(prepared.record, record(example, "Legionary"))])
    with pytest.raises(Problem, match="has changed since"):
        prepared.apply((foes._replace(number=3),), basis)


@pytest.mark.parametrize("text", ["101", "-1", "nan", "tense", "%"])
def test_a_percentage_is_checked(text):
    assert (read_percentage("12,5 %"), read_percentage("0")) == (0.125, 0)
    with pytest.raises(Problem, match="from 0 to 100"):
        read_percentage(text)
