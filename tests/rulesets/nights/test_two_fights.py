"""Two fights that are open on the same character add up when they are written back."""

from itertools import permutations

import pytest
from msgspec.structs import replace

from gamemanager.core.combat.commands import End
from gamemanager.core.records import inventory
from gamemanager.rulesets.nights import healing
from gamemanager.rulesets.nights.commands.attacks import Grenade
from gamemanager.rulesets.nights.commands.gm_actions import Afflict, Darkness
from gamemanager.rulesets.nights.commands.skill_actions import Aid
from gamemanager.rulesets.nights.model.sheet import SHEET
from tests.rulesets.nights.scripted_fight import COMBAT, RULES, ScriptedFight, built, person


def two_fights(character):
    fights = ScriptedFight(character, person()), ScriptedFight(character, person())
    fights[1].state = replace(fights[1].state, id="another")
    return fights


def results(fights):
    """The character, with the fights written back in each order."""
    for fight in fights:
        fight.do(End())
    for order in permutations(fights):
        live = fights[0][0].joined_as
        for fight in order:
            live, _ = COMBAT.write_back(fight.state, fight[0], live)
        yield live


def test_stress_shock_wounds_and_grenades_add_up():
    fights = two_fights(inventory.give(person(), built("Frag grenade"), 5))
    for fight, harm in zip(fights, (2, 3), strict=True):
        fight.do(Afflict((0,), harm - 1, harm)).wound(0, "Broken nose")
        fight.do(Grenade(0, fight.kit(0), ((1, "Close"),)), 0)
    for live in results(fights):
        sheet = SHEET.of(live)
        assert (sheet.current_resilience, sheet.current_fortitude) == (3, 5)
        assert (len(sheet.hurts), live.inventory[0].count) == (2, 3)


def test_first_aid_in_one_and_stress_in_the_other_add_up():
    healed, hurt = two_fights(person(resilience=3))
    healed.do(Aid(actor=1, target=0), 4, overruled=True)
    hurt.do(Afflict((0,), 0, 2))
    assert [SHEET.of(live).current_resilience for live in results((healed, hurt))] == [5, 5]


def test_a_lowered_total_is_not_taken_off_again_as_stress():
    bled, hurt = two_fights(person())
    bled.wound(0, "Internal bleeding")
    hurt.do(Afflict((0,), 0, 3))
    *_, stress_first = results((bled, hurt))
    assert (SHEET.of(stress_first).current_resilience, SHEET.of(stress_first).total_resilience) == (
        5,
        6,
    )


def test_a_prayer_and_a_deed_in_a_fight_go_on_record():
    prayed, helped = two_fights(person(fortitude=3))
    prayed.correct(0, sheet=healing.solaced(prayed[0].sheet))
    helped.correct(0, sheet=healing.with_deed(helped[0].sheet, "Fed the poor"))
    for sheet in map(SHEET.of, results((prayed, helped))):
        assert (sheet.current_fortitude, sheet.solaced, sheet.deeds) == (
            5,
            True,
            ("Fed the poor",),
        )


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_darkness_points_add_up(order):
    fights = [ScriptedFight(person(), darkness=4) for _ in order]
    fights[0].do(Darkness("gain", points=3))
    fights[1].do(Darkness("other", points=2, note="An omen"))
    rules = replace(RULES, darkness=4)
    for index in order:
        rules, _ = COMBAT.carry_over(fights[index].state, rules)
    assert rules.darkness == 5
