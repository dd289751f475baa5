"""The odds of a round, against every fall of the dice put through the command."""

from collections import Counter

import pytest

from gamemanager.core.combat.commands import Next
from gamemanager.rulesets.infinitas import INFINITAS
from tests.rulesets.infinitas.scripted_contest import COMBAT, ScriptedContest, duel, person
from tests.support import chance_of, every_outcome


def chances(bar):
    return {each.label: each.chance for each in bar.slices}


@pytest.mark.parametrize(
    ("skills", "sides"),
    [
        ((0, 0), "AB"),
        ((1, 0), "AB"),
        ((4, -4), "AB"),
        ((0, 0, 0), "AAB"),
        ((2, 0, -1), "ABC"),
        ((1, -1, 0, 2), "AABC"),
    ],
)
def test_the_odds_are_those_of_the_real_round(skills, sides):
    state = ScriptedContest(*map(person, skills), sides=sides).state

    def winners(table):
        after, _ = COMBAT.resolve(Next(), state, table)
        return frozenset(fighter.side for fighter in after.fighters if not fighter.lost)

    outcomes = list(every_outcome(winners))
    bars = INFINITAS.engine.odds(Next(), state).bars
    assert [bar.title for bar in bars] == (["A"] if len(state.sides) == 2 else state.sides)
    for bar in bars:
        exact = Counter(Wins=0, Ties=0, Loses=0)
        for won, share in outcomes:
            exact["Loses" if bar.title not in won else "Ties" if len(won) > 1 else "Wins"] += share
        assert chances(bar) == pytest.approx(dict(exact))


@pytest.mark.parametrize(
    ("cast", "sides", "chance"),
    [
        ((person(1), person(0)), "AB", 80.58),
        ((person(points=2), person(points=2), person(points=3)), "AAB", 64.19),
    ],
)
def test_chained_round_by_round_they_give_the_chance_of_the_contest(cast, sides, chance):
    bar = INFINITAS.engine.odds(Next(), ScriptedContest(*cast, sides=sides).state).bars[0]
    decided = chance_of(bar, "Wins") / (1 - chance_of(bar, "Ties"))

    def wins(ours, theirs):
        if not (ours and theirs):
            return bool(ours)
        return decided * wins(ours, theirs - 1) + (1 - decided) * wins(ours - 1, theirs)

    points = ScriptedContest(*cast, sides=sides).points
    assert round(100 * wins(points[0], points[-1]), 2) == chance


def test_they_follow_the_modifiers():
    contest = duel().stand(0, equipment=1)
    assert chance_of(INFINITAS.engine.odds(Next(), contest.state).bars[0], "Wins") == pytest.approx(
        21 / 36
    )


def test_a_contest_that_is_decided_has_none():
    assert INFINITAS.engine.odds(Next(), duel(points=1).roll(6, 1).state) is None


def test_the_bar_stays_with_its_side_when_the_first_of_them_drops_out():
    contest = ScriptedContest(person(points=1), person(), person(), sides="ABA").roll(1, 6, 1)
    assert [bar.title for bar in INFINITAS.engine.odds(Next(), contest.state).bars] == ["A"]
