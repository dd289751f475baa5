"""The order of the sides, and of the names on each, changes nothing beyond chance."""

from math import sqrt

import pytest

from gamemanager.core.combat.tactics import Orders
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.violence import VIOLENCE
from tests.app.rehearsal.test_simulation import result, staged
from tests.rulesets.infinitas.scripted_contest import person as contender
from tests.rulesets.violence.scripted_fight import person

FIGHTS = 900


def armed(*gear):
    return lambda: person(*gear, shooting=True)


def played(ruleset, *sides, **orders):
    rehearsal = staged(ruleset, *sides, fights=FIGHTS)
    return result(rehearsal._replace(orders=dict.fromkeys("ABC", Orders(**orders))))


def alike(*counts):
    """Within four standard errors of the difference between two counts."""
    return max(counts) - min(counts) <= 4 * sqrt(max(counts) + min(counts))


@pytest.mark.parametrize("sides", [2, 3])
@pytest.mark.parametrize(
    ("ruleset", "one", "orders"),
    [
        (VIOLENCE, armed("Service pistol"), {}),
        (VIOLENCE, armed("Frag grenade", "Knife"), {}),
        (VIOLENCE, armed("Knife"), {"focus": False, "flee_at": 50}),
        (INFINITAS, contender, {}),
    ],
    ids=["pistols", "grenades", "knives and flight", "infinitas"],
)
def test_equal_sides_and_equal_names_fare_alike(ruleset, one, orders, sides):
    tally = played(ruleset, *([one(), one()] for _ in range(sides)), **orders)
    assert tally.wins.total() > FIGHTS / 3
    assert alike(*(tally.wins[side] for side in "ABC"[:sides]))
    assert alike(*(tally.fates[who, 1] for who in range(2 * sides)))


@pytest.mark.parametrize(
    ("ruleset", "ours", "theirs"),
    [
        (
            VIOLENCE,
            [person("Assault rifle"), person("Knife")],
            [person("Sword"), person("Revolver")],
        ),
        (INFINITAS, [contender(1, 1), contender(-1, 4)], [contender(0, 3), contender(0, 2)]),
    ],
    ids=["violence", "infinitas"],
)
def test_unequal_sides_fare_the_same_listed_backwards(ruleset, ours, theirs):
    forwards, backwards = played(ruleset, ours, theirs), played(ruleset, theirs[::-1], ours[::-1])
    assert alike(forwards.wins["A"], backwards.wins["B"])
    assert all(alike(forwards.fates[who, 1], backwards.fates[3 - who, 1]) for who in range(4))
