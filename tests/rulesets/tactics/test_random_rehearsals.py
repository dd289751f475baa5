"""Any cast can be rehearsed with any goals, special actions and orders, and every fight ends."""

from random import Random

from gamemanager.app.rehearsal.simulation import ROUND_LIMIT
from gamemanager.core.value import replace
from tests.app.rehearsal.test_simulation import MONSTERS
from tests.rulesets.nights.scripted_fight import person
from tests.rulesets.random_goals import assert_goals_sound, some_goals
from tests.rulesets.random_specials import assert_specials_sound, with_specials
from tests.rulesets.tactics.rehearsed import Rehearsed
from tests.rulesets.tactics.test_playing_for_goals import EACH_SYSTEM

GEAR = ("Sword", "Service pistol", "Vulcan Scorpion pistol", "Frag grenade", "Smoke grenade")
SEEDS = range(15)


def some_orders(chance):
    return {
        "level": chance.choice(["reckless", "careful"]),
        "focus": chance.random() < 0.5,
        "rounds_at_range": chance.choice([0, 2]),
        "flee_at": chance.choice([0, 0, 50]),
    }


def somebody(chance):
    armed = person(*chance.sample(GEAR, 2), speed=chance.randint(1, 3), attributes=(2, 3, 3, 3))
    one = chance.choice(MONSTERS) if chance.random() < 0.25 else replace(armed, name="Somebody")
    return with_specials(one, chance) if chance.random() < 0.3 else one


@EACH_SYSTEM
def test_any_rehearsal_ends_soundly_and_goes_the_same_way_when_watched(ruleset):
    for chance in map(Random, SEEDS):
        sides = [[somebody(chance) for _ in range(chance.randint(1, 3))] for _ in range(2)]
        fight = Rehearsed(ruleset, *sides, **some_orders(chance)).against(**some_orders(chance))
        fight.first(some_goals(fight.rehearsal.state, chance))
        for end in fight.play(2).ends:
            assert end.over and end.round <= ROUND_LIMIT + 2
            assert_goals_sound(ruleset.combat, end)
            assert_specials_sound(end)
        unwatched = [command for command, _ in fight.done]
        assert [command for command, _ in fight.play(2, watched=True).done] == unwatched
