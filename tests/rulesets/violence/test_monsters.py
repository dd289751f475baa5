import pytest
from msgspec.structs import replace

from gamemanager.core import dice, roll_ranges
from gamemanager.core.combat.commands import End, Join, Next
from gamemanager.core.combat.state import Condition
from gamemanager.core.errors import Refusal
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands.explosives import Throw
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.suppression import Expose, firers_on
from gamemanager.rulesets.violence.model.profiles import SHEET, ViolenceSheet
from gamemanager.rulesets.violence.model.stat_block import (
    Harm,
    HarmResponse,
    HarmRow,
    HarmTable,
    StatBlock,
)
from tests.rulesets.violence.scripted_fight import ScriptedFight, edges, monster, person
from tests.support import BUILT_INS

UNHURT, INJURED, FELLED = (0, False), (1, False), (1, True)
TABLE = HarmResponse("table")


def against(name, *gear):
    return ScriptedFight(person("Service pistol"), monster(name, *gear))


def built(**block):
    beast = SHEET.put(
        Character(name="Beast", kind="monster"), ViolenceSheet(block=StatBlock(**block))
    )
    return ScriptedFight(person("Service pistol"), beast)


def blast(fight, zone, rolls):
    return fight.do(Throw(0, "", ((1, zone),)), rolls)


def test_five_ship_and_their_tables_cover_their_dice():
    blocks = {r.name: SHEET.of(r).block for r in BUILT_INS.records.values() if r.kind == "monster"}
    assert {name: [(t.dice, t.house) for t in block.tables] for name, block in blocks.items()} == {
        "The Dead": [("d6", True)],
        "Mi-Go": [("d20", True)],
        "Black Hound": [],
        "Teeming Augur": [("d20", True)],
        "Entropy Survivor": [("d20", False)],
    }
    for table in (table for block in blocks.values() for table in block.tables):
        roll_ranges.check(table.rows, 1, dice.parse(table.dice).highest)


@pytest.mark.parametrize(
    ("name", "evasion", "harm_roll"),
    [
        ("The Dead", 3, "d6 1"),
        ("Mi-Go", -4, "d20 1"),
        ("Black Hound", -4, "d20 1"),
        ("Teeming Augur", -1, "d20 1"),
    ],
)
def test_evasion_is_added_to_the_shooters_roll(name, evasion, harm_roll):
    assert "a hit" in against(name).shoot(f"d20 {16 - evasion}; {harm_roll}").log
    assert "a miss" in against(name).shoot(f"d20 {15 - evasion}").log


@pytest.mark.parametrize("name", ["Black Hound", "Teeming Augur", "Entropy Survivor"])
def test_some_do_not_shoot(name):
    with pytest.raises(Refusal, match="does not shoot"):
        against(name).shoot("", actor=1, target=0)


def test_the_dead_shoot_on_twenty_with_their_weapon():
    assert against("The Dead", "Assault rifle").shoot("d20 19", 1, 0).harm(0) == UNHURT
    assert against("The Dead", "Assault rifle").shoot("d20 20; d20 6", 1, 0).harm(0) == (0, True)
    with pytest.raises(Refusal, match="no gun"):
        against("The Dead").shoot("", 1, 0)


@pytest.mark.parametrize("rolls", ["d6 6, 6; d12 1", "d6 3, 3; d12 6", "d6 1, 1; d12 12"])
def test_the_dead_roll_once_on_their_table_in_every_melee(rolls):
    fight = against("The Dead").do(Melee(1, 0), f"{rolls}; d6 1")
    assert fight.log.count("table (house)") == 1
    assert fight.harm(1) == UNHURT


def test_the_dead_add_a_d6_for_each_assistant():
    fight = ScriptedFight(person(), *[monster("The Dead")] * 3)
    fight.do(Melee(1, 0, assistants=(2, 0)), "d6 4, 4, 4, 4; d12 12; d6 1")
    assert fight.harm(0) == FELLED


def test_a_table_takes_the_place_of_each_bullets_check_and_gives_the_only_injuries():
    fight = against("The Dead").shoot("d20 20; d3 3; d6 1, 2, 2", shots=3)
    assert "Injury Check" not in fight.log
    assert fight.harm(1) == (2, False)


def test_a_blast_rolls_on_the_table_for_each_automatic_injury_and_the_hit():
    assert blast(against("The Dead"), "kill", "d6 2; d6 1, 1; d20 5; d6 2").harm(1) == INJURED


def test_nothing_more_is_rolled_for_something_destroyed():
    assert against("The Dead").shoot("d20 20; d3 3; d6 6", shots=3)[1].dead
    assert blast(against("The Dead"), "kill", "d6 4; d6 6")[1].dead


def test_a_monsters_only_melee_modifier_is_its_injuries():
    fight = against("The Dead", "Sword")
    assert Melee(1, 0).bonuses(fight.state) == (0, 0)
    assert Melee(1, 0).bonuses(fight.shoot("d20 20; d6 2").state) == (0, 2)


def test_a_mi_gos_extra_injuries_come_first_and_count_in_the_check():
    assert against("Mi-Go").shoot("d20 16; d6 3; d20 4", 1, 0).harm(0) == (3, True)
    assert against("Mi-Go").shoot("d20 16; d6 3; d20 3", 1, 0).harm(0) == (4, False)


def test_a_mi_go_suppresses_the_area_as_four_even_when_it_misses():
    fight = ScriptedFight(monster("Mi-Go"), person(), person(), person()).shoot("d20 15", area=(2,))
    assert [len(firers_on(fight.state, who)) for who in (1, 2, 3)] == [4, 4, 0]
    assert fight.do(Expose(2), "d6 5").harm(2) == UNHURT
    assert fight.do(Expose(2), "d6 1; d6 2; d20 1").harm(2) == (3, False)


@pytest.mark.parametrize(
    ("name", "rolls"), [("Mi-Go", "d12 7; d12 5"), ("Teeming Augur", "d10 4, 5; d12 5")]
)
def test_monsters_roll_their_own_dice_in_the_usual_bands(name, rolls):
    fight = against(name).do(Melee(1, 0), rolls)
    assert (fight.harm(0), fight.harm(1)) == (FELLED, UNHURT)


@pytest.mark.parametrize("name", ["Mi-Go", "Teeming Augur"])
def test_injured_and_down_in_one_exchange_are_one_roll(name):
    own = "d12 1" if name == "Mi-Go" else "d10 1, 1"
    assert against(name).do(Melee(0, 1), f"d12 12; {own}; d20 1").harm(1) == UNHURT


@pytest.mark.parametrize(
    ("rolls", "agent", "hound"),
    [
        ("d12 12; d8 1, 1", INJURED, FELLED),
        ("d12 4; d8 1, 1", INJURED, FELLED),
        ("d12 6; d8 4, 4", FELLED, INJURED),
        ("d12 1; d8 8, 8", FELLED, UNHURT),
    ],
)
def test_a_hounds_opponent_takes_at_least_one_injury_not_one_more(rolls, agent, hound):
    fight = against("Black Hound").do(Melee(0, 1), rolls)
    assert (fight.harm(0), fight.harm(1)) == (agent, hound)


def test_a_hound_ignores_injured_from_a_shot():
    fight = against("Black Hound").shoot("d20 20; d20 9")
    assert fight.harm(1) == UNHURT
    assert fight[1].able


def test_a_hound_shot_down_sprawls_until_next_round():
    fight = against("Black Hound").do(Next(), "d20 20, 1").shoot("d20 20; d20 10")
    assert (fight[1].sprawled, fight.harm(1)) == (True, UNHURT)
    fight.do(Next(), "d20 1, 20")
    assert (fight.state.round, fight.state.turn, fight[1].sprawled) == (2, 1, False)


@pytest.mark.parametrize(
    ("zone", "rolls", "destroyed"),
    [
        ("kill", "d6 1", True),
        ("tertiary", "d20 16; d20 1", True),
        ("tertiary", "d20 16; d20 20", True),
        ("shrapnel", "d6 2; d20 13", False),
    ],
)
def test_any_result_from_an_explosive_destroys_a_hound(zone, rolls, destroyed):
    assert blast(against("Black Hound"), zone, rolls)[1].dead is destroyed


@pytest.mark.parametrize(
    ("name", "rolls", "number"),
    [
        ("Black Hound", "d6 3, 4", 7),
        ("Entropy Survivor", "d6 6", 2),
        ("Entropy Survivor", "d6 4", 0),
        ("Entropy Survivor", "d6 1", 0),
    ],
)
def test_number_appearing(name, rolls, number):
    join = Join(monster(name), "Them", VIOLENCE.appearing(monster(name)))
    assert len(ScriptedFight().do(join, rolls).state.fighters) == number


def test_the_summoner_picks_the_number_of_augurs():
    assert VIOLENCE.appearing(monster("Teeming Augur")) == ""


def test_worked_an_entropy_survivor_is_always_hit_and_its_fourth_roll_adds_three():
    fight = against("Entropy Survivor").shoot("d20 19").shoot("d20 18").shoot("d20 17")
    assert fight[1].able
    assert "driven off for 3 hours" in fight.shoot("d20 17; d8 3").log
    assert (fight[1].driven_off, fight[1].standing) == (180, False)


def test_each_survivor_counts_its_own_rolls():
    fight = ScriptedFight(
        person("Revolver"), monster("Entropy Survivor"), monster("Entropy Survivor")
    )
    assert fight.shoot("d20 1").shoot("d20 19", target=2)[2].able
    assert fight.shoot("d20 20; d8 1")[1].driven_off == 60


@pytest.mark.parametrize(("face", "destroyed"), [(10, True), (11, False)])
def test_a_survivors_target_dodges_or_is_destroyed(face, destroyed):
    assert against("Entropy Survivor").do(Melee(1, 0), f"d20 {face}")[0].dead is destroyed


def test_a_dodge_is_a_check_and_can_have_advantage():
    fight = against("Entropy Survivor").do(Melee(1, 0, adjust=edges("test", 1)), "d20 8; d6 3")
    assert not fight[0].dead


def test_the_destroyed_do_not_roll_after_the_fight():
    fight = against("Entropy Survivor").do(Melee(1, 0), "d20 1").do(End())
    assert fight[0].dead


def test_a_built_monsters_shot_has_its_own_target_number_and_check():
    assert built(shoots="own", hits_on=8, check=3).shoot("d20 8; d20 7", 1, 0).harm(0) == (0, True)


@pytest.mark.parametrize(
    ("row", "rolls", "field", "value"),
    [
        (HarmRow(), "", "able", True),
        (HarmRow(effects=("injury",)), "", "injuries", 1),
        (HarmRow(effects=("down",)), "", "down", True),
        (HarmRow(effects=("sprawl",)), "", "sprawled", True),
        (HarmRow(effects=("destroyed",)), "", "dead", True),
        (HarmRow(driven_off="2d4 days"), "d4 1, 2", "driven_off", 3 * 24 * 60),
        (HarmRow(condition="Burning"), "", "conditions", (Condition("Burning"),)),
    ],
)
def test_every_effect_of_a_row(row, rolls, field, value):
    table = HarmTable(rows=(replace(row, high=6),))
    fight = built(harm={"shot": Harm(TABLE, TABLE)}, tables=(table,))
    assert getattr(fight.shoot(f"d20 20; d6 3; {rolls}")[1], field) == value


def test_the_check_is_rolled_when_only_one_result_goes_to_a_table():
    fight = built(harm={"shot": Harm(down=TABLE)}, tables=(HarmTable(),))
    assert fight.shoot("d20 20; d20 10; d6 1").harm(1) == UNHURT
    assert fight.shoot("d20 20; d20 9").harm(1) == INJURED


def test_harm_sent_to_a_deleted_table_is_taken_as_normal():
    assert built(harm={"shot": Harm(TABLE, TABLE)}).shoot("d20 20; d20 9").harm(1) == INJURED


def test_assistants_can_get_in_the_way():
    fight = built(melee="d12", per_assistant="-1")
    fight.do(Join(fight[1].record, "monster", "2"))
    assert "[12] − 2 = 10" in fight.do(Melee(1, 0, assistants=(2, 0)), "d12 12, 1").log
