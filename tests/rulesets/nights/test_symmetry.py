"""Under 1001 Nights, the order of sides and of names changes a rehearsal only by chance."""

import csv
from collections import deque
from math import sqrt
from pathlib import Path

import pytest
from msgspec.structs import replace

from gamemanager.app.rehearsal.simulation import Rehearsal
from gamemanager.core.combat.commands import Join
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.tactics import Orders
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES
from gamemanager.rulesets.nights.model.state import NightsFight
from tests.rulesets.nights.scripted_fight import COMBAT, RULES, built, person

FIGHTS = 300
DEVIATIONS = 3.5


def from_row(row):
    skills = dict.fromkeys((skill.name for skill in RULES.skills), 0)
    made = person(
        *row["Gear"].split("; "),
        kind=row["Kind"].lower(),
        attributes=[int(row[name]) for name in ATTRIBUTES],
        skills=skills | {name: int(row[name]) for name in ("Melee", "Ranged")},
    )
    return replace(made, name=row["Name"])


with Path(__file__).with_name("tied.csv").open(encoding="utf-8") as file:
    AZIZ, BAHAR, CYRUS, GUARD = map(from_row, csv.DictReader(file))


def rehearsed(sides, **orders):
    state = NightsFight(id="test", name="", rules=RULES)
    for side, characters in sides.items():
        for character in characters:
            state, _ = COMBAT.resolve(Join(character, side), state, GameTable(overruled=True))
    rehearsal = Rehearsal(NIGHTS, state, dict.fromkeys(sides, Orders(**orders)), FIGHTS, "1")
    return deque(rehearsal.tallies(), 1)[0]


def assert_alike(one, other):
    """Two counts of wins differ by no more than chance would make them."""
    assert one + other > FIGHTS / 10
    assert abs(one - other) <= DEVIATIONS * sqrt(one + other), (one, other)


def test_the_order_of_sides_and_of_names_changes_nothing():
    party, guards = [AZIZ, BAHAR, CYRUS], [GUARD] * 3
    first = rehearsed({"Party": party, "Guards": guards})
    second = rehearsed({"Guards": guards, "Party": party[::-1]})
    assert_alike(first.wins["Party"], second.wins["Party"])
    assert_alike(first.wins["Guards"], second.wins["Guards"])
    for place in range(3):
        assert_alike(first.fates[place, 1], second.fates[5 - place, 1])


@pytest.mark.parametrize(
    ("side", "orders"),
    [
        ([AZIZ] * 4, {}),
        ([AZIZ] * 3, {"focus": False, "flee_at": 50}),
        ([CYRUS], {}),
        ([person("Sword"), person("Spear"), person("Shotgun")], {}),
        ([person(built("Carbine", "Thermal"), "Frag grenade", skills={"Ranged": 5})] * 3, {}),
    ],
    ids=["four copies", "spread fire", "a duel", "mixed arms", "bursts and grenades"],
)
def test_two_equal_sides_win_equally_often(side, orders):
    tally = rehearsed({"A": side, "B": side}, **orders)
    assert_alike(tally.wins["A"], tally.wins["B"])


def test_three_equal_sides_win_equally_often():
    wins = rehearsed(dict.fromkeys("ABC", [AZIZ] * 2)).wins
    for one, other in ("AB", "BC", "AC"):
        assert_alike(wins[one], wins[other])


def test_a_mutual_knock_out_is_a_win_for_nobody():
    """Each grenade all but certainly breaks its target, and neither can stop the other."""
    thrower = person("Concussion grenade", resilience=1, attributes=(4, 20, 4, 4))
    tally = rehearsed({"A": [thrower], "B": [thrower]})
    assert tally.draws > 0.9 * FIGHTS
