"""The players see a foe's badge only if the badge says that they may."""

import dataclasses

import pytest

from gamemanager.app.fight import player_view
from gamemanager.core.combat.state import HURT, Badge
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import Injury, ViolenceSheet
from tests.app.builders import prepare, run


def agent_and_foe(campaign, ruleset="violence"):
    return run(campaign, prepare(campaign, "Dana Okafor", "Dock foreman", ruleset=ruleset))


def seen(fight, name):
    return next(row.badges for row in player_view.order(fight) if row.name == name)


def with_badges(fight, *badges):
    rows = fight.combat.standings
    fight.combat = dataclasses.replace(
        fight.combat, standings=lambda state: [row._replace(badges=badges) for row in rows(state)]
    )
    return fight


def test_a_new_badge_is_kept_from_the_players_unless_it_is_on_their_own_agent(example):
    fight = with_badges(agent_and_foe(example), Badge("Possessed", "bad"))
    assert seen(fight, "Dock foreman") == ()
    assert seen(fight, "Dana Okafor") == (Badge("Possessed", "bad"),)


def test_what_is_shown_does_not_depend_on_a_badges_wording_or_tone(example):
    badges = Badge.public("2nd wind, rising", "good"), Badge("Armour 4", players_see="Armoured")
    fight = with_badges(agent_and_foe(example), *badges, Badge("3 secrets"))
    assert seen(fight, "Dock foreman") == (Badge("2nd wind, rising", "good"), Badge("Armoured"))


def test_wounds_of_every_kind_become_one_badge_at_the_end(example):
    wounds = Badge("1 critical", "bad", HURT), Badge("2 injuries", "warning", HURT)
    fight = with_badges(agent_and_foe(example), *wounds, Badge.public("Prone"))
    assert seen(fight, "Dock foreman") == (Badge("Prone"), Badge("Hurt", "warning"))


@pytest.mark.parametrize(
    ("ruleset", "fields", "expected"),
    [
        ("violence", {"down": True, "obscured": True}, ["Down", "Obscured"]),
        ("violence", {"driven_off": 120}, ["Driven off"]),
        ("violence", {"sheet": ViolenceSheet(injuries=(Injury("Cut"),) * 3)}, ["Hurt"]),
        ("nights", {"burning": 2, "prone": True}, ["Fire", "Prone"]),
        ("nights", {"aiming": True, "defends": 2, "overwatch": 1}, []),
        ("nights", {"dead": True}, ["Dead"]),
        ("infinitas", {"withdrawn": True}, ["Withdrawn"]),
    ],
)
def test_a_foes_visible_state_is_shown_without_figures_or_plans(example, ruleset, fields, expected):
    fight = agent_and_foe(example, ruleset)
    agent, foe = fight.state.fighters
    fight.state = replace(fight.state, fighters=(agent, replace(foe, **fields)))
    assert [badge.text for badge in seen(fight, "Dock foreman")] == expected
