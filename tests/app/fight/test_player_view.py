"""The players' turn marker and “Up next” are right, and give no hidden foe away."""

import pytest

from gamemanager.app.fight import player_view
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import Join, Next
from gamemanager.core.combat.group_commands import Hide
from tests.app.builders import prepare, run
from tests.support import play, record

CAST = ("Dana Okafor", "Legionary", "Ilya Brandt", "Dock foreman")


def shown(fight):
    acting = [each.name for each in player_view.order(fight) if each.acting]
    return (*acting, player_view.up_next(fight))


def a_round(fight, turns):
    views = [shown(fight)]
    for _ in range(turns - 1):
        fight.do(Next())
        views.append(shown(fight))
    return views


@pytest.mark.parametrize("ruleset", ["violence", "nights"])
@pytest.mark.parametrize("place", range(len(CAST)))
def test_a_hidden_foes_turn_looks_like_no_turn_at_all(example, ruleset, place):
    fight = run(example, prepare(example, *CAST, ruleset=ruleset))
    fight.do(Next())
    order = [standing.id for standing in fight.combat.standings(fight.state)]
    fight.do(Hide((order.pop(place),)))
    first, second, third = (fight.state.fighters[who].name for who in order)
    expected = [(first, second), (second, third), (third, "")]
    expected.insert(place, expected[max(0, place - 1)])
    assert a_round(fight, len(CAST)) == expected


def test_up_next_is_a_latecomer_who_stands_higher_in_the_order(example):
    fight = run(example, prepare(example, *CAST[:3]))
    play(fight, Next(), "d20 15; d20 10; d20 5")
    fight.do(Next())
    play(fight, Join(record(example, "Dock foreman"), roster.SIDES[1]), "d20 20")
    assert a_round(fight, 3) == [
        ("Legionary", "Dock foreman"),
        ("Dock foreman", "Ilya Brandt"),
        ("Ilya Brandt", ""),
    ]


def test_an_improvised_foes_number_does_not_count_its_hidden_namesakes(example):
    fight = run(example, prepare(example))
    for _ in range(2):
        fight.do(roster.join(example, roster.read_line(example, "Clerk", improvising=True)))
    fight.do(Hide((0,)))
    assert [each.name for each in player_view.order(fight)] == ["Clerk"]
