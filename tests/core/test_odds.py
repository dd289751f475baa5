"""Distributions of chances, against icepool's fractions."""

import icepool
import pytest

from gamemanager.core.combat.rolls.odds import Distribution


def exactly(die):
    return {
        number: pytest.approx(ways / die.denominator(), rel=1e-12) for number, ways in die.items()
    }


def possible(distribution):
    return {number: chance for number, chance in distribution.items() if chance}


def both(sides):
    die = sum((count @ icepool.d(size) for size, count in sides.items()), icepool.Die([0]))
    return Distribution.of_dice(sides, sum(sides.values())), die


@pytest.mark.parametrize(
    "sides",
    [{}, {1: 3}, {2: 1}, {2: 7}, {3: 4}, {20: 1}, {20: 3}, {6: 100}, {6: 5, 8: 9, 1: 2, 100: 1}],
)
def test_the_total_of_dice(sides):
    distribution, die = both(sides)
    assert possible(distribution) == exactly(die)


@pytest.mark.parametrize("bonus", [-40, -9, 0, 3, 40])
def test_one_roll_against_another(bonus):
    (mine, my_die), (theirs, their_die) = both({6: 3}), both({12: 1})
    mine, gap = mine.shifted(bonus), my_die + bonus - their_die
    assert possible(mine.less(theirs)) == exactly(gap)
    assert possible(mine.plus(theirs)) == exactly(my_die + bonus + their_die)
    assert possible(mine.lead_over(theirs, 4)) == exactly(gap.clip(-4, 4))


def test_ranges_may_reach_past_either_end():
    d4 = Distribution.of_dice({4: 1}, 1)
    assert [d4.between(*ends) for ends in [(-5, 2), (3, 9), (-5, -2), (3, 2)]] == [0.5, 0.5, 0, 0]


def test_parts_merge_back_into_the_whole():
    d4 = Distribution.of_dice({4: 1}, 1)
    odd, even = d4.where(lambda n: n % 2), d4.where(lambda n: 1 - n % 2)
    assert possible(odd.merged(even.shifted(4))) == dict.fromkeys((1, 3, 6, 8), 0.25)
