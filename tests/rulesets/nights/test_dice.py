"""Pools, their exact chances, prayer and Darkness Points."""

from collections import Counter
from fractions import Fraction

import pytest

from gamemanager.core.combat.rolls.modifiers import AS_OFFERED, Modifier
from gamemanager.core.combat.rolls.prompts import Faces, RollPrompt, SuccessCount
from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.nights.combat import rolls
from gamemanager.rulesets.nights.combat.pools import pool_of
from gamemanager.rulesets.nights.combat.roll_basis import D8
from gamemanager.rulesets.nights.commands.gm_actions import Darkness
from gamemanager.rulesets.nights.commands.simple_actions import Handle
from gamemanager.rulesets.nights.commands.skill_actions import SkillRoll, Unjam
from tests.rulesets.nights.scripted_fight import COMBAT, RULES, ScriptedFight, built, duel, person
from tests.support import every_outcome

LOOK = SkillRoll(actor=0, skill="Observation")
HOPELESS = SkillRoll(actor=0, skill="Observation", adjust=AS_OFFERED.add("pool", "Fog", -6))


def chances(sixes, eights=0):
    """Of each number of successes, by counting the faces that the engine scores."""
    found = {0: Fraction(1)}
    for sides in pool_of([Modifier("a", "", sixes), Modifier("b", "", eights, D8)]).sides:
        before, found = found, Counter()
        for count, share in before.items():
            for face in range(1, sides + 1):
                found[count + rolls.successes_of_face(face, RULES)] += share / sides
    return found


def percent(shares):
    return round(float(100 * sum(shares)), 2)


@pytest.mark.parametrize(
    ("pool", "least", "expected"),
    [
        *(
            ((dice,), 1, chance)
            for dice, chance in enumerate(
                [16.67, 30.56, 42.13, 51.77, 59.81, 66.51, 72.09, 76.74, 80.62, 83.85], 1
            )
        ),
        ((8,), 2, 39.53),
        ((8,), 3, 13.48),
        ((6, 2), 1, 86.92),
        ((6, 2), 2, 55.52),
    ],
)
def test_the_chance_of_so_many_successes(pool, least, expected):
    assert percent(s for count, s in chances(*pool).items() if count >= least) == expected


def test_the_chances_of_eight_dice_against_six():
    found = Counter()
    for mine, share in chances(8).items():
        for theirs, other in chances(6).items():
            spend = [[]] if mine > theirs or theirs > mine + 1 else []
            bout = duel("Sword").attack("Defend", mine, theirs, *spend)
            found[bout.resilience(0), bout.resilience(1)] += share * other
    assert [percent([found[end]]) for end in ((8, 7), (8, 8), (7, 8))] == [44.47, 28.56, 26.98]


@pytest.mark.parametrize(("penalty", "expected"), [(-3, 42.13), (-6, 2.78), (-9, 2.78)])
def test_every_fall_of_a_whole_roll(penalty, expected):
    roll = SkillRoll(actor=0, skill="Pilot", adjust=AS_OFFERED.add("pool", "Storm", penalty))
    state = duel().state
    ends = every_outcome(lambda table: COMBAT.resolve(roll, state, table)[1][-1].tone)
    assert percent(share for tone, share in ends if tone == "good") == expected


def test_two_sixes_on_no_dice_are_one_success():
    assert "with 1 success." in duel().do(HOPELESS, "d6 6, 6").log


@pytest.mark.parametrize(("twice", "budget"), [(False, 2), (True, 3)])
def test_an_eight_counts_as_the_setting_says(twice, budget):
    bout = ScriptedFight(person("Stun gun"), person(), eight_counts_twice=twice)
    assert bout.attack("d6 1, 1, 1, 5, 5, 5; d8 7, 8", []).purchases.budget == budget


@pytest.mark.parametrize(("penalty", "sides"), [(-5, (6, 8, 8)), (-7, (8,)), (-8, (6, 6))])
def test_penalties_remove_d6s_first(penalty, sides):
    assert duel("Stun gun").pool(adjust=AS_OFFERED.add("pool", "Fog", penalty)).sides == sides


def test_typed_dice_are_faces_or_a_count():
    prompt = duel("Sword").attack(0).asked[-1]
    assert prompt.typed("3") == SuccessCount(3)
    assert prompt.typed("1 2 3 4 5 6 6 6") == Faces((1, 2, 3, 4, 5, 6, 6, 6))
    assert RollPrompt("One die", (6,), 0, 1).typed("1") == Faces((1,))
    with pytest.raises(Problem, match="from 0 to 8 successes"):
        prompt.typed("9")


def test_a_table_roll_takes_no_count():
    with pytest.raises(Problem, match="type 2 numbers"):
        duel("Sword").attack(2, ["Injury"], 1)


def test_a_prayer_rerolls_the_failures_once_for_a_darkness_point():
    bout = duel("Club", kind="agent")
    bout.attack("d6 6, 1, 2, 3, 4, 5", ["pray"], "d6 6, 6, 1, 1, 1", ["Subdue"] * 3)
    assert (bout.resilience(), bout.state.darkness_points) == (4, 1)
    with pytest.raises(Problem, match="not something"):
        bout.attack(0, ["pray"], 1, ["pray"])


def test_a_prayer_keeps_each_dies_size():
    bout = duel(built("Sword", "Mercurium"), kind="agent")
    bout.attack("d6 6, 6, 6, 6, 6, 1; d8 7, 5", ["pray"], "d6 1; d8 6", ["Trip"])
    assert bout.asked[-1].budget == 7


def test_a_prayer_after_a_count_rerolls_the_rest():
    bout = duel(kind="agent").do(LOOK, 2, "Pray", 1)
    assert [len(sides) for sides in bout.rolled] == [6, 4]
    assert "with 3 successes" in bout.log


def test_a_prayer_on_no_dice_keeps_a_six():
    assert "with 1 success." in duel(kind="agent").do(HOPELESS, "d6 6, 2", "Pray", "d6 6").log


def test_a_perfect_roll_is_offered_no_prayer():
    assert duel(kind="agent").do(LOOK, 6).questions == []


def test_only_the_attacker_prays_and_may_win_by_it():
    bout = ScriptedFight(person(), person(kind="agent")).attack("Defend", 1, 0, [])
    assert (bout.questions, bout.purchases.prayer) == (["Does B defend?"], "")
    bout = duel(kind="agent").attack("Defend", 0, 1, ["pray"], 2, [])
    assert (bout.resilience(0), bout.resilience(1)) == (8, 7)


def test_an_npc_is_rerolled_while_the_pool_lasts():
    bout = ScriptedFight(person(), darkness=1).do(LOOK, 0, "Reroll", 1)
    assert (bout.state.darkness_points, bout.state.rules.darkness) == (0, 1)
    assert bout.do(LOOK, 0).questions == []


def test_a_point_empties_a_clip():
    bout = ScriptedFight(person("Machine gun"), person(), darkness=2).do(Darkness("empty", 0))
    assert bout.state.darkness_points == 1
    with pytest.raises(Refusal, match="is empty"):
        bout.attack()
    with pytest.raises(Problem, match="empty already"):
        bout.do(Darkness("empty", 0))
    assert bout.do(Handle(0, "reload", bout.kit(0))).attack(1, []).resilience() == 7


def test_three_points_jam_a_gun_until_it_is_cleared():
    bout = ScriptedFight(person("Revolver"), person(), darkness=3).do(Darkness("jam", 0))
    clear = Unjam(actor=0, weapon=bout.kit(0))
    assert bout.state.darkness_points == 0
    with pytest.raises(Refusal, match="is jammed"):
        bout.do(clear, 0).attack()
    assert bout.do(clear, 1).attack(1, []).resilience() == 7


def test_any_number_is_spent_with_a_note():
    bout = duel().do(Darkness("gain", points=5)).do(Darkness("other", points=2, note="Lights out"))
    assert (bout.state.darkness_points, "Lights out" in bout.log) == (3, True)
    with pytest.raises(Problem, match="Say what"):
        bout.do(Darkness("other"))


def test_the_pool_never_goes_below_nothing():
    bout = ScriptedFight(person("Revolver"), darkness=2)
    with pytest.raises(Refusal, match="pool holds 2"):
        bout.do(Darkness("jam", 0))
    assert bout.do(Darkness("jam", 0), overruled=True).state.darkness_points == 0
