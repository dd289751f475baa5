"""The exact chances in the rules, found by putting every fall of the dice through a command."""

from collections import Counter
from contextlib import suppress

import pytest

from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.prompts import Faces, Unanswered
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from tests.rulesets.violence.scripted_fight import COMBAT, ScriptedFight, edges, person
from tests.support import every_outcome


def percentages(run, answers=()):
    shares = Counter()
    for outcome, share in every_outcome(run, answers):
        shares[outcome] += share
    assert shares.total() == 1
    return {outcome: round(float(100 * share), 2) for outcome, share in shares.items()}


EACH_CHANCE_TO_HIT = pytest.mark.parametrize(
    ("advantages", "disadvantages", "shots", "chance"),
    [
        (0, 0, 1, 25.00),
        (1, 0, 1, 42.50),
        (2, 0, 1, 47.36),
        (3, 0, 1, 49.79),
        (0, 1, 1, 8.33),
        (0, 0, 4, 40.00),
        (0, 0, 7, 55.00),
        (0, 0, 30, 55.00),
    ],
)


@EACH_CHANCE_TO_HIT
def test_to_hit(advantages, disadvantages, shots, chance):
    fight = ScriptedFight(person("Assault rifle"), person())
    shoot = Shoot(0, 1, fight.arm(0), shots, adjust=edges("hit", advantages, disadvantages))

    def hits(table):
        if not table.answers:  # stops to ask for the roll to hit
            COMBAT.resolve(shoot, fight.state, table)
        with suppress(Unanswered):  # what the bullets then do is not the question
            COMBAT.resolve(shoot, fight.state, table)
        return any("a hit" in plain(line) for line in table.lines)

    assert percentages(hits)[True] == chance


def test_a_rifle_bullet_against_civilian_armour():
    fight = ScriptedFight(person("Assault rifle"), person("Concealed vest"))

    def downs(table):
        state, _ = COMBAT.resolve(Shoot(0, 1, fight.arm(0)), fight.state, table)
        return state.fighters[1].down

    assert percentages(downs, (Faces((20,)),))[True] == 65.00


@pytest.mark.parametrize(
    ("attacker", "chances"),
    [
        (person(), [25.00, 13.19, 23.61, 13.19, 25.00]),
        (person("Knife", melee="trained"), [54.17, 14.58, 16.67, 7.64, 6.94]),
    ],
)
def test_melee(attacker, chances):
    fight = ScriptedFight(attacker, person())

    def harms(table):
        state, _ = COMBAT.resolve(Melee(0, 1), fight.state, table)
        return tuple((fighter.injuries, fighter.down) for fighter in state.fighters)

    unhurt, injured, felled = (0, False), (1, False), (1, True)
    bands = [(unhurt, felled), (injured, felled), (felled, felled)]
    bands += [(felled, injured), (felled, unhurt)]
    assert percentages(harms) == dict(zip(bands, chances, strict=True))
