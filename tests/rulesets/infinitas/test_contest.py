from fractions import Fraction

import pytest

from gamemanager.core.combat.commands import End, Join, Next
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.errors import Problem, Refusal
from gamemanager.rulesets.infinitas.combat.commands import Kill, TakeSides, Withdraw
from tests.rulesets.infinitas.scripted_contest import COMBAT, RULES, ScriptedContest, duel, person
from tests.support import every_outcome


def test_all_who_tie_for_highest_win():
    contest = ScriptedContest(person(2), person(0), person(-1)).roll(3, 4, 6)
    assert [fighter.last for fighter in contest.state.fighters] == [5, 4, 5]
    assert contest.points == [3, 2, 3]
    assert "A and C win the round." in contest.log


def test_the_winners_ally_loses_nothing():
    assert ScriptedContest(person(), person(), person(), sides="AAC").roll(1, 6, 5).points == [
        3,
        3,
        2,
    ]


def test_all_the_allies_lose_together():
    assert ScriptedContest(person(), person(), person(), sides="AAC").roll(4, 4, 5).points == [
        2,
        2,
        3,
    ]


def test_surprise_lasts_one_round():
    contest = duel().stand(0, presets=("Surprised",))
    assert contest.roll(5, 4).points == [2, 3]
    assert contest.roll(5, 4).points == [2, 2]


def test_a_level_duel_costs_nothing():
    contest = duel().roll(4, 4)
    assert (contest.points, contest.state.round) == ([3, 3], 1)


def chance_of_winning(state, known):
    """For the first side. A round that changes nothing is simply rolled again."""
    points = tuple(fighter.points for fighter in state.fighters)
    if len(state.sides) == 1:
        return Fraction(state.sides == ["A"])
    if points not in known:
        decisive = [
            (after, share)
            for after, share in every_outcome(lambda table: COMBAT.resolve(Next(), state, table)[0])
            if tuple(fighter.points for fighter in after.fighters) != points
        ]
        won = sum(share * chance_of_winning(after, known) for after, share in decisive)
        known[points] = won / sum(share for _, share in decisive)
    return known[points]


@pytest.mark.parametrize(
    ("people", "sides", "percent"),
    [
        ((person(1), person(0)), "AB", 80.58),
        ((person(points=2), person(points=2), person()), "AAC", 64.19),
    ],
)
def test_exact_chances(people, sides, percent):
    chance = chance_of_winning(ScriptedContest(*people, sides=sides).state, {})
    assert round(float(chance) * 100, 2) == percent


@pytest.mark.parametrize(
    ("presets", "light", "first", "second"),
    [
        (("Surprised",), False, -2, 0),
        (("Dusk",), False, -1, -1),
        (("Night",), False, -2, -2),
        (("Fear",), False, -1, -1),
        (("Dusk",), True, 0, 0),
        (("Night",), True, 0, 0),
        (("Dusk", "Night"), False, -2, -2),
        (("Surprised", "Night", "Fear"), False, -5, -3),
        (("Surprised", "Night", "Fear"), True, -3, -1),
    ],
)
def test_presets(presets, light, first, second):
    contest = duel().stand(0, presets=presets, light=light)
    assert [contest.roll(6, 6)[0].last - 6 for _ in range(2)] == [first, second]


def test_skill_equipment_and_situation_add_up_and_are_shown():
    high = Modifier("other", "High ground", 3)
    contest = ScriptedContest(person(Gunfight=2), person())
    contest.stand(0, way="Gunfight", equipment=-1, presets=("Fear",), others=(high,)).roll(2, 6)
    assert "A [2] + 3 = 5 (Gunfight +2, Equipment −1, Fear −1, High ground +3)" in contest.log


@pytest.mark.parametrize(
    ("way", "bonus"), [("", 0), ("Weapon", 4), ("Gunfight", -3), ("Tracking", 1), ("Running", 0)]
)
def test_the_skill_that_counts_is_the_one_in_use(way, bonus):
    contest = ScriptedContest(person(Weapon=4, Gunfight=-3, Tracking=1), person())
    assert contest.stand(0, way=way).roll(3, 3)[0].last == 3 + bonus


@pytest.mark.parametrize(("equipment", "warned"), [(-3, True), (-2, False), (2, False), (3, True)])
def test_unusual_equipment_warns_but_counts(equipment, warned):
    contest = duel().stand(0, equipment=equipment)
    assert ("outside the usual" in contest.log) == warned
    assert contest.roll(4, 4)[0].last == 4 + equipment


def test_each_level_has_its_name():
    assert [RULES.level(skill) for skill in range(-4, 5)] == [
        *("Awful −4", "Dreadful −3", "Poor −2", "Beginner −1", "Average +0"),
        *("Practised +1", "Skilled +2", "Experienced +3", "Highly skilled +4"),
    ]


def test_the_incapacitated_stop_rolling():
    contest = ScriptedContest(person(points=1), person(), person()).roll(1, 2, 3)
    assert "A loses a point, and is incapacitated." in contest.log
    assert contest.roll(6, 1).points == [0, 2, 2]


def test_it_ends_when_one_side_is_left():
    contest = duel(1).roll(6, 1)
    assert "The contest goes to A." in contest.log
    ended = contest.state
    assert contest.do(Next()).state == ended


def test_losing_leaves_nothing_on_the_sheet():
    contest = duel(1).roll(6, 1).do(End())
    loser = contest[1]
    assert COMBAT.write_back(contest.state, loser, loser.joined_as) == (loser.joined_as, [])
    assert ScriptedContest(loser.as_record()).points == [1]


def test_withdrawing_and_coming_back():
    contest = ScriptedContest(person(), person(), person()).roll(1, 6, 1).do(Withdraw(0))
    assert contest.roll(1, 6).points == [2, 2, 2]
    assert contest.do(Withdraw(0, returns=True)).roll(6, 1, 1).points == [2, 1, 1]


def test_the_last_foe_to_withdraw_ends_it():
    assert duel().do(Withdraw(0)).log == "A withdraws.\nThe contest goes to B."


def test_the_incapacitated_withdraw_only_if_overruled():
    contest = duel(1).roll(6, 1)
    with pytest.raises(Refusal, match="no state to withdraw"):
        contest.do(Withdraw(1))
    assert contest.do(Withdraw(1), overruled=True)[1].withdrawn


def test_only_the_withdrawn_come_back():
    with pytest.raises(Problem, match="has not withdrawn"):
        duel(1).roll(6, 1).do(Withdraw(1, returns=True))


def test_changing_sides():
    contest = ScriptedContest(person(), person(), person(), sides="AAC").do(
        TakeSides(((1, " C "),))
    )
    assert contest.roll(1, 1, 6).points == [2, 3, 3]
    with pytest.raises(Problem, match="Give the side a name"):
        contest.do(TakeSides(((1, " "),)))


def test_everyone_for_themselves_parts_even_namesakes():
    contest = ScriptedContest(sides="").do(Join(person(), "Us")).do(Join(person(), "Us"))
    assert contest.do(TakeSides()).roll(6, 1).points == [3, 2]


def test_a_latecomer_rolls_in_the_next_round():
    assert duel().roll(6, 1).do(Join(person(), "B")).roll(5, 1, 6).points == [2, 2, 3]


@pytest.mark.parametrize(
    ("kill", "consent"),
    [
        (Kill(1, "Sam"), "the consent of the player, Sam"),
        (Kill(1, operators=("Ann", " Bo ")), "the approval of the operators Ann and Bo"),
    ],
)
def test_a_death_goes_on_record_with_its_consent(kill, consent):
    contest = duel(1).roll(6, 1).do(kill)
    assert contest.log == f"B is killed, with {consent}."
    record, changes = COMBAT.write_back(contest.state, contest[1], contest[1].joined_as)
    assert (record.dead, changes) == (True, [f"Killed, with {consent}"])


@pytest.mark.parametrize("operators", [(), ("Ann",), ("Ann", " "), ("Zoë", "zoe ")])
def test_no_death_without_consent_even_if_overruled(operators):
    with pytest.raises(Problem, match="needs the player’s consent"):
        duel().do(Kill(1, " ", operators), overruled=True)


def test_a_consent_is_not_written_over():
    contest = duel().do(Kill(1, "Sam"))
    assert "The contest goes to A." in contest.log
    with pytest.raises(Problem, match="already dead"):
        contest.do(Kill(1, "Max"))
