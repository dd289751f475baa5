"""A click on a foe moves what is aimed at one, and leaves what is spread over several."""

import pytest

from gamemanager.rulesets.nights.commands import attacks
from gamemanager.rulesets.violence.commands import explosives, suppression


@pytest.mark.parametrize(
    "volley", [attacks.AutoFire, attacks.SuppressLocations, suppression.Suppress]
)
def test_a_volley(volley):
    assert volley(0, "gun", (1,)).aimed_at(3).aims == (3,)
    assert volley(0, "gun", (1, 2)).aimed_at(3).aims == (1, 2)


@pytest.mark.parametrize(
    ("blast", "centre", "edge"),
    [(attacks.Grenade, "Close", "Short"), (explosives.Throw, "kill", "shrapnel")],
)
def test_a_blast(blast, centre, edge):
    assert blast(0, "", ()).aimed_at(3) == blast(0, "", ((3, centre),))
    assert blast(0, "", ((1, edge),)).aimed_at(3) == blast(0, "", ((3, edge),))
    assert blast(0, "", ((1, centre), (2, edge))).aimed_at(3).aims == (1, 2)
