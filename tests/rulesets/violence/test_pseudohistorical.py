import pytest
from msgspec.structs import replace

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, total
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.records import inventory
from gamemanager.rulesets.violence.combat import pseudohistorical
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Reload, Shoot
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, GEAR, Ammunition
from gamemanager.rulesets.violence.model.rules import MatchupRow
from tests.rulesets.violence.scripted_fight import RULES, ScriptedFight, monster, person
from tests.support import BUILT_INS

SHIELD = "Primitive shield"
FAMILIES = RULES.figures.families
# Only the Injuries modify a check.
FLAT = {"melee_against_armour": ()}


def old(*characters, **settings):
    fight = ScriptedFight(*characters, **settings)
    fight.state = replace(fight.state, variant=pseudohistorical.PSEUDOHISTORICAL)
    return fight


def npc(*gear, **sheet):
    return replace(person(*gear, **sheet), kind="npc")


def bonuses(*pair, **settings):
    return Melee(0, 1).bonuses(old(*pair, **settings).state)


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"), [(5, 0, (5, 0)), (2, 3, (0, 1)), (4, 4, (0, 0))]
)
def test_the_better_fighter_adds_the_difference(mine, theirs, expected):
    assert bonuses(person(effectiveness=mine), npc(effectiveness=theirs)) == expected


def test_training_and_the_size_of_a_weapon_do_not_count():
    assert bonuses(person("Sword", melee="masterful"), npc("Knife"), weapon_against_weapon=()) == (
        0,
        0,
    )


def test_effectiveness_and_shields_count_only_in_the_variant():
    assert Melee(0, 1).bonuses(ScriptedFight(person(SHIELD, effectiveness=5), npc()).state) == (
        0,
        0,
    )


@pytest.mark.parametrize(("stack", "expected"), [(True, (0, 1)), (False, (1, 0))])
def test_injuries_still_count(stack, expected):
    assert bonuses(person(effectiveness=3, hurt=2), npc(), injuries_stack=stack) == expected


@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [(person, npc, (-2, 0)), (npc, person, (0, 2)), (person, person, (-2, 0)), (npc, npc, (-2, 0))],
)
def test_weapons_modify_the_players_roll_or_else_the_attackers(attacker, defender, expected):
    assert bonuses(attacker("Knife"), defender("Sword")) == expected


def test_the_players_own_row_is_the_one_read():
    table = (MatchupRow("Knife", {"Sword": 7}), MatchupRow("Sword", {"Knife": 5}))
    assert bonuses(npc("Knife"), person("Sword"), weapon_against_weapon=table) == (0, 5)


@pytest.mark.parametrize(
    ("mine", "theirs", "shift"), [([SHIELD], [], 1), ([], [SHIELD], -1), ([SHIELD], [SHIELD], 0)]
)
def test_a_lone_shield_shifts_it_toward_its_bearer(mine, theirs, shift):
    player, foe = person("Sword", *mine), npc("Knife", *theirs)
    assert (bonuses(player, foe), bonuses(foe, player)) == ((2 + shift, 0), (0, 2 + shift))


def test_a_stowed_shield_is_no_shield():
    bearer = person(SHIELD)
    stowed = inventory.equip(bearer.inventory, bearer.inventory[0].id, False)
    assert bonuses(replace(bearer, inventory=stowed), npc()) == (0, 0)


def test_the_gm_can_switch_the_table_off():
    melee = Melee(0, 1, adjust=AS_OFFERED.switch("weapons", "table", False))
    assert melee.bonuses(old(person("Sword"), npc()).state) == (0, 0)


@pytest.mark.parametrize(
    ("dice", "attacker", "defender"),
    [
        ("d12 6, 6; d20 8, 8", (1, True), (1, True)),
        ("d12 7, 6; d20 7, 8", (1, False), (1, True)),
        ("d12 6, 7; d20 7, 7", (1, False), (1, False)),
        ("d12 8, 6; d20 8", (1, False), (1, True)),
        ("d12 9, 6; d20 7", (1, False), (1, False)),
        ("d12 10, 6; d20 7", (0, False), (1, False)),
        ("d12 6, 10; d20 8", (1, True), (0, False)),
    ],
)
def test_the_bands_give_checks_that_count_their_injury_and_add_no_other(dice, attacker, defender):
    fight = old(person(), npc(), **FLAT).do(Melee(0, 1), dice)
    assert (fight.harm(0), fight.harm(1)) == (attacker, defender)


@pytest.mark.parametrize(
    ("armour", "needs"), [([], 5), (["Mail shirt"], 11), (["Heavy primitive armour"], 14)]
)
def test_weapon_against_armour_replaces_the_usual_modifier(armour, needs):
    def downed(face):
        fight = old(person("Sword"), npc(*armour)).do(Melee(0, 1), f"d12 12, 1; d20 {face}")
        assert "(house)" in fight.log
        return fight[1].down

    assert (downed(needs - 1), downed(needs)) == (False, True)


def test_someone_already_down_does_not_fight_on():
    fight = old(person(), npc()).correct(1, down=True)
    assert "fights on" not in fight.do(Melee(0, 1), "d12 12, 1; d20 1", overruled=True).log


def test_a_monster_keeps_its_dice_and_counts_as_a_beast():
    fight = old(person("Spear", effectiveness=2), monster("Black Hound"))
    assert Melee(0, 1).bonuses(fight.state) == (5, 0)
    fight.do(Melee(0, 1), "d12 5; d8 3, 3; d20 5")
    assert (fight.harm(0), fight.harm(1)) == ((1, False), (1, True))


def test_a_harm_table_takes_the_place_of_the_check():
    fight = old(person(), monster("Mi-Go")).do(Melee(0, 1), "d12 12, 1; d20 1")
    assert "table (house)" in fight.log and "Injury Check" not in fight.log


@pytest.mark.parametrize(
    ("gear", "dice", "harm"),
    [
        ([], "d20 12; d6 4; d20 8", (1, False)),
        ([], "d20 12; d6 3", (0, False)),
        ([SHIELD], "d20 15", (0, False)),
        ([SHIELD], "d20 16; d20 9", (0, True)),
    ],
)
def test_a_target_with_no_shield_gives_an_advantage(gear, dice, harm):
    assert old(person("Short bow"), npc(*gear)).shoot(dice).harm(1) == harm


@pytest.mark.parametrize(
    ("weapon", "modifier"),
    [("Sling", -3), ("Short bow", -4), ("Longbow", -1), ("Crossbow", 0), ("Assault rifle", 3)],
)
def test_ranged_weapon_against_armour_replaces_calibre_and_armour(weapon, modifier):
    fight = old(person(weapon), npc("Mail shirt", hurt=1))
    *_, check = Shoot(0, 1, fight.arm(0)).offers(fight.state)
    assert total(check.modifiers) == modifier + 2


@pytest.mark.parametrize("weapon", ["Sling", "Short bow", "Longbow"])
def test_a_bow_is_loaded_as_it_is_shot_until_the_arrows_run_out(weapon):
    archer = person(weapon)
    assert old(archer, npc(SHIELD)).shoot("d20 1").shoot("d20 1")[0].arms[0].loaded == 1
    quiver = AMMUNITION.put(archer.inventory[0], Ammunition(spare=1))
    fight = old(replace(archer, inventory=(quiver,)), npc(SHIELD)).shoot("d20 1").shoot("d20 1")
    with pytest.raises(Refusal, match="is empty"):
        fight.shoot("")


def test_a_bow_fires_no_burst():
    with pytest.raises(Refusal, match="only 1"):
        old(person("Longbow"), npc()).shoot("", shots=2)


def test_a_crossbow_must_be_reloaded():
    fight = old(person("Crossbow"), npc(SHIELD)).shoot("d20 1")
    with pytest.raises(Refusal, match="Reload it first"):
        fight.shoot("")
    assert fight.do(Reload(0, fight.arm(0)))[0].arms[0].loaded == 1


@pytest.mark.parametrize(
    ("table", "rows", "columns"),
    [
        (RULES.weapon_against_weapon, "melee", "melee"),
        (RULES.melee_against_armour, "melee", "armour"),
        (RULES.ranged_against_armour, "gun", "armour"),
    ],
)
def test_the_house_tables_are_whole(table, rows, columns):
    assert pseudohistorical.checked(table, FAMILIES[rows]) == table
    assert {tuple(row.values) for row in table} == {FAMILIES[columns]}


def test_every_weapon_and_armour_is_in_the_tables():
    items = [GEAR.of(r) for r in BUILT_INS.records.values() if r.kind in ("weapon", "armour")]
    classed = [(gear, RULES.gear_class(gear.kind)) for gear in items]
    listed = [(g.family or c.family) in FAMILIES[c.use] for g, c in classed if c.use in FAMILIES]
    assert set(listed) == {True}


@pytest.mark.parametrize(
    ("names", "message"),
    [("Axe Axe", "Row 2 repeats Axe"), ("Axe Cake", "Row 2 names no"), ("Axe", "no row for Club")],
)
def test_a_faulty_table_is_refused_by_its_row(names, message):
    with pytest.raises(Problem, match=message):
        pseudohistorical.checked(tuple(map(MatchupRow, names.split())), ("Axe", "Club"))
