"""What it costs to pass an item on under each rule system, and what goes with the item."""

import pytest

from gamemanager.core.combat.items import moving
from gamemanager.core.combat.items.commands import Drop, Give, PickUp, Take
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.records.inventory import give
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.commands.suppression import Suppress
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, Ammunition
from tests.rulesets.infinitas import scripted_contest as infinitas
from tests.rulesets.nights import scripted_fight as nights
from tests.rulesets.violence import scripted_fight as violence
from tests.support import BUILT_INS


def ground(combat, fight):
    lying = moving.on_the_ground(combat, fight.state)
    return [moving.described(combat, fight.state, each) for each in lying]


def test_picking_up_draws_suppressing_fire_and_dropping_the_gun_ends_it():
    fight = violence.ScriptedFight(violence.person("Assault rifle"), violence.person("Knife"))
    fight.do(Suppress(0, fight.arm(0), (1,))).do(Drop(1, fight.arm(1)))
    fight.do(PickUp(1, 1, fight.state.ground[0].copy.id), "d6 1; d20 20")
    assert fight[1].down and not fight[1].arms
    fight.do(Drop(0, fight.arm(0)))
    assert fight[0].fire is None
    assert ground(violence.COMBAT, fight) == ["Knife", "Assault rifle 15/30"]


def test_spare_rounds_stay_with_the_rest_of_a_stack():
    agent = violence.person("Revolver")
    pair = AMMUNITION.put(replace(agent.inventory[0], count=2), Ammunition(2, 12))
    fight = violence.ScriptedFight(replace(agent, inventory=(pair,)), violence.person())
    fight.do(Give(0, 1, pair.id))
    assert [each.arms[0].ammunition for each in fight] == [Ammunition(2, 12), Ammunition(0, 0)]
    fight.do(Give(1, 0, fight.arm(1)))
    assert [(arm.count, arm.ammunition) for arm in fight[0].arms] == [(2, Ammunition(2, 12))]


def test_what_cannot_be_passed_is_refused_with_the_reason():
    fight = violence.ScriptedFight(violence.person("Knife"), violence.person())
    for command, kind, reason in (
        (Take(1, 0, fight.arm(0)), Refusal, "still standing"),
        (Give(0, 1, fight.arm(0), 2), Problem, "from 1 to 1"),
        (Give(0, 1, fight.arm(0), 0), Problem, "from 1 to 1"),
        (Give(0, 0, fight.arm(0)), Problem, "somebody other"),
        (Drop(1, fight.arm(0)), Problem, "no longer has"),
        (PickUp(1, 0, fight.arm(0)), Problem, "no longer on the ground"),
    ):
        with pytest.raises(kind, match=reason):
            fight.do(command)


def test_a_jammed_gun_stays_jammed_and_giving_is_a_fast_action():
    fight = nights.ScriptedFight(nights.person("Pistol", "Knife", speed=5), nights.person()).next()
    fight.correct(0, jammed=(fight.kit(0),)).do(Give(0, 1, fight.kit(0))).do(Drop(0, fight.kit(0)))
    assert (fight[0].actions, fight[0].jammed) == (2, ())
    assert (fight[1].weapon.name, fight[1].jammed) == ("Pistol", (fight.kit(1),))


def test_what_a_wound_knocks_away_is_on_the_ground_for_anybody():
    fight = nights.ScriptedFight(nights.person(), nights.person("Sword"))
    fight.wound(1, "Severed arm")
    assert ground(nights.COMBAT, fight) == ["Sword"]
    fight.do(PickUp(0, 1, fight.kit(1)))
    assert (fight[0].weapon.name, fight[1].kit, ground(nights.COMBAT, fight)) == ("Sword", (), [])


def test_a_weapon_that_is_too_heavy_is_only_carried():
    fight = nights.ScriptedFight(nights.person("Club"), nights.person(attributes=(2, 2, 2, 2)))
    fight.do(Give(0, 1, fight.kit(0), in_hand=True))
    assert (fight[1].weapon.name, fight[1].kit[0].name) == ("Unarmed", "Club")


def test_a_contenders_way_follows_the_gun():
    armed = give(infinitas.person(), BUILT_INS.records["Revolver"])
    contest = infinitas.ScriptedContest(armed, infinitas.person())
    contest.do(Give(0, 1, armed.inventory[0].id))
    assert [contest.state.way(each) for each in contest.state.fighters] == ["Unarmed", "Gunfight"]
