"""Monsters that assist one another in a melee."""

import pytest
from msgspec.structs import replace

from gamemanager.core.combat.commands import Join, Next
from gamemanager.core.combat.conditions import Impose
from gamemanager.core.combat.group_commands import Together
from gamemanager.core.combat.state import Badge, Condition
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import document
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.suppression import Suppress
from gamemanager.rulesets.violence.model.profiles import SHEET, ViolenceSheet
from gamemanager.rulesets.violence.model.stat_block import StatBlock
from tests.rulesets.violence.scripted_fight import COMBAT, ScriptedFight, monster, person

DEAD = monster("The Dead")
LOSES = "d6 1, 1, 1, 1; d12 12; d6 2"  # 4 against 12, and then an Injury from its table


def mob(count=3, initiative="d20 1, 20", beast=DEAD):
    """An agent with a pistol (0), and so many of the Dead (1...), who go first."""
    fight = ScriptedFight(person("Service pistol")).do(Join(beast, "Dead", str(count)))
    return fight.do(Next(), initiative)


def attack(assisting, actor=1):
    return Melee(actor, 0, assistants=(assisting, 0))


def test_all_three_attacking_is_one_melee_that_uses_all_three_turns():
    fight = mob().do(Together(document(attack(2))), LOSES)
    assert fight.log.count("fights") == 1
    assert [fight[who].injuries for who in range(4)] == [0, 1, 0, 0]
    assert (fight.state.round, fight.state.turn) == (1, 0)


def test_a_single_attack_uses_the_turns_of_those_who_assist():
    fight = mob(4).do(attack(2), LOSES)
    assert "The Dead 2 and The Dead 3 assist" in fight.log
    marked = [s.id for s in COMBAT.standings(fight.state) if Badge.public("Has acted") in s.badges]
    assert marked == [2, 3]
    assert fight.do(Next()).state.turn == 4


def test_the_rest_of_a_larger_group_attack_with_whoever_is_left():
    fight = mob(5).do(Together(document(attack(2))), LOSES + "; d6 1, 1, 1; d12 12; d6 2")
    assert [fight[who].injuries for who in range(1, 6)] == [1, 0, 0, 1, 0]
    assert fight.state.turn == 0


def test_with_nobody_assisting_each_attacks_alone():
    fight = mob().do(Together(document(attack(0))), "d6 1, 1; d12 12; d6 2; " * 3)
    assert [fight[who].injuries for who in range(1, 4)] == [1, 1, 1]


@pytest.mark.parametrize(
    "state", [{"down": True}, {"sprawled": True}, {"dead": True}, {"left": True}, {"side": "Other"}]
)
def test_nobody_assists_who_is_out_of_it(state):
    fight = mob().correct(2, **state)
    with pytest.raises(Refusal, match="Only 1 can assist"):
        fight.do(attack(2))
    assert "The Dead 3 assists" in fight.do(attack(1), "d6 1, 1, 1; d12 12; d6 1").log


def test_nobody_assists_who_has_acted():
    fight = mob().do(Next()).do(Next())
    with pytest.raises(Refusal, match="Nobody can assist"):
        fight.do(attack(1, actor=3))
    assert "overrules" in fight.do(attack(2, actor=3), LOSES, overruled=True).log


def test_only_its_own_kind_assists():
    fight = ScriptedFight(person(), DEAD, monster("Black Hound")).do(Next(), "d20 1, 20, 10")
    with pytest.raises(Refusal, match="Nobody can assist"):
        fight.do(attack(1))


def test_assisting_a_defence_uses_the_turn_too():
    fight = mob(initiative="d20 20, 1").do(
        Melee(0, 1, assistants=(0, 2)), "d12 12; d6 1, 1, 1, 1; d6 2"
    )
    assert fight.do(Next()).state.turn == 1
    assert fight.do(Next(), "d20 20, 1").state.round == 2


def test_it_works_for_any_monster_built_to_be_assisted():
    block = StatBlock(melee="d8", per_assistant="d4")
    rat = SHEET.put(Character(name="Rat", kind="monster"), ViolenceSheet(block=block))
    fight = mob(beast=rat).do(Together(document(attack(2))), "d8 1; d4 1, 1; d12 12")
    assert [fight[who].down for who in range(4)] == [False, True, False, False]
    assert fight.state.turn == 0


def test_a_condition_that_ends_with_an_assistant_s_turn_ends():
    fight = mob().do(Impose((2,), Condition("Slowed", until="end", of=2))).do(attack(2), LOSES)
    assert not fight[2].conditions


def test_one_that_suppressing_fire_stops_adds_no_die():
    fight = mob(initiative="d20 20, 1")
    fight.do(Suppress(0, fight.arm(0), (2,))).do(Next())
    fight.do(attack(2), "d6 1; d6 6; d6 1, 1, 1; d12 12; d6 1")
    assert fight[2].dead and "The Dead 3 assists" in fight.log


def test_the_target_never_assists_and_the_number_is_never_negative():
    with pytest.raises(Refusal, match="Only 1 can assist"):
        mob().do(replace(attack(2), target=2))
    with pytest.raises(Problem, match="fewer than none"):
        mob().do(attack(-1))


def test_an_attack_that_format_1_left_half_answered_finishes_as_it_began():
    stored = {"type": "Melee", "actor": 1, "target": 0, "assistants": [2, 0]}
    (upgrade,) = COMBAT.upgrades
    together = upgrade.command({"type": "Together", "attack": stored})
    assert mob(1).do(Together(together["attack"]), LOSES)[1].injuries == 1
