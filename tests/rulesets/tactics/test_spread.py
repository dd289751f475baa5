"""Careful play does no worse than Reckless, and the order of the sides matters at neither level.

These runs are small. The benchmarks repeat them with many more fights.
"""

import pytest

from gamemanager.rulesets.nights import NIGHTS
from tests.rulesets.tactics import spread
from tests.rulesets.tactics.spread import SPREAD, standard_errors

CLEARLY_BETTER = ("rifles", "auto-fire")


def fights_of(name):
    return 50 if SPREAD[name][0] is NIGHTS else 300


@pytest.mark.parametrize("name", SPREAD)
def test_careful_never_wins_less_often_and_sometimes_clearly_more(name):
    fights = fights_of(name)
    lead = standard_errors(*spread.careful_against_reckless(name, fights), fights)
    assert lead > (3 if name in CLEARLY_BETTER else -3)


@pytest.mark.parametrize("level", ["reckless", "careful"])
@pytest.mark.parametrize("name", ["smoke", "as the Dead", "a hound"])
def test_the_sides_and_names_fare_the_same_listed_backwards(name, level):
    fights = fights_of(name)
    assert abs(standard_errors(*spread.forwards_and_backwards(name, fights, level), fights)) < 3.5


@pytest.mark.parametrize("name", ["rifles", "a shoot-out"])
def test_equal_careful_sides_win_equally_often(name):
    fights = 2 * fights_of(name)
    wins = spread.wins(*SPREAD[name], fights, "careful", "careful")
    assert wins.total() > 0.7 * fights
    assert abs(wins["A"] - wins["B"]) < 3.5 * wins.total() ** 0.5
