import pytest
from msgspec.structs import replace

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.records import inventory
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, Ammunition
from tests.rulesets.violence.scripted_fight import RULES, ScriptedFight, edges, person

UNHURT, INJURED, DOWN = (0, False), (1, False), (0, True)


def duel(gun="Service pistol", *worn, **target):
    return ScriptedFight(person(gun), person(*worn, **target))


def with_ammunition(**ammunition):
    shooter = person("Revolver")
    copy = AMMUNITION.put(shooter.inventory[0], Ammunition(**ammunition))
    return ScriptedFight(replace(shooter, inventory=(copy,)), person())


def test_worked_three_advantages_and_a_disadvantage():
    fight = duel().shoot("d20 11; d6 2, 5; d20 1", adjust=edges("hit", 3, 1))
    assert "[11] + highest of [2][5] = 16, needs 16: a hit" in fight.log
    assert fight.harm(1) == INJURED


def test_worked_ten_shot_burst():
    fight = duel("Assault rifle").shoot("d20 9", shots=10)
    assert "= 15, needs 16: a miss" in fight.log
    assert fight[0].arms[0].loaded == 20


def test_worked_three_shot_burst():
    fight = duel().shoot("d20 14; d3 2; d20 9; d20 8", shots=3)
    assert "Injury Check [8] + 2 = 10" in fight.log
    assert fight.harm(1) == (1, True)


def test_sixteen_hits_and_fifteen_misses():
    assert duel().shoot("d20 16; d20 1").harm(1) == INJURED
    assert duel().shoot("d20 15").harm(1) == UNHURT


def test_advantages_and_disadvantages_cancel():
    assert duel().shoot("d20 16; d20 1", adjust=edges("hit", 2, 2)).harm(1) == INJURED


def test_only_the_highest_disadvantage_is_subtracted():
    assert duel().shoot("d20 20; d6 4, 3; d20 1", adjust=edges("hit", 0, 2)).harm(1) == INJURED
    assert duel().shoot("d20 20; d6 1, 5", adjust=edges("hit", 0, 2)).harm(1) == UNHURT


def test_training_and_a_still_target_are_an_advantage_each():
    fight = ScriptedFight(person("Service pistol", shooting=True), person())
    assert fight.shoot("d20 10; d6 6; d20 1").harm(1) == INJURED
    still = AS_OFFERED.switch("hit", "still", True)
    assert fight.shoot("d20 10; d6 1, 6; d20 1", adjust=still).harm(1) == (2, False)


def test_a_modifier_can_be_switched_off_or_added():
    fight = ScriptedFight(person("Assault rifle", shooting=True), person())
    adjust = AS_OFFERED.switch("hit", "trained", False).switch("check", "calibre", False)
    fight.shoot("d20 14; d20 9", adjust=adjust.add("hit", "Scope", 2))
    assert fight.harm(1) == INJURED


@pytest.mark.parametrize(
    ("gun", "distance", "worn", "hurt", "bonus"),
    [
        ("Service pistol", "close", (), 0, 0),
        ("Service pistol", "medium", (), 3, 6),
        ("Assault rifle", "long", (), 0, 4),
        ("Shotgun", "close", (), 0, 5),
        ("Shotgun", "medium", (), 0, 2),
        ("Shotgun", "long", (), 0, 0),
        ("Service pistol", "medium", ("Concealed vest",), 0, -2),
        ("Service pistol", "medium", ("Battle exo",), 0, -4),
        ("Service pistol", "medium", ("Flight suit",), 0, 0),
        ("Service pistol", "medium", ("Combat shield",), 0, 0),
        ("Service pistol", "medium", ("Concealed vest", "Battle exo"), 0, -2),
        ("Assault rifle", "medium", ("Battle exo",), 1, 2),
    ],
)
def test_an_injury_check_of_ten_is_down_and_less_is_injured(gun, distance, worn, hurt, bonus):
    def shot(face):
        return duel(gun, *worn, hurt=hurt).shoot(f"d20 20; d20 {face}", distance=distance).harm(1)

    assert shot(10 - bonus) == (hurt, True)
    assert shot(9 - bonus) == (hurt + 1, False)


def test_armour_that_is_not_worn_does_nothing():
    target = person("Battle exo")
    off = inventory.equip(target.inventory, target.inventory[0].id, False)
    fight = ScriptedFight(person("Revolver"), replace(target, inventory=off))
    assert fight.shoot("d20 20; d20 10").harm(1) == DOWN


@pytest.mark.parametrize(("face", "harm"), [(15, INJURED), (16, DOWN)])
def test_the_threshold_is_a_setting(face, harm):
    fight = ScriptedFight(person("Revolver"), person(), down_on=16)
    assert fight.shoot(f"d20 20; d20 {face}").harm(1) == harm


def test_down_adds_an_injury_only_to_someone_down_already():
    assert duel().shoot("d20 20; d2 2; d20 15, 15", shots=2).harm(1) == (1, True)


def test_an_injury_is_a_named_wound_from_the_house_list():
    first, second = duel().shoot("d20 20; d2 2; d20 1, 1", shots=2)[1].sheet.injuries
    days = {wound.name: wound.days for wound in RULES.wounds if wound.source == "shot"}
    assert first.heals_in == days[first.name] * 24 * 60
    assert "Bout" in first.note
    assert first.id != second.id


def test_wounds_are_still_named_when_the_list_is_emptied():
    fight = ScriptedFight(person("Revolver"), person(), wounds=()).shoot("d20 20; d20 1")
    assert fight[1].sheet.injuries[0].name


def test_a_burst_cannot_be_longer_than_what_is_loaded():
    with pytest.raises(Refusal, match="only 6 rounds"):
        duel("Revolver").shoot("", shots=7)


def test_a_single_shot_weapon_is_reloaded_after_each_shot():
    fight = duel("Rifle").shoot("d20 1")
    with pytest.raises(Refusal, match="empty"):
        fight.shoot("")
    assert fight.do(Reload(0, fight.arm(0)))[0].arms[0].loaded == 1


@pytest.mark.parametrize(("spare", "loaded", "left"), [(None, 6, None), (10, 6, 5), (2, 3, 0)])
def test_reloading_draws_on_the_spare_rounds(spare, loaded, left):
    fight = with_ammunition(fired=5, spare=spare)
    gun = fight.do(Reload(0, fight.arm(0)))[0].arms[0]
    assert (gun.loaded, gun.ammunition.spare) == (loaded, left)


@pytest.mark.parametrize(
    ("ammunition", "reason"), [({"fired": 1, "spare": 0}, "no spare"), ({}, "already full")]
)
def test_a_pointless_reload_is_refused(ammunition, reason):
    fight = with_ammunition(**ammunition)
    with pytest.raises(Problem, match=reason):
        fight.do(Reload(0, fight.arm(0)))


@pytest.mark.parametrize(("gear", "reason"), [((), "no gun"), (("Knife",), "cannot be fired")])
def test_shooting_takes_a_gun(gear, reason):
    with pytest.raises(Refusal, match=reason):
        ScriptedFight(person(*gear), person()).shoot("")


def test_a_burst_has_at_least_one_shot():
    with pytest.raises(Problem, match="at least one"):
        duel().shoot("", shots=0)


def test_the_gm_can_overrule_a_refusal_and_it_is_logged():
    fight = duel().correct(0, down=True)
    with pytest.raises(Refusal, match="is Down"):
        fight.shoot("")
    fight.do(Shoot(0, 1, fight.arm(0)), "d20 20; d20 1", overruled=True)
    assert "The GM overrules" in fight.log
    assert fight.harm(1) == INJURED
