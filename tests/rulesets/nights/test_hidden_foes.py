"""The “At once” badge gives no hidden foe away."""

import pytest

from gamemanager.app.fight import player_view
from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.group_commands import Hide
from tests.app.builders import enrol, prepare, run


def a_round(campaign, speeds, hidden=None):
    names = [f"Agent {letter}" for letter in speeds]
    fight = run(campaign, prepare(campaign, *names, ruleset="nights"))
    if hidden is not None:
        fight.do(Hide((hidden,)))
    views = []
    for _ in speeds:
        fight.do(Next())
        views.append(player_view.order(fight))
    return views


@pytest.mark.parametrize("speeds", [(2, 2), (2, 2, 2), (3, 2, 2)])
def test_the_players_see_the_round_that_they_would_see_without_the_foe(campaign, speeds):
    speeds = dict(zip("ABCD", speeds, strict=False))
    for letter, speed in speeds.items():
        enrol(campaign, f"Agent {letter}", body={"skills": {"Athletics": speed}})
    for place, hidden in enumerate(speeds):
        expected = a_round(campaign, [letter for letter in speeds if letter != hidden])
        expected.insert(place, expected[max(0, place - 1)])
        assert a_round(campaign, speeds, place) == expected
