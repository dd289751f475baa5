"""Goals win and lose fights in the same way under every rule system."""

import pytest

from gamemanager.core.combat.commands import End, Join, Leave, Next
from gamemanager.core.combat.goals.commands import AddSuccesses, MarkGoal, SetGoals
from gamemanager.core.combat.goals.wording import goal_lines, public_goal_lines
from gamemanager.core.combat.group_commands import Hide, Several
from gamemanager.core.combat.ways_out.carrying import Drag
from gamemanager.core.combat.ways_out.commands import ComeBack, TakeWayOut
from gamemanager.core.errors import Problem, Refusal
from gamemanager.core.records.goals import Goal, GoalSet, TaskCheck
from gamemanager.core.value import document, replace
from gamemanager.rulesets.violence.model.profiles import Injury, Skill
from tests.rulesets.goals.goal_fight import SYSTEMS, A, B, C, D, GoalFight
from tests.rulesets.nights.scripted_fight import ScriptedFight, person


@pytest.fixture(params=SYSTEMS)
def fight(request):
    return GoalFight(request.param)


def test_holding_out_is_won_as_the_round_ends_and_stays_won(fight):
    fight.aim(fight.goal("hold", number=2)).begin().play().fell(A)
    assert fight.winner == "undecided"
    fight.play()
    assert "Goal met: Hold out for 2 rounds.\nThe fight is won for Us." in fight.log
    assert fight.winner == "Us" and not fight.state.over
    assert fight.fell(B).winner == "Us"


def test_a_side_that_is_wiped_out_first_has_not_held_out(fight):
    fight.aim(fight.goal("hold", number=2)).begin().play().fell(A).fell(B)
    assert (fight.status("hold"), fight.winner) == ("failed", "Them")


def test_holding_out_against_nobody_is_open_again_when_more_foes_come(fight):
    fight.aim(fight.goal("hold")).begin().fell(C).fell(D)
    assert fight.winner == "Us"
    assert fight.do(Join(replace(fight[C].record, id="new"), "Them")).winner == "undecided"


def test_a_deadline_loses_a_task_that_is_finished_too_late(fight):
    fight.aim(fight.goal("task", number=1), fight.goal("deadline", number=2)).begin().play()
    assert goal_lines(fight.combat, fight.state)[1].remark == "last round"
    assert fight.play().winner == "Them"
    assert fight.do(AddSuccesses("task", 1)).winner == "Them"


def test_a_win_in_time_outlasts_the_deadline_and_a_later_fall(fight):
    goals = fight.goal("task", number=1), fight.goal("deadline", number=1), fight.goal("protect", B)
    fight.aim(*goals).begin().do(AddSuccesses("task", 1)).play(2).fell(B)
    assert (fight.winner, fight.status("deadline"), fight.status("protect")) == ("Us", "met", "met")


def test_a_deadline_still_runs_when_the_foes_are_beaten(fight):
    fight.aim(fight.goal("task"), fight.goal("deadline", number=1)).begin().fell(C).fell(D)
    assert fight.winner == "undecided"
    assert fight.play().winner is None


def test_holding_out_to_the_deadline_is_in_time(fight):
    fight.aim(fight.goal("deadline", number=1), fight.goal("hold", number=1))
    assert fight.begin().play().winner == "Us"


def test_a_fall_loses_for_good_unless_the_gm_has_it_judged_afresh(fight):
    fight.aim(fight.goal("protect", B)).begin().play().fell(B)
    assert "Goal failed: Keep B standing." in fight.log
    assert fight.fell(B, down=False).winner == "Them"
    assert fight.do(MarkGoal("protect", "open")).winner == "undecided"
    assert fight.fell(C).fell(D).winner == "Us"


@pytest.mark.parametrize(("how", "status"), [("fled", "open"), ("surrendered", "failed")])
def test_the_protected_may_flee_but_not_give_up(fight, how, status):
    fight.aim(fight.goal("protect", B)).begin().do(TakeWayOut((B,), how))
    assert fight.status("protect") == status


def test_a_fall_in_the_winning_action_loses(fight):
    fight.aim(fight.goal("task", number=1), fight.goal("protect", B)).begin()
    both = AddSuccesses("task", 1), TakeWayOut((B,), "captured")
    assert fight.do(Several(tuple(map(document, both)))).winner == "Them"


def test_a_prisoner_counts_only_while_held(fight):
    fight.aim(fight.goal("capture", C)).begin().do(TakeWayOut((C,), "surrendered"))
    assert fight.winner == "Us"
    assert fight.do(ComeBack((C,))).winner == "undecided"
    assert fight.do(TakeWayOut((C,), "fled")).winner == "Them"


def test_someone_left_lying_is_taken_when_the_fight_ends(fight):
    fight.aim(fight.goal("capture", C)).begin().fell(C).fell(D)
    assert fight.status("capture") == "open"
    assert fight.do(End()).status("capture") == "met"


def test_a_prisoner_who_dies_of_their_wounds_was_not_taken_alive():
    fight = GoalFight("violence")
    fight.aim(fight.goal("capture", C)).begin().fell(C).do(TakeWayOut((C,), "captured"))
    fight.correct(C, sheet=replace(fight[C].sheet, injuries=(Injury("Cut"),)))
    assert fight.winner == "Us"
    assert fight.do(End(), "d20 14").winner == "Them"


def test_everyone_gets_away_only_if_the_fallen_are_taken_along(fight):
    fight.aim(fight.goal("escape")).begin().fell(B).do(TakeWayOut((A,), "fled"))
    assert fight.winner == "Them"
    fight.do(ComeBack((A,)))
    while fight.system == "nights" and fight.state.turn != A:
        fight.do(Next())
    fight.do(Drag(A, B))
    assert goal_lines(fight.combat, fight.state)[0].state_in_words == "1 of 2"
    assert fight.do(TakeWayOut((A,), "fled")).winner == "Us"


@pytest.mark.parametrize(
    ("needs_all", "one_met", "one_failed"),
    [(True, "undecided", "Them"), (False, "Us", "undecided")],
)
def test_all_or_any_one(fight, needs_all, one_met, one_failed):
    fight.aim(fight.goal("task"), fight.goal("capture", C), needs_all=needs_all).begin()
    assert fight.do(TakeWayOut((C,), "captured")).winner == one_met
    assert fight.do(TakeWayOut((C,), "fled")).winner == one_failed
    assert fight.do(MarkGoal("task", "failed")).winner == "Them"


def test_changed_goals_keep_successes_and_a_moved_deadline_is_open_again(fight):
    fight.aim(fight.goal("task"), fight.goal("deadline", number=1)).begin()
    assert fight.do(AddSuccesses("task", 2)).play().winner == "Them"
    assert fight.aim(fight.goal("task"), fight.goal("deadline", number=4)).winner == "undecided"
    assert fight.aim(fight.goal("task", number=2)).winner == "Us"
    assert fight.aim().state.goals is None
    with pytest.raises(Problem, match="from 1 to 99"):
        fight.aim(fight.goal("hold", number=0))


def test_a_goal_about_somebody_removed_decides_nothing(fight):
    fight.aim(fight.goal("protect", B), fight.goal("capture", C)).begin().do(Leave((B, C)))
    assert fight.winner == "undecided"
    assert {line.remark for line in goal_lines(fight.combat, fight.state)} == {"not in this fight"}


def test_players_see_no_secret_goal_and_none_about_the_hidden(fight):
    secret, task = fight.goal("hold", public=False), fight.goal("task", text="Read %%the trap%%")
    fight.aim(secret, task, fight.goal("capture", C)).do(Hide((C,)))
    assert [line.text for line in public_goal_lines(fight.combat, fight.state)] == ["Read"]
    fight.do(Hide((C,), False))
    assert public_goal_lines(fight.combat, fight.state)[1].text == "Take C alive"


def test_only_the_one_named_works_on_a_task_and_only_once_a_round(fight):
    fight.aim(fight.goal("task", A, number=9)).begin()
    with pytest.raises(Refusal, match="Only A can"):
        fight.do(fight.work(B))
    fight.do(fight.work(A))
    with pytest.raises(Refusal, match="already worked"):
        fight.do(fight.work(A))
    assert "At the task" in fight.badges(A)
    assert "At the task" not in fight.play().badges(A)


def successes(fight):
    return fight.state.goals.progress["task"].successes


def chance(fight, who):
    return fight.ruleset.engine.odds(fight.work(who), fight.state).lead.chance


def test_a_task_in_violence_is_a_check_with_the_skill_as_an_advantage():
    fight = GoalFight("violence")
    fight.correct(A, sheet=replace(fight[A].sheet, skills=(Skill("Latin"),)))
    fight.aim(fight.goal("task", checks={"violence": TaskCheck("latin", 15)})).begin()
    assert (chance(fight, A), chance(fight, B)) == pytest.approx((0.425, 0.25))
    assert successes(fight.do(fight.work(B), "d20 15")) == 0
    assert successes(fight.do(fight.work(A), "d20 14; d6 2")) == 1


def test_a_task_in_1001_nights_takes_the_turn_and_counts_every_success():
    fight = GoalFight("nights")
    dice = fight[A].sheet.dice("Observation", fight.state.rules) - 1
    fight.aim(fight.goal("task", checks={"nights": TaskCheck("Observation", -1)})).begin()
    assert chance(fight, A) == pytest.approx(1 - (5 / 6) ** dice)
    fight.do(fight.work(A), "d6 6, 6" + ", 1" * (dice - 2))
    assert (successes(fight), fight[A].actions) == (2, 0)


def test_a_task_in_infinitas_takes_the_place_of_the_rounds_roll():
    fight = GoalFight("infinitas")
    fight.aim(fight.goal("task", checks={"infinitas": TaskCheck("", 1)}))
    assert chance(fight, A) == pytest.approx(15 / 36)
    assert successes(fight.do(fight.work(A), "d6 4, 3")) == 1
    wins = fight.ruleset.engine.odds(Next(), fight.state).bars[0].slices[0]
    assert wins.chance == pytest.approx(55 / 216)  # one die over the better of two
    fight.do(Next(), "d6 2, 5, 1")
    assert [each.lost for each in fight.state.fighters] == [1, 1, 0, 0]
    fight.do(Next(), "d6 6, 1, 1, 1")
    assert [each.lost for each in fight.state.fighters] == [1, 1, 1, 1]


def test_a_side_that_is_all_busy_loses_the_round():
    fight = GoalFight("infinitas")
    fight.aim(fight.goal("task", number=5))
    fight.do(fight.work(A)).do(fight.work(B)).do(Next(), "d6 1, 1")
    assert [each.lost for each in fight.state.fighters] == [1, 1, 0, 0]


@pytest.mark.parametrize(("reader", "foe"), [(A, B), (B, A)])
def test_a_tie_is_judged_whole_whichever_side_is_listed_first(reader, foe):
    fight = ScriptedFight(person(), person())
    fight.correct(reader, sheet=fight[reader].sheet.with_resilience(1))
    task = Goal(kind="task", number=1)
    protect = Goal(kind="protect", record=fight[reader].record.id)
    fight.do(SetGoals(GoalSet(side=fight[reader].side, goals=(task, protect)))).next()
    for who in (A, B):
        if who == reader:
            fight.do(SYSTEMS["nights"].combat.goals.work(fight.state, reader, task), 1)
        else:
            fight.attack(1, [], actor=foe, target=reader)
        assert fight.state.goals.status == "open"
        fight.next()
    assert (fight.state.goals.of(task).status, fight.state.goals.status) == ("met", "failed")
