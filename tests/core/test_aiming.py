"""A click on a foe moves what is aimed at one, and leaves what is spread over several."""

import pytest

from gamemanager.core.combat.commands import Next
from gamemanager.rulesets.nights.commands import attacks
from gamemanager.rulesets.violence.commands import explosives, shooting, suppression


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


@pytest.mark.parametrize(
    ("command", "actor", "target"),
    [
        (attacks.Attack(2, 0, "knife"), 2, 0),
        (shooting.Shoot(0, 1), 0, 1),
        (shooting.Reload(0, "gun"), 0, None),
        (suppression.Suppress(0, "gun", (1,)), 0, None),
        (Next(), None, None),
    ],
)
def test_a_command_says_who_makes_it_and_at_whom(command, actor, target):
    assert (command.actor_id, command.target_id) == (actor, target)
    assert command.aimed_at(5).target_id == (None if target is None else 5)
