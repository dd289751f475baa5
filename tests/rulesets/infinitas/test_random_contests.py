from random import Random

import msgspec
import pytest

from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.game_table import rolling as roll_with
from gamemanager.core.combat.ways_out.commands import Surprise
from gamemanager.core.errors import Problem
from gamemanager.core.records.inventory import give
from gamemanager.rulesets.infinitas import INFINITAS
from gamemanager.rulesets.infinitas.combat.commands import Withdraw
from gamemanager.rulesets.infinitas.combat.contest import Contest
from tests.rulesets.infinitas.scripted_contest import COMBAT, RULES, ScriptedContest, person
from tests.rulesets.random_goals import assert_goals_sound, goal_candidates
from tests.rulesets.random_items import assert_items_conserved, item_candidates
from tests.rulesets.random_specials import assert_specials_sound, special_candidates, with_specials
from tests.rulesets.random_states import state_candidates
from tests.support import BUILT_INS

PRESETS = {"Surprised": -2, "Night": -2, "Fear": -1}


@pytest.mark.parametrize("seed", range(40))
def test_a_random_contest_follows_the_rules_to_its_end(seed):
    chance = Random(seed)
    sides = ["A", "B", *chance.choices("ABCD", k=chance.randint(0, 4))]
    skills = [chance.randint(-4, 4) for _ in sides]
    points = [chance.randint(1, 4) for _ in sides]
    contest = ScriptedContest(*map(person, skills, points), sides=sides)
    rolling = list(range(len(sides)))
    while len({sides[who] for who in rolling}) > 1:
        if chance.random() < 0.05:
            contest.do(Withdraw(rolling.pop(chance.randrange(len(rolling)))))
            continue
        faces, totals = [chance.randint(1, 6) for _ in rolling], {}
        for who, face in zip(rolling, faces, strict=True):
            presets = tuple(name for name in PRESETS if chance.random() < 0.2)
            equipment = chance.randint(-3, 3)
            contest.stand(who, way=chance.choice(RULES.ways), equipment=equipment, presets=presets)
            totals[who] = face + skills[who] + equipment + sum(map(PRESETS.get, presets))
        winners = {sides[who] for who in rolling if totals[who] == max(totals.values())}
        for who in rolling:
            points[who] -= sides[who] not in winners
        assert contest.roll(*faces).points == points
        rolling = [who for who in rolling if points[who]]
    assert contest.state.sides == [sides[rolling[0]]]
    assert contest.log.endswith(f"The contest goes to {sides[rolling[0]]}.")
    assert not any(fighter.dead for fighter in contest.state.fighters)
    assert msgspec.json.decode(msgspec.json.encode(contest.state), type=Contest) == contest.state


def test_random_contests_with_goals_and_ways_out_stay_sound():
    made = set()
    for chance in map(Random, range(20)):
        people = (give(person(points=n), BUILT_INS.records["Knife"], n) for n in (1, 5, 1, 5, 3))
        state = ScriptedContest(
            *(with_specials(each, chance) for each in people), sides="AABBC"
        ).state
        for _ in range(50):
            who = chance.randrange(5)
            others = [Next(), Next(), Withdraw(who, chance.random() < 0.7), Surprise((who,))]
            others += special_candidates(INFINITAS, state, who)
            before, others = state, others + item_candidates(COMBAT, state, who, chance)
            others = [*others, *state_candidates(COMBAT, state, chance)]
            command = chance.choice([*others, *goal_candidates(COMBAT, state, who, chance)])
            try:
                state, _ = COMBAT.resolve(command, state, GameTable(source=roll_with(chance)))
            except Problem:
                continue
            made.add(type(command).__struct_config__.tag)
            assert_specials_sound(state)
            assert_goals_sound(COMBAT, state)
            assert_items_conserved(before, state)
        assert msgspec.json.decode(msgspec.json.encode(state), type=Contest) == state
    assert made >= {"Give", "Drop", "PickUp", "Take"}
    assert made >= {
        "Work",
        "Carry",
        "Drag",
        "PutDown",
        "ComeBack",
        "Surprise",
        "MarkGoal",
        "Special",
    }
