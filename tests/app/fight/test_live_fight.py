from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.fight.live_fight import LiveFight, start
from gamemanager.app.library import record_edits
from gamemanager.core.combat.commands import End, Join, Leave, Next, Remark
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.prompts import Faces
from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from tests.support import play, record

IN_ROSTER_ORDER = "d20 15, 10, 5"


def now(fight):
    return fight.state.round, fight.state.turn


def log(fight):
    return [plain(line) for lines in fight.log(0, fight.row.cursor) for line in lines]


def shot(fight, shots=1):
    return Shoot(0, 1, fight.state.fighters[0].arms[0].id, shots)


def test_three_copies_keep_their_numbers_and_own_wounds_after_a_restart(fight, restart):
    play(fight, Melee(3, 0), "d8 4, 4; d12 6")
    play(fight, Leave((2,)))
    hounds = restart(fight).state.present[2:]
    assert [(f.name, f.injuries) for f in hounds] == [("Black Hound 2", 1), ("Black Hound 3", 0)]


def test_removing_the_last_combatant_on_its_turn_starts_one_round(fight, restart):
    play(fight, Next(), IN_ROSTER_ORDER)
    for _ in range(4):
        play(fight, Next())
    assert now(fight) == (1, 4)
    play(fight, Leave((4,)), "d20 1, 20, 5")
    fight = restart(fight)
    assert now(fight) == (2, 1)
    assert [line for line in log(fight) if line.startswith("Round")] == ["Round 1", "Round 2"]


@pytest.mark.parametrize("other", [0, 2, 4])
def test_removing_someone_else_leaves_the_turn_where_it_is(fight, restart, other):
    play(fight, Next(), IN_ROSTER_ORDER)
    play(fight, Next())
    play(fight, Leave((other,)))
    assert now(restart(fight)) == (1, 1)


def test_an_empty_fight_is_no_error(campaign, restart):
    fight = LiveFight(
        campaign, start(campaign, record_edits.create(campaign, "encounter")), Random(1)
    )
    play(fight, Next())
    play(fight, End())
    assert restart(fight).state.over


def test_a_fight_that_empties_can_fill_again(fight):
    play(fight, Next(), IN_ROSTER_ORDER)
    play(fight, Leave((0, 1, 2, 3, 4)))
    assert now(fight) == (1, None)
    play(fight, Join(record(fight.campaign, "Mi-Go"), "Them"), "d20 7")
    assert now(fight) == (1, 5)


def test_someone_down_never_gets_a_turn(fight, restart):
    play(fight, Next(), IN_ROSTER_ORDER)
    play(fight, shot(fight), "d20 16; d20 10")
    fight, turns = restart(fight), []
    for _ in range(11):
        fight.do(Next())
        turns.append(fight.state.turn)
    assert (fight.state.round, set(turns)) == (3, {0, 2, 3, 4})


def test_a_group_rolls_one_d20(fight, restart):
    play(fight, Next(), "d20 15, 10, 2")
    assert [f.initiative for f in restart(fight).state.fighters] == [15, 10, 2, 2, 2]


def test_undo_and_redo_outlive_restarts(fight, restart):
    before = fight.state, log(fight)
    play(fight, shot(fight, 3), "d20 14; d3 2; d20 9; d20 8")
    after = fight.state, log(fight)
    fight = restart(fight)
    fight.undo()
    fight = restart(fight)
    assert ((fight.state, log(fight)), fight.can_undo, fight.can_redo) == (before, False, True)
    fight.redo()
    fight = restart(fight)
    assert ((fight.state, log(fight)), fight.can_undo, fight.can_redo) == (after, True, False)


def test_a_new_step_replaces_the_undone_ones(fight, restart):
    for text in ("one", "two"):
        play(fight, Remark(text))
    fight.undo()
    fight.undo()
    play(fight, Remark("three"))
    fight = restart(fight)
    assert not fight.can_redo
    assert [line for line in log(fight) if line.startswith("Note")] == ["Note: three"]


def test_a_half_answered_action_outlives_a_restart(fight, restart):
    before = fight.state
    fight.do(shot(fight, 3), by_hand=True)
    fight.answer(Faces((14,)))
    fight.answer(Faces((2,)))
    fight = restart(fight)
    assert fight.state == before
    assert fight.waiting.prompt.label == "Injury Check for Dock foreman"
    with pytest.raises(Problem, match="Finish or cancel"):
        fight.do(Next())
    fight.answer(Faces((9,)))
    fight.answer(Faces((8,)))
    zoe, foreman = restart(fight).state.fighters[:2]
    assert (zoe.arms[0].loaded, foreman.injuries, foreman.down) == (3, 1, True)


def test_back_takes_back_an_answer_and_then_the_action(fight, restart):
    play(fight, Remark("earlier"))
    fight.do(shot(fight, 3), by_hand=True)
    fight.answer(Faces((14,)))
    fight = restart(fight)
    fight.back()
    assert fight.waiting.prompt.sides == (20,)
    fight.back()
    fight = restart(fight)
    assert (fight.waiting, log(fight)[-1]) == (None, "Note: earlier")


def test_the_program_can_roll_the_rest(fight):
    fight.do(shot(fight), by_hand=True)
    fight.answer(Faces((17,)))
    fight.roll_the_rest()
    assert fight.waiting is None
    assert "[17] = 17, needs 16: a hit" in log(fight)


@pytest.mark.parametrize("faces", [(21,), (0,), (), (3, 3)])
def test_an_impossible_face_changes_nothing(fight, faces):
    fight.do(shot(fight), by_hand=True)
    before = fight.action, fight.campaign.file.path.read_bytes()
    with pytest.raises(Problem, match="d20"):
        fight.answer(Faces(faces))
    assert (fight.action, fight.campaign.file.path.read_bytes()) == before


@pytest.mark.parametrize("dice", ["2d", "101d6", "d0"])
def test_bad_dice_change_nothing(fight, dice):
    before = fight.state, fight.campaign.file.path.read_bytes()
    for command in (Remark(dice), Join(record(fight.campaign, "Mi-Go"), "Them", dice)):
        with pytest.raises(Problem, match=dice):
            fight.do(command)
    assert (fight.state, fight.campaign.file.path.read_bytes()) == before


def test_a_refusal_is_known_beforehand_and_can_be_overruled_across_a_restart(fight, restart):
    assert fight.objection(shot(fight, 6)) is None
    assert isinstance(fight.objection(shot(fight, 7)), Refusal)
    fight.do(shot(fight, 7), by_hand=True, overruled=True)
    fight = restart(fight)
    fight.answer(Faces((1,)))
    assert any(line.startswith("The GM overrules") for line in log(fight))


def test_an_encounter_can_be_run_again_and_each_run_keeps_its_rules(fight, restart):
    play(fight, shot(fight), "d20 16; d20 10")
    campaign = fight.campaign
    rules = replace(campaign.rulebook.rules(VIOLENCE), down_on=16)
    campaign.commit("Rules", settings=campaign.rulebook.as_settings(VIOLENCE, rules))
    second = LiveFight(campaign, start(campaign, record(campaign, "Pier")), Random(1)).state
    first = restart(fight).state
    assert [(s.rules.down_on, s.fighters[1].down) for s in (first, second)] == [
        (10, True),
        (16, False),
    ]


def test_a_fight_moved_on_in_another_window_is_not_overwritten(fight, opener):
    with closing(opener.open(fight.campaign.file.path)) as other:
        play(LiveFight(other, fight.row.id, Random(1)), Remark("theirs"))
    with pytest.raises(Problem, match="Another window"):
        fight.do(Remark("mine"))
    assert log(fight)[-1] == "Note: theirs"
